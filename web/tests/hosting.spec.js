import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { snippet } from "./support/docs.js";
import { expect, LESSON, scenario, simulator, test } from "./support/page.js";
import { DIST } from "./support/server.js";

const READY = scenario(LESSON, "20s");

async function works(root) {
  const sim = simulator(root);
  await sim.press("Stall c2", "Switch theme");
  await expect(sim.card("c2")).toContainText("Stalled");
  await expect(sim.card("c2")).toHaveCSS("position", "absolute");
}

test("under a sub-path, with a wrong wasm type and the documented CSP, it asks no third party", async ({ page, host }) => {
  const [name, policy] = snippet("Content-Security-Policy", "", "hosting").trim().split(": ");
  const site = await host({ prefix: "/courses/2.1/", types: { ".wasm": "text/plain" }, headers: { [name]: policy } });
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(site + READY);
  await works(page);
  await page.goto("about:blank");
  await page.goto(site);
  await simulator(page).press("Stall c1");
  await expect(simulator(page).card("c1")).toContainText("Stalled");
  expect(asked.filter((url) => !url.startsWith(site))).toEqual([]);
  await expect(page.locator("script:not([src])")).toHaveCount(0);
});

test("the single file runs from disk with no network", async ({ page, context }) => {
  await context.setOffline(true);
  const [file, asked] = [pathToFileURL(join(DIST, "groupsim.html")).href, []];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(file + READY);
  await works(page);
  expect(asked.filter((url) => !url.startsWith("data:"))).toEqual([file]);
});

test("the single file runs in a sandbox that allows only scripts", async ({ page, site, host }) => {
  await page.goto(await host({ pages: { "/index.html": snippet('sandbox="allow-scripts"', site) } }));
  const sim = simulator(page.frameLocator("iframe"));
  await sim.press("Next", "Skip ahead", /^Learn:/, /The five states/);
  await expect(sim.guide).toContainText("five states");
});

for (const encoding of ["gzip", "br"]) {
  test(`a host can serve the files that were compressed as ${encoding}`, async ({ page, host }) => {
    await page.goto((await host({ encoding })) + READY);
    await works(page);
  });
}

test("the unpacked archive plays", async ({ page, host }) => {
  const folder = mkdtempSync(join(tmpdir(), "groupsim-"));
  execFileSync("tar", ["-xzf", join(DIST, readdirSync(DIST).find((name) => /^groupsim-[\d.]+\.tar\.gz$/.test(name))), "-C", folder]);
  await page.goto(await host({ folder: join(folder, readdirSync(folder)[0]) }));
  await expect(simulator(page).state).toHaveText("Stable");
  rmSync(folder, { recursive: true });
});

test("if the wasm cannot load, the page says so and offers the scenario", async ({ page, host }) => {
  await page.goto((await host({ edit: (path, bytes) => (path.endsWith(".wasm") ? bytes.subarray(0, 999) : bytes) })) + READY);
  await expect(page.getByRole("alert")).toContainText("could not load");
  await expect(page.getByRole("textbox")).toHaveValue(LESSON);
});

test("after a panic, the page says so and offers the scenario", async ({ page, sim, errors }) => {
  await sim.open(READY);
  await sim.press("Stall c2");
  await page.evaluate(() => (document.createElement = () => null.broken));
  await page.evaluate(() => (Node.prototype.cloneNode = document.createElement));
  await sim.press("Add consumer");
  await expect(page.getByRole("alert")).toContainText("a bug in groupsim");
  await expect(page.getByRole("textbox")).toHaveValue(`${LESSON}at 20s stall c2\nat 20s start c4\n`);
  expect(errors.splice(0).join()).toContain("panicked");
});

test("the page has a description and link-preview tags", async ({ sim, page }) => {
  await sim.open();
  for (const tag of ['name="description"', 'property="og:title"', 'property="og:description"']) {
    await expect(page.locator(`meta[${tag}]`)).toHaveAttribute("content", /Kafka consumer groups/);
  }
});
