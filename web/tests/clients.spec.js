import { expect, scenario, test } from "./support/page.js";

test("a consumer is given another client, and then has that client's clocks and settings", async ({ sim, page }) => {
  await sim.open(scenario("topic orders partitions=3\ngroup billing\nat 0s start c1..c3\n", "20s"));
  await sim.press("More for c1", /^Settings Static/);
  await page.getByRole("combobox", { name: /^client/ }).selectOption("sarama");
  await sim.press("Apply and restart");
  await sim.seek(40);
  await expect(sim.card("c1")).toContainText("Sarama");
  await expect(sim.card("c2")).toContainText("Java");
  await expect(sim.card("c1").locator(".ring")).toHaveCount(1);
  await expect(sim.card("c2").locator(".ring")).toHaveCount(2);

  await sim.press("More for c1", /^Settings Static/);
  await expect(page.getByRole("textbox", { name: "session.timeout.ms" })).toHaveAttribute("placeholder", "10s");
  await expect(page.getByRole("textbox", { name: "rebalance.timeout.ms" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "max.poll.interval.ms" })).toHaveCount(0);
  await expect(page.getByText("As Java properties")).toHaveCount(0);
});
