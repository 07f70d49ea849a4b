// Compression finds a repeat only if it is near, so like functions should be neighbours.

const CODE_SECTION = 10;
/** Functions are alike by the runs of this many bytes that they share. */
const RUN = 6;
/** A run that more functions have than this says nothing of any. */
const COMMON = 60;
/** How much a function still counts for, each time that another is placed after it. */
const FADING = 0.7;

function bodies(wasm) {
  let at = 8;
  const number = () => {
    const byte = wasm[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = () => {
    const size = number();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** Indexes of the bodies: each next one is the most like the last few. */
function byLikeness(bodies) {
  const runs = bodies.map((body) => new Set(Array.from({ length: Math.max(body.length - RUN, 0) }, (_, at) => body.readUIntLE(at, RUN))));
  const holders = new Map();
  runs.forEach((own, index) => own.forEach((run) => holders.get(run)?.push(index) ?? holders.set(run, [index])));
  const left = new Set(bodies.keys());
  const likeness = bodies.map(() => 0);
  return bodies.map(() => {
    const next = [...left].reduce((best, index) => (likeness[index] > likeness[best] ? index : best));
    left.delete(next);
    for (const index of left) likeness[index] *= FADING;
    for (const others of [...runs[next]].map((run) => holders.get(run)).filter(({ length }) => length < COMMON)) {
      for (const index of others) likeness[index] += (runs[index].size + 20) ** -0.7;
    }
    return next;
  });
}

const encoded = (number) => (number < 128 ? [number] : [128 + (number % 128), ...encoded(number >> 7)]);
const sized = (bytes) => [...encoded(bytes.length), ...bytes];

/** Names each function by its best place, for wasm-opt to sort them by. */
export function namedByPlace(wasm) {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function").length;
  const places = byLikeness(bodies(wasm)).map((index, place) => [index, place]).sort(([a], [b]) => a - b);
  const names = places.flatMap(([index, place]) => [...encoded(imported + index), ...sized(Buffer.from(`f${100_000 + place}`))]);
  const section = [...sized(Buffer.from("name")), 1, ...sized([...encoded(places.length), ...names])];
  return Buffer.concat([wasm, Buffer.from([0, ...sized(section)])]);
}
