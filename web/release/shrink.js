// Makes each kind of file small, and fit for the oldest browsers in package.json.
import { execFile } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { brotliCompressSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import browserslist from "browserslist";
import { transformSync } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { namedByPlace } from "./order.js";

const WASM_OPT = fileURLToPath(new URL("../node_modules/binaryen/bin/wasm-opt", import.meta.url));
/** All that Safari 16 has. wasm-opt refuses a module that uses any other. */
const WASM_FEATURES = ["bulk-memory", "bulk-memory-opt", "call-indirect-overlong", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"];
const BROWSERS = browserslist(undefined, { path: fileURLToPath(import.meta.url) });

/** Rewrites a file, and gives its new bytes. */
async function optimize(path, passes) {
  const features = ["--mvp-features", ...WASM_FEATURES.map((name) => `--enable-${name}`)];
  await promisify(execFile)(process.execPath, [WASM_OPT, path, "--output", path, ...features, ...passes, "--strip-debug", "--strip-producers"]);
  return readFileSync(path);
}

export async function wasm(path) {
  const copy = `${path}.small`;
  copyFileSync(path, copy);
  // These make the file smaller, but its compressed form larger.
  const skipped = ["merge-similar-functions", "memory-packing", "local-cse", "code-folding"].map((pass) => `--skip-pass=${pass}`);
  // Rust puts its stack first, so the lowest addresses are the last that it would use.
  const small = await optimize(copy, ["--low-memory-unused", "-Oz", "-Oz", ...skipped]);
  writeFileSync(copy, namedByPlace(small));
  return optimize(copy, ["--optimize-level=2", "--shrink-level=2", "--reorder-functions-by-name"]);
}

/** It also rewrites `light-dark()`. */
export const styles = (text) => transform({ code: Buffer.from(text), minify: true, targets: browserslistToTargets(BROWSERS) }).code;

export const script = (text) => transformSync(text, { minify: true, target: "es2020" }).code;

export const markup = (text) => text.replaceAll(/<!--.*?-->/gs, "").replaceAll(/\n\s*/g, "\n");

/** By the ending of the file that holds each. */
export const compressed = async (bytes) => ({ gz: await gzipAsync(bytes, { numiterations: 5 }), br: brotliCompressSync(bytes) });
