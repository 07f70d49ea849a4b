// The example module, on another origin than the simulator.
import { execFileSync } from "node:child_process";
import { onPath } from "./support/chromium.js";
import { illegible } from "./support/legibility.js";
import { expect, filesIn, groupsim, simulator, test as base } from "./support/page.js";

const test = base.extend({
  module: async ({ site, host }, use) => {
    const edit = (path, bytes) => (path.endsWith(".html") ? String(bytes).replace("../embed.js", `${site}embed.js`) : bytes);
    await use(async (pages) => `${await host({ edit, pages })}example/`);
  },
});

/** Each figure's picture for print, once all nine have one. */
async function pictures(page) {
  const images = page.locator("kafka-groupsim img");
  await expect(images).toHaveCount(9, { timeout: 90_000 });
  return images.evaluateAll((all) => all.map((image) => image.src));
}

function printedText(pdf) {
  test.skip(!process.env.CI && !onPath("pdftotext"), "pdftotext is not installed");
  return execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" }).replaceAll(/\s+/g, " ");
}

/** pdftotext takes the narrow space of a picture's font for none. */
const narrowlySpaced = (pattern) => new RegExp(pattern.replaceAll(" ", " ?"));

for (const [width, height, file, figures] of [[1280, 720, "", 9], [375, 667, "", 9], [375, 667, "further.html", 4]]) {
  test(`at ${width} px each figure of example/${file} fits the screen, is legible, and moves no text as it plays`, async ({ page, module }) => {
    await page.setViewportSize({ width, height });
    await page.goto((await module()) + file);
    await expect(page.locator("h2 ~ kafka-groupsim")).toHaveCount(figures);
    for (const figure of await page.locator("kafka-groupsim").all()) {
      await figure.scrollIntoViewIfNeeded();
      const frame = figure.locator("iframe").contentFrame();
      const [sim, body] = [simulator(frame), frame.locator("body")];
      await expect(frame.locator(".still > .placed").first()).toBeVisible();
      await expect.poll(() => body.evaluate((inner) => [inner.scrollWidth - innerWidth, inner.offsetHeight - innerHeight])).toEqual([0, 0]);
      await figure.evaluate((element) => {
        element.scrollIntoView({ block: "center" });
        element.heights = new Set();
        new ResizeObserver(() => element.heights.add(element.offsetHeight)).observe(element);
      });
      const isAtRest = () => body.evaluate(() => Promise.allSettled(document.getAnimations().filter((animation) => animation.transitionProperty).map((animation) => animation.finished)));
      if (await sim.guide.count()) {
        const count = Number(/of (\d+)/.exec(await sim.guide.innerText())[1]);
        for (let step = 1; step <= count; step++) {
          await expect(frame.locator(".guide .said")).not.toBeEmpty();
          await expect(sim.guide).toContainText(`${step} of ${count}`);
          await isAtRest();
          expect(await body.evaluate(illegible)).toEqual([]);
          if (step === count) break;
          await frame.locator(".wanted, .option:visible, .step-buttons .primary").first().click();
          await page.waitForTimeout(500);
          if (await sim.button("Skip ahead").count()) await sim.button("Skip ahead").click({ timeout: 1000 }).catch(() => {});
        }
      } else {
        await sim.press("Play");
        await expect(sim.clock).toHaveText(/^0:1[5-9]/);
        await sim.press("Pause");
        expect(await body.evaluate(illegible)).toEqual([]);
      }
      await expect(sim.notice).toHaveCount(0);
      const heights = await figure.evaluate((element) => [...element.heights]);
      expect(heights).toHaveLength(1);
      expect(heights[0]).toBeLessThanOrEqual(height);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
}

test("the figures' own files claim only what their runs bear out", () => {
  for (const { text } of filesIn("web/example/figures")) expect(groupsim(["check", "-"], text)).toContain("ok");
});

test("each figure's snippet makes that figure", async ({ page, site, module }) => {
  await page.goto(await module());
  const shown = await pictures(page);
  await page.getByText("The HTML of this figure").nth(1).click();
  await expect(page.getByText("group=analytics")).toBeVisible();
  const snippets = await page.locator("summary + pre").allTextContents();
  const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="example.css"><script src="${site}embed.js"></script>`;
  await page.goto(await module({ "/example/index.html": `${head}<main>${snippets.join("")}</main>` }));
  expect(await pictures(page)).toEqual(shown);
});

test("unscrolled, the module prints nine pictures, each as its figure stands", async ({ page, module }) => {
  await page.goto(await module());
  await pictures(page);
  await simulator(page.locator("iframe").first().contentFrame()).press("Next");
  await expect(page.locator("figcaption").first()).toContainText("Give it help");
  expect(await page.locator("iframe[src]").count()).toBeLessThan(5);
  const sections = printedText(await page.pdf({ format: "A5" })).split(/ [1-9]\. (?=[A-Z])/).slice(-9);
  // Only the stage says these.
  const labels = ["Processing \\d", "analytics at", "from c1", "Broker 3", "for more members", "no heartbeat", "c1 joined", "away: place kept", "Partition 2"];
  labels.forEach((label, index) => expect(sections[index]).toMatch(narrowlySpaced(label)));
});

test("unscrolled, nine plain frames from Share print their stages", async ({ page, sim, host }) => {
  await sim.open("#chapter=one-owner&step=5");
  await sim.press("Share");
  const snippet = await page.getByRole("textbox", { name: "embed snippet" }).inputValue();
  await page.goto(await host({ pages: { "/index.html": `<link rel="icon" href="data:,">${snippet.repeat(9)}` } }));
  await expect(simulator(page.locator("iframe").last().contentFrame()).cards).toHaveCount(4);
  expect(printedText(await page.pdf()).match(/Idle/g)).toHaveLength(9);
});

test("an embed with more than a stage prints whole, and a picture earns no progress", async ({ page, host }) => {
  const embeds = ['chapter="why-groups" steps="10" figure', 'chapter="states" steps="11" figure', 'at="20s" panels="caption"'];
  const html = `<link rel="icon" href="data:,"><script src="embed.js"></script><div style="height: 3000px"></div>${embeds.map((options) => `<kafka-groupsim ${options}></kafka-groupsim>`).join("")}`;
  await page.goto(`${await host({ pages: { "/print.html": html } })}print.html`);
  await expect(simulator(page.locator("iframe").last().contentFrame()).caption).toContainText("The group has formed");
  await expect(page.locator("iframe").nth(1).contentFrame().locator(".side")).toContainText("there is no group");
  expect(printedText(await page.pdf())).toMatch(narrowlySpaced("Partition 2.*there is no group.*has formed"));
  expect(await page.evaluate(() => localStorage.getItem("groupsim.progress") ?? "")).not.toContain("why-groups");
});
