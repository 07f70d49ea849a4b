// node pack.js PLAIN DIST: turns what Trunk built into the release, and holds it to its budget.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import * as shrink from "./shrink.js";

/** Bytes of the page without Check my setup. */
const BYTE_BUDGET = { gz: 650_000, br: 550_000 };
const TYPES = { ".wasm": "application/wasm", ".css": "text/css", ".svg": "image/svg+xml", ".js": "text/javascript" };
const MINIFIERS = { ".css": shrink.styles, ".js": shrink.script };
const STYLE_SHEET = /<link rel="stylesheet" href="(.+?)" ?\/?>\n/g;
const SCRIPT = /<script src="(.+?)" defer(?:="")?><\/script>\n/g;
const FETCHED = /<meta name="(?:page|checkup)-\w+" content="(.+?)" ?\/?>/g;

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
  return name.replace(/^.*\//, "").replace(/(_bg)?\./, `-${hash}.`);
}

/** Gives its compressed sizes. */
async function publish(name, content) {
  writeFileSync(join(dist, name), content);
  const forms = Object.entries(await shrink.compressed(Buffer.from(content)));
  for (const [ending, bytes] of forms) writeFileSync(join(dist, `${name}.${ending}`), bytes);
  return Object.fromEntries(forms.map(([ending, bytes]) => [ending, bytes.length]));
}

shrink.namesInPlace(join(plain, "page_bg.wasm"), join(plain, "page.js"));
bundle(STYLE_SHEET, "page.css");
bundle(SCRIPT, "page.js");
for (const [, name] of page.matchAll(FETCHED)) {
  files.set(name, name.endsWith(".wasm") ? readFileSync(join(plain, name)) : MINIFIERS[extname(name)](read(name)));
}

rmSync(dist, { recursive: true, force: true });
for (const name of ["example", "embed.js", "embed.d.ts"]) cpSync(join(plain, name), join(dist, name), { recursive: true });
const sizes = { "index.html": await publish("index.html", addressed(page, hashed)) };
for (const [name, content] of files) sizes[name] = await publish(hashed(name), content);
// With each file as a `data:` URL, it loads from disk and in any sandbox.
const inlined = (name) => `data:${TYPES[extname(name)]};base64,${Buffer.from(files.get(name)).toString("base64")}`;
writeFileSync(join(dist, "groupsim.html"), addressed(page.replace(/<link rel="preload".*\n/, ""), inlined));

const firstLoad = (ending) => Object.entries(sizes).reduce((total, [name, size]) => total + (name.includes("checkup") ? 0 : size[ending]), 0);
console.table({ ...sizes, "The first load": { gz: firstLoad("gz"), br: firstLoad("br") } });
for (const [ending, budget] of Object.entries(BYTE_BUDGET).filter(([ending, budget]) => firstLoad(ending) > budget)) {
  console.error(`The first load is ${firstLoad(ending)} bytes as .${ending}, over the budget of ${budget}.`);
  process.exitCode = 1;
}
