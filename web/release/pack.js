// node pack.js PLAIN DIST: turns the plain site into the release, and holds it to its budget.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { openingScene } from "./scene.js";
import * as shrink from "./shrink.js";

/** Bytes until the controls work. Keep each just above its figure in docs/performance.md. */
const BYTE_BUDGET = { gz: 280_000, br: 245_000 };
const TYPES = { ".wasm": "application/wasm", ".css": "text/css", ".svg": "image/svg+xml", ".js": "text/javascript" };
const MINIFIERS = { ".css": shrink.styles, ".js": shrink.script };
const STYLE_SHEET = /<link rel="stylesheet" href="(.+?)" \/>\n/g;
const SCRIPT = /<script src="(.+?)" defer><\/script>\n/g;
const PART = /<meta name="part" content="(.+?)" \/>/g;

const [plain, dist] = process.argv.slice(2);
const read = (name) => readFileSync(join(plain, name), "utf8");
/** The release's files, by the names that the page has for them until they are hashed. */
const files = new Map([["icon.svg", read("icon.svg")]]);
let page = shrink.markup(read("index.html"));

/** Puts one file in the place of all that `tags` name. */
function bundle(tags, name) {
  const found = [...page.matchAll(tags)];
  files.set(name, MINIFIERS[extname(name)](found.map(([, source]) => read(source)).join("\n")));
  page = page.replaceAll(tags, (tag, source) => (tag === found[0][0] ? tag.replace(source, name) : ""));
}

/** The page, with another address for each file. */
function addressed(markup, addressOf) {
  return markup.replaceAll(/(?<=[" ])[\w/-]+\.\w+(?=[" ])/g, (name) => (files.has(name) ? addressOf(name) : name));
}

/** A name that changes with the content, so that no cache mixes two releases. */
function hashed(name) {
  const hash = createHash("sha256").update(files.get(name)).digest("hex").slice(0, 12);
  return name.replace(/^.*\//, "").replace(".", `-${hash}.`);
}

/** Gives its compressed sizes. */
async function publish(name, content) {
  writeFileSync(join(dist, name), content);
  const forms = Object.entries(await shrink.compressed(Buffer.from(content)));
  for (const [ending, bytes] of forms) writeFileSync(join(dist, `${name}.${ending}`), bytes);
  return Object.fromEntries(forms.map(([ending, bytes]) => [ending, bytes.length]));
}

bundle(STYLE_SHEET, "page.css");
bundle(SCRIPT, "page.js");
const parts = [...page.matchAll(PART)].map(([, names]) => names.split(" "));
const shrunk = (name) => (name.endsWith(".wasm") ? shrink.wasm(join(plain, name)) : MINIFIERS[extname(name)](read(name)));
await Promise.all(parts.flat().map(async (name) => files.set(name, await shrunk(name))));
const scene = await openingScene(plain);
page = page.replace("</body>", () => `${scene}</body>`);

rmSync(dist, { recursive: true, force: true });
for (const name of ["example", "embed.js", "embed.d.ts"]) cpSync(join(plain, name), join(dist, name), { recursive: true });
const sizes = { "index.html": await publish("index.html", addressed(page, hashed)) };
for (const [name, content] of files) sizes[name] = await publish(hashed(name), content);
// With each file as a `data:` URL, it loads from disk and in any sandbox.
const inlined = (name) => `data:${TYPES[extname(name)]};base64,${Buffer.from(files.get(name)).toString("base64")}`;
writeFileSync(join(dist, "groupsim.html"), addressed(page.replace(/<link rel="preload".*\n/, ""), inlined));

const later = parts.slice(1).flat();
const firstLoad = (ending) => Object.entries(sizes).reduce((total, [name, size]) => total + (later.includes(name) ? 0 : size[ending]), 0);
console.table({ ...sizes, "The first load": { gz: firstLoad("gz"), br: firstLoad("br") } });
for (const [ending, budget] of Object.entries(BYTE_BUDGET).filter(([ending, budget]) => firstLoad(ending) > budget)) {
  console.error(`The first load is ${firstLoad(ending)} bytes as .${ending}, over the budget of ${budget}. See web/parts.txt.`);
  process.exitCode = 1;
}
