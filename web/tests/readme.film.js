// Films the real page for the README: `cargo xtask animation`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { scenario, test } from "./support/page.js";
import { ROOT } from "./support/server.js";

const [WIDTH, HEIGHT, FRAME_MS] = [1000, 600, 100];
const UNCHANGED = 255;
const RUN = "model classic\ntopic orders partitions=3 rate=2\ngroup order-processors session.timeout.ms=10s\nat 0s start c1 c2\n";

/** One palette for all frames, so that a pixel that stays the same can be left out. */
function gifOf(frames) {
  const samples = frames.filter((_, index) => index % 12 === 0);
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(samples)), UNCHANGED);
  const gif = gifenc.GIFEncoder();
  let previous;
  for (const frame of frames) {
    const pixels = gifenc.applyPalette(new Uint8Array(frame), palette);
    const changes = pixels.map((colour, index) => (colour === previous?.[index] ? UNCHANGED : colour));
    const first = previous ? {} : { palette: [...palette, ...Array(256 - palette.length).fill([0, 0, 0])] };
    gif.writeFrame(changes, WIDTH, HEIGHT, { ...first, delay: FRAME_MS, transparent: true, transparentIndex: UNCHANGED, dispose: 1 });
    previous = pixels;
  }
  return gif.bytes();
}

test("a consumer joins, and another becomes a zombie", async ({ sim, page }) => {
  await page.setViewportSize({ width: WIDTH, height: HEIGHT });
  await page.clock.install();
  await sim.open(`${scenario(RUN, "13s")}&panels=caption,stage&autoplay`);
  await page.clock.pauseAt(Date.now() + 60_000);
  const frames = [];
  const film = async (seconds) => {
    for (let left = seconds * 1000; left > 0; left -= FRAME_MS) {
      await page.clock.runFor(FRAME_MS);
      frames.push(PNG.sync.read(await page.screenshot()).data);
    }
  };
  const filmUntil = async (text) => {
    while (!(await page.locator(".app main").innerText()).includes(text)) await film(0.5);
  };
  await film(1.5);
  await sim.press("Add consumer");
  await filmUntil("Stable at generation 2");
  await film(3);
  await sim.press("Cut c2's network");
  await filmUntil("Stable at generation 3");
  await film(4);
  writeFileSync(join(ROOT, "docs/stage.gif"), gifOf(frames));
});
