// Finds Chromium: $CHROMIUM, then the PATH, then Playwright's own. Run alone, it fails if there is none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const executablePath =
  process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") ?? chromium.executablePath();

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = existsSync(executablePath) ? 0 : 1;
