// Back, Forward and reloading.
import { expect, LESSON, scenario, test } from "./support/page.js";

async function secondEntry(sim, page) {
  await sim.open("#chapter=join");
  await page.evaluate((hash) => (location.hash = hash), scenario(LESSON, "20s"));
  await expect(sim.clock).toHaveText("0:20.000");
}

test("Back and Forward return to the moment that was played to", async ({ sim, page }) => {
  await secondEntry(sim, page);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await sim.press("Play");
  await expect(sim.clock).toHaveText(/^0:[45]/);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1/100×");
  const second = (await sim.clock.textContent()).slice(0, 4);
  await page.goBack();
  await expect(sim.guide).toBeVisible();
  await page.goForward();
  await expect(sim.guide).toHaveCount(0);
  expect((await sim.clock.textContent()) >= second).toBe(true);
});

test("an act made just before Back is there on Forward", async ({ sim, page }) => {
  await secondEntry(sim, page);
  await sim.button("Stall c2").evaluate((button) => button.addEventListener("click", () => history.back()));
  await sim.press("Stall c2");
  await expect(sim.guide).toBeVisible();
  await page.goForward();
  await expect(sim.button("Resume c2")).toBeVisible();
  await page.reload();
  await expect(sim.button("Resume c2")).toBeVisible();
});

for (const [target, type] of [["window", "pagehide"], ["document", "visibilitychange"]]) {
  test(`${type} saves the run at once`, async ({ sim }) => {
    await sim.open(scenario(LESSON, "20s"));
    const saved = await sim.button("Stall c2").evaluate((button, [target, type]) => {
      button.click();
      globalThis[target].dispatchEvent(new Event(type, { bubbles: true }));
      return history.state;
    }, [target, type]);
    expect(saved).toContain("stall%20c2");
  });
}

for (const [address, message] of [
  ["#link=1.154.19ba866b&at=25s", "cut short"],
  ["#chapter=nope", "no chapter or challenge named “nope”"],
  [scenario("topic orders partitons=3"), "line 1, column 14"],
]) {
  test(`a reload says again: ${message}`, async ({ sim, page }) => {
    await sim.open(address);
    for (let visit = 0; visit < 2; visit++) {
      await page.reload();
      await expect(sim.notice).toContainText(message);
    }
    await sim.press("Stall c2");
    await page.reload();
    await expect(sim.button("Resume c2")).toBeVisible();
    await expect(sim.notice).toHaveCount(0);
  });
}
