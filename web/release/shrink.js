// Makes each kind of file small, and fit for the oldest browsers in package.json.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import browserslist from "browserslist";
import { transformSync } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";

const BROWSERS = browserslist(undefined, { path: fileURLToPath(import.meta.url) });

/** It also rewrites `light-dark()`. */
export const styles = (text) => transform({ code: Buffer.from(text), minify: true, targets: browserslistToTargets(BROWSERS) }).code;

export const script = (text) => transformSync(text, { minify: true, target: "es2020" }).code;

export const markup = (text) => text.replaceAll(/<!--.*?-->/gs, "").replaceAll(/\n\s*/g, "\n");

/** Has binaryen shorten a wasm's imports and exports, whose names end in long hashes, and gives its script the same names. */
export function namesInPlace(wasmFile, scriptFile) {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  // Leptos depends on a crate that exports classes for streams, which the page never makes.
  const unused = ["--remove-exports=*intounderlying*", "--remove-unused-module-elements"];
  const passes = [...unused, "--minify-imports-and-exports-and-modules", "--generate-stack-ir", "--optimize-stack-ir"];
  const { imports, exports } = JSON.parse(execFileSync(process.execPath, [wasmOpt, wasmFile, "--output", wasmFile, ...passes]));
  const short = new Map([...imports.map(([, ...names]) => names), ...exports]);
  const renamed = readFileSync(scriptFile, "utf8").replaceAll(/(?<=\bwasm\.)\w+|\b__wb\w+(?=:)/g, (name) => short.get(name) ?? name);
  // Binaryen names every imported module `a`.
  writeFileSync(scriptFile, renamed.replace(`"${imports[0][0]}":`, "a:"));
}

/** By the ending of the file that holds each. */
export const compressed = async (bytes) => ({ gz: await gzipAsync(bytes, { numiterations: 5 }), br: brotliCompressSync(bytes) });
