import { PNG } from "pngjs";
import { expect, scenario, test } from "./support/page.js";

/** The share of the drawn pixels of one screenshot that have nothing like them nearby in the other. */
function unmatched(one, other) {
  const [drawn, like] = [one, other].map((png) => PNG.sync.read(png));
  const isLike = (here, there) => [0, 1, 2].every((channel) => Math.abs(drawn.data[here + channel] - like.data[there + channel]) < 70);
  const nearby = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => 4 * (down * drawn.width + across)));
  let [inked, missed] = [0, 0];
  for (let at = 0; at < drawn.data.length; at += 4) {
    if (Math.min(...drawn.data.subarray(at, at + 3)) > 180) continue;
    inked++;
    if (!nearby.some((offset) => isLike(at, at + offset))) missed++;
  }
  return missed / inked;
}

test("the saved stage looks like the stage, in plain shapes and text", async ({ page, sim, context }) => {
  await page.setViewportSize({ width: 900, height: 1000 });
  const viewer = await context.newPage();
  const crowd = scenario("topic t partitions=60 rate=500\ngroup g\nat 0s start c1..c30\nat 15s stall c3", "20s");
  for (const link of ["#chapter=one-owner&step=9", "#chapter=join&step=5", "#chapter=liveness-and-progress&step=2", "#chapter=fencing&step=6", "#chapter=states&step=3", crowd]) {
    await page.bringToFront();
    await sim.open(`${link}&locked`);
    await expect(page.locator(".still > .heading").first()).toBeVisible();
    const sheet = await page.locator(".sheet-of-stage").boundingBox();
    // The picture leaves out the dots under terms, since nothing there can be tapped.
    const stage = await page.screenshot({ clip: sheet, animations: "disabled", style: ".term { text-decoration: none }" });
    await sim.press("More");
    await page.getByRole("dialog").getByRole("button", { name: "Share" }).click();
    const svg = await sim.download("Stage as SVG");
    expect(["svg", "title", "rect", "path", "circle", "pattern", "text"]).toEqual(expect.arrayContaining(svg.match(/(?<=<)\w+/g)));
    const [left, top] = /viewBox="(\S+) (\S+)/.exec(svg).slice(1);
    await viewer.setContent(`<img style="position: absolute; left: ${left}px; top: ${top}px" src="data:image/svg+xml,${encodeURIComponent(svg)}">`);
    const saved = await viewer.screenshot({ clip: { ...sheet, x: 0, y: 0 } });
    expect(Math.max(unmatched(stage, saved), unmatched(saved, stage)), link).toBeLessThan(0.02);
  }
});

test("a saved stage has both runs of a side-by-side, and names stay text", async ({ page, sim }) => {
  await sim.open(scenario('versus model=consumer\ntopic t partitions=2\ngroup "</svg>&"\nat 0s start "<b>"', "20s"));
  await sim.press("Share");
  const texts = await page.evaluate(
    (svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((text) => text.textContent),
    await sim.download("Stage as SVG"),
  );
  expect(texts).toEqual(expect.arrayContaining(["Kafka classic", "KIP-848", "</svg>&", "<b>"]));
});
