import { illegible } from "./support/legibility.js";
import { expect, test } from "./support/page.js";

async function change(sim, page, name, value) {
  await sim.press("Change settings");
  await page.getByRole("textbox", { name, exact: true }).fill(value);
  await sim.press("Apply");
}

test("an accident spoils nothing, a refused setting is explained, and a 6 s session has a price", async ({ sim, page }) => {
  await sim.open("#chapter=ghost-member");
  await sim.press("Stall pod-2", "Resume pod-2");
  await change(sim, page, "session.timeout.ms", "5s");
  await expect(sim.guide).toContainText("pod-1 and pod-2 exited with InvalidSessionTimeoutException");
  await change(sim, page, "session.timeout.ms", "6s");
  await expect(sim.guide).toContainText(/Solved\..*A shorter session/);
  await expect(page.locator(".drill", { hasText: "A 20 s pause" }).locator(".over", { hasText: "Rebalances" })).toContainText("1 > target 0");
  for (const width of [375, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    await expect.poll(() => page.evaluate(illegible)).toEqual([]);
  }

  await sim.press("Watch: A 20 s pause");
  await expect(sim.card("pod-2")).toContainText(/Frozen/);
  await expect(sim.guide).toContainText("Solved.");
  await sim.press("Pause", "Undo", "Remove pod-2");
  await expect(sim.guide).not.toContainText("Solved.");
});

test("one consumer's settings, by Apply and restart, are a fix", async ({ sim, page }) => {
  await sim.open("#chapter=fencing-loop");
  await sim.press(/^More.* c2$/, /^Settings/);
  await page.getByRole("combobox", { name: "group.instance.id" }).selectOption("{name}");
  await sim.press("Apply and restart");
  await expect(sim.guide).toContainText(/Solved\..*With an id each/);
});

test("an eviction is a fix, whenever it is pressed", async ({ sim }) => {
  await sim.open("#chapter=static-scale-down");
  await sim.press(/^More.* c3$/, /^Evict/, "Check my fix");
  await expect(sim.guide).toContainText(/Solved\..*An eviction.*6 of 6 within target/);
});

test("on call there is only Describe and the log, after a reload too", async ({ sim, page }) => {
  await sim.open("#chapter=static-scale-down");
  await sim.press("Go on call");
  await page.reload();
  await expect(page.getByRole("region", { name: "Describe" })).toContainText("Stable");
  await expect(page.getByRole("region", { name: "Log" })).toContainText("c3");
  await expect(page.locator(".stage, .timeline, .band:visible")).toHaveCount(0);
  await sim.press("Evict c3", "Check my fix");
  await expect(sim.guide).toContainText("Solved.");
  await sim.press("Watch: A real crash");
  await expect(sim.card("c1")).toBeVisible();
});

test("an edited goal and hint take effect, and the editor stays", async ({ sim }) => {
  await sim.open("#chapter=ghost-member");
  await sim.press("Scenario");
  const text = await sim.editor.inputValue();
  await sim.editor.fill(text.replace(/^goal 45s "[^"]*"/m, 'goal 90s "Some day."').replace(/^hint ".*"/m, 'hint "Wait."'));
  await sim.press("Run this text", "Hint");
  await expect(sim.guide).toContainText(/Some day\..*Wait\./);
  await sim.press("Check my fix");
  await expect(sim.guide).toContainText("Met: Some day.");
  await expect(sim.editor).toBeVisible();

  // This step hides the side panel.
  await sim.editor.fill('topic t partitions=1\ngroup g\nat 0s start c1\nstep 9s "Plain." show=partitions,consumers');
  await sim.press("Run this text");
  await expect(sim.guide).toContainText("Plain.");
  await expect(sim.editor).toBeVisible();
});
