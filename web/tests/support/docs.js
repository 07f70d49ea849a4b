import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.js";

/** The one code block of a page of the docs that holds `marker`, pointed at `site`. */
export function snippet(marker, site = "", page = "embedding") {
  const blocks = [...readFileSync(join(ROOT, `docs/${page}.md`), "utf8").matchAll(/```\w*\n(.*?)```/gs)];
  const found = blocks.map(([, code]) => code).filter((code) => code.includes(marker));
  if (found.length !== 1) throw new Error(`${found.length} snippets hold ${marker}`);
  const code = found[0].replaceAll("https://example.com/groupsim/", site);
  return site ? `<!doctype html><link rel="icon" href="data:,">${code}` : code;
}
