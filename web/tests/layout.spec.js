import { illegible } from "./support/legibility.js";
import { expect, filesIn, inTracks, test } from "./support/page.js";

const STEPS = ["chapters", "comparisons", "challenges"]
  .flatMap((folder) => filesIn(`web/content/${folder}`))
  .concat(inTracks("chapters"), inTracks("challenges"))
  .flatMap(({ name, text }) => [...text.matchAll(/^(?:step|ask|try) \S+ "([^"]*)"/gm)].map(([, words], index) => [`#chapter=${name}&step=${index + 1}`, words]));

for (const [width, height, isPresenting] of [[375, 667], [700, 900], [1280, 720], [1920, 1080], [1280, 720, true], [1920, 1080, true]]) {
  test(`every step is legible at ${width} px${isPresenting ? ", presenting" : ""}`, async ({ sim, page }) => {
    await page.setViewportSize({ width, height });
    await sim.open("#at=1s");
    await page.addStyleTag({ content: "* { transition: none !important; }" });
    if (isPresenting) await sim.press("Presenter mode");
    const faults = [];
    for (const [link, words] of STEPS) {
      await page.evaluate((hash) => (location.hash = hash), link);
      await expect(sim.guide).toContainText(words);
      // One frame to measure the stage, and one to draw it.
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)))));
      faults.push(...(await page.evaluate(illegible)).map((fault) => `${link} ${fault}`));
    }
    await expect(page.locator(".presenting")).toHaveCount(isPresenting ? 1 : 0);
    expect(faults).toEqual([]);
  });
}

test("the check finds each kind of fault", async ({ sim, page }) => {
  await sim.open("#chapter=why-groups");
  await expect(sim.cards).toHaveCount(1);
  await page.addStyleTag({ content: ".status { font-size: 11px !important; } .badge { width: 0; min-width: 0; padding: 0; } .note { position: absolute; left: 0; }" });
  const faults = await page.evaluate(illegible);
  expect(faults).toEqual(expect.arrayContaining(["small: Processing 1", expect.stringMatching(/^cut by badge.*: c1/), "overlap: Partition 0 | 2 to process"]));
});
