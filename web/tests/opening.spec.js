// The release's opening scene, and the parts that load after it.
import { expect, LESSON, scenario, simulator, test } from "./support/page.js";

const FIRST = /\/first-\w+\.wasm$/;
const LATER = /\/(runs|tools)-\w+\.wasm$/;

/** Holds back the files that match, until the function that it gives is called. */
async function withhold(page, files) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

const live = (page) => page.locator(".app:not(.early) .card").first().waitFor();

/** Runs in the page. */
const looks = () =>
  [...document.querySelectorAll(".app :is(button, select, input, .caption, .now, .still .placed, .entry)")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${element.innerText} ${element.value ?? ""} ${[x, y, width, height].map(Math.round)}`;
  });

for (const [width, height, hasTouch] of [[1280, 720, false], [1433, 811, false], [1920, 1000, false], [834, 1100, true], [375, 667, true]]) {
  test.describe(() => {
    test.use({ viewport: { width, height }, hasTouch });
    test(`at ${width} by ${height}, the scene shows before the wasm, and nothing moves when that takes over`, async ({ page, site }) => {
      // With no frames, the clock stays at its first moment.
      await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
      const release = await withhold(page, FIRST);
      await page.goto(site, { waitUntil: "domcontentloaded" });
      await expect(simulator(page).card("c2")).toContainText("Reading");
      const before = await page.evaluate(looks);
      release();
      await live(page);
      expect(await page.evaluate(looks)).toEqual(before);
    });
  });
}

test("what is done before the wasm comes is done when it does", async ({ page, site, sim }) => {
  const release = await withhold(page, FIRST);
  await page.goto(site, { waitUntil: "domcontentloaded" });
  await sim.press("Pause", "Stall c2", "Add consumer", "Log");
  release();
  await expect(sim.card("c2")).toContainText("Stalled");
  await expect(sim.cards).toHaveCount(4);
  await expect(sim.button("Play")).toBeVisible();
  await expect(page.locator(".side.showing-log")).toContainText("Stable");
});

test("a press that spans the handover is a click", async ({ page, site, sim }) => {
  const release = await withhold(page, FIRST);
  await page.goto(site, { waitUntil: "domcontentloaded" });
  await sim.button("Stall c1").hover();
  await page.mouse.down();
  release();
  await page.waitForFunction("groupsimParts.state(0) === 'here'");
  await page.mouse.up();
  await expect(sim.card("c1")).toContainText("Stalled");
});

test("a link or a reload never shows the opening scene", async ({ page, site, sim }) => {
  await sim.open();
  await sim.press("Stall c2");
  await withhold(page, FIRST);
  await page.reload({ waitUntil: "domcontentloaded" });
  for (const address of [null, "#chapter=fencing", "?rules=classic", scenario(LESSON)]) {
    if (address) await page.goto("about:blank").then(() => page.goto(site + address, { waitUntil: "domcontentloaded" }));
    await expect(page.getByText("Loading the simulator")).toBeVisible();
    await expect(sim.cards).toHaveCount(0);
  }
});

test("the scene has the theme and the dismissed offer of an earlier visit", async ({ page, site, sim }) => {
  await sim.open();
  await sim.press("Dismiss the offer", "Switch theme");
  await withhold(page, FIRST);
  await page.goto("about:blank");
  await page.goto(site, { waitUntil: "domcontentloaded" });
  await expect(sim.cards).toHaveCount(3);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 21, 28)");
  await expect(sim.button("Dismiss the offer")).toHaveCount(0);
});

for (const [seed, width] of [[1, 1280], [2, 1280], [3, 375]]) {
  test(`with no later part, random use of the first screen passes no door, seed ${seed}`, async ({ page, sim }) => {
    await page.setViewportSize({ width, height: 720 });
    await withhold(page, LATER);
    await sim.open();
    const pressed = await page.evaluate(async (state) => {
      const pick = (options) => options[((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % options.length];
      const names = new Set();
      for (let turn = 0; turn < 500 && document.querySelector(".app"); turn++) {
        const scope = document.querySelector("dialog[open]") ?? pick([...document.querySelectorAll("header, .story, .floor, .under, .transport, .side")]);
        const control = pick([...scope.querySelectorAll("button")]);
        control?.click();
        names.add(control?.ariaLabel ?? control?.textContent);
        await new Promise(turn % 3 ? setTimeout : requestAnimationFrame);
      }
      return names.size;
    }, seed);
    await expect(page.locator("#rescue")).toBeHidden();
    expect(pressed).toBeGreaterThan(30);
  });
}

test("presses that make a crowd wait for its part, and none is lost", async ({ page, sim }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const release = await withhold(page, LATER);
  await sim.open();
  await sim.press("Pause");
  for (let added = 0; added < 24; added++) await sim.button("Add consumer").press("Enter");
  await expect(sim.cards).toHaveCount(6);
  await expect(sim.notice).toContainText("Loading");
  release();
  await expect(page.locator(".crowd .tile")).toHaveCount(27);
});

test("a part that fails to load says so, loses nothing, and can be tried again", async ({ page, sim, errors }) => {
  await page.route(LATER, (route) => route.abort());
  await sim.open();
  await sim.press("Pause", "Stall c2", "Describe");
  await expect(page.locator(".side").getByRole("alert")).toContainText("could not load");
  await sim.press("KIP-848");
  await expect(sim.notice).toContainText("could not load");
  await sim.press("Share");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("could not load");
  await page.unroute(LATER);
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(dialog.getByRole("button", { name: "Log as text" })).toBeVisible();
  await sim.press("Close");
  await expect(sim.card("c2")).toContainText("Stalled");
  await expect(sim.card("c2")).toContainText("epoch");
  await expect(page.locator(".side")).toContainText("CURRENT-OFFSET");
  expect(errors.splice(0).filter((error) => !error.includes("ERR_FAILED"))).toEqual([]);
});

test("a link whose part fails to load can be tried again", async ({ page, site, sim, errors }) => {
  await page.route(LATER, (route) => route.abort());
  await page.goto(`${site}#chapter=fencing`);
  await expect(page.getByRole("alert")).toContainText("could not load");
  await page.unroute(LATER);
  await sim.press("Try again");
  await expect(sim.guide).toBeVisible();
  expect(errors.splice(0).filter((error) => !error.includes("ERR_FAILED"))).toEqual([]);
});

test("twelve embeds download each part once", async ({ page, host }) => {
  const sent = [];
  const site = await host({ onSend: (path) => sent.push(path) });
  const embeds = '<kafka-groupsim compact chapter="join"></kafka-groupsim>'.repeat(12);
  await page.goto(await host({ pages: { "/index.html": `<link rel="icon" href="data:,"><script src="${site}embed.js"></script>${embeds}` } }));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("kafka-groupsim")].map((embed) => embed.send({ type: "pause" }))));
  for (const frame of page.mainFrame().childFrames()) await frame.waitForFunction("groupsimParts.state(2) === 'here'", null, { polling: 100 });
  expect(sent.filter((path) => path.endsWith(".wasm"))).toHaveLength(3);
  expect(sent).toEqual([...new Set(sent)]);
});

test("a browser that is too old is told so", async ({ page, host }) => {
  const edit = (path, bytes) => (path.endsWith(".css") ? bytes.toString().replace("selector(:has(a))", "selector(:unheard-of)") : bytes);
  await page.goto(await host({ edit }));
  await expect(page.getByRole("alert")).toContainText("Safari 16");
});
