import jsQR from "jsqr";
import { expect, LESSON, scenario, test } from "./support/page.js";

test("a shared link, its snippet and its QR code all reopen the same moment", async ({ sim, page, host }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Stall c2");
  await sim.seek(42);
  await sim.press("Share");
  const link = await page.getByRole("textbox", { name: "link" }).inputValue();
  const snippet = await page.getByRole("textbox", { name: "embed snippet" }).inputValue();
  const picture = (await page.getByRole("img", { name: "QR code" }).screenshot()).toString("base64");
  const { data, width, height } = await page.evaluate(async (png) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { data: [...canvas.getImageData(0, 0, image.width, image.height).data], width: image.width, height: image.height };
  }, picture);
  expect(jsQR(Uint8ClampedArray.from(data), width, height).data).toBe(link);

  await sim.open(new URL(link).hash);
  await expect(sim.clock).toHaveText("0:42.000");
  await expect(sim.card("c2")).toContainText("Stalled");
  await expect(sim.button("Play")).toBeVisible();
  await sim.open(new URL(link).hash.slice(0, -20));
  await expect(sim.notice).toContainText("its last 20 characters are missing");
  await page.goto(await host({ pages: { "/index.html": `<link rel="icon" href="data:,">${snippet}` } }));
  await expect(page.frameLocator("iframe").locator(".now")).toHaveText("0:42.000");
});

test("a link with a mistake in its scenario hands the text to the editor", async ({ sim }) => {
  await sim.open(scenario("topic orders partitons=3"));
  await expect(sim.notice).toContainText("line 1, column 14");
  await expect(sim.editor).toHaveValue("topic orders partitons=3");
});

test("reloading and Back lose neither the run nor typed text", async ({ sim, page }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Stall c2", "Scenario");
  await sim.editor.fill("half a thought");
  const isAsLeft = async () => {
    await expect(sim.card("c2")).toContainText("Stalled");
    await expect(sim.editor).toHaveValue("half a thought");
  };
  await page.reload();
  await isAsLeft();
  await sim.press(/^Learn:/, /Fencing and epochs/);
  await expect(sim.guide).toContainText("pod-a");
  await page.goBack();
  await isAsLeft();
  await page.goForward();
  await expect(sim.guide).toContainText("pod-a");
});

test("files are opened and saved", async ({ sim, page }) => {
  const choose = async (buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), sim.press("Open .sim")]);
    await chooser.setFiles({ name: "mine.sim", mimeType: "text/plain", buffer });
  };
  await sim.open();
  await sim.press("Scenario");
  await choose(Buffer.alloc(2 << 20));
  await expect(sim.notice).toContainText("limit of 1 MB");
  await choose(Buffer.from("\ufefftopic é", "utf16le"));
  await expect(sim.notice).toContainText("not UTF-8");
  await choose(Buffer.from('\ufeffTOPIC t partitions = 2\r\ngroup g\r\nat 0s start "<ü>"\r\n'));
  await expect(sim.card("<ü>")).toBeVisible();
  await sim.seek(10);
  await sim.press("Share");
  expect(await sim.download("Timeline as Mermaid")).toMatch(/^sequenceDiagram\n {4}participant C0 as #60;ü#62;\n/);
  const labels = await page.evaluate(
    (svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((text) => text.textContent),
    await sim.download("Timeline as SVG"),
  );
  expect(labels).toEqual(expect.arrayContaining(["<ü>", "JoinGroup", "Stable"]));
  await sim.press("Close", "Scenario");
  expect(await sim.download("Save .sim")).toContain('at 0s start "<ü>"');
});

test("presenter mode is full screen, pauses at each state, and takes keys", async ({ sim, page }) => {
  await sim.open(scenario(LESSON, "20s"));
  await page.keyboard.press("a");
  await expect(sim.cards).toHaveCount(3);
  const height = async () => (await sim.caption.boundingBox()).height;
  const usual = await height();
  await sim.press("Presenter mode");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  expect(await height()).toBeGreaterThan(usual * 1.2);
  for (const key of ["2", "x"]) await page.keyboard.press(key);
  await expect(sim.card("c2")).toContainText("Stopped");
  for (const state of ["PreparingRebalance", "CompletingRebalance", "Stable"]) {
    await page.keyboard.press("PageDown");
    await expect(sim.state).toHaveText(state);
    await expect(sim.button("Play")).toBeVisible();
  }
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Choose a consumer");
});
