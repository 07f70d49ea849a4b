import { defineConfig } from "@playwright/test";
import { executablePath } from "./tests/support/chromium.js";

export default defineConfig({
  outputDir: "tests/test-results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 25_000 },
  reporter: "list",
  use: { viewport: { width: 1280, height: 720 }, actionTimeout: 25_000, launchOptions: { executablePath } },
  projects: [
    { name: "tests", testDir: "tests", testMatch: "*.spec.js" },
    { name: "bench", testDir: "tests", testMatch: "*.bench.js" },
    { name: "film", testDir: "tests", testMatch: "*.film.js", timeout: 600_000 },
  ],
});
