import { expect, scenario, test } from "./support/page.js";

const GROUP = "model classic\ntopic orders partitions=4\ngroup billing";

test("one button rolls a live group to KIP-848, and another back", async ({ sim }) => {
  await sim.open(scenario(`${GROUP}\nat 0s start c1 c2`, "10s"));
  await sim.press("More for billing", /^Roll to KIP-848/);
  await sim.seek(19);
  await expect(sim.card("c2")).toContainText("classic");
  await expect(sim.card("c1")).not.toContainText("classic");
  await sim.seek(40);
  await expect(sim.card("c2")).not.toContainText("classic");
  await expect(sim.held("c2")).toHaveCount(2);

  await sim.press("More for billing");
  await expect(sim.button(/^Roll to KIP-848/)).toHaveCount(0);
  await sim.press(/^Roll to classic/, "Scenario");
  await expect(sim.editor).toHaveValue(/roll billing group.protocol=classic/);
});

test("evicting a static member that is away frees its partitions", async ({ sim }) => {
  await sim.open(scenario(`${GROUP} group.instance.id={name} session.timeout.ms=5m\nat 0s start c1 c2\nat 10s close c2`, "20s"));
  await expect(sim.held("c1")).toHaveCount(2);
  await sim.press("More for c2", /^Evict An/, "Play");
  await expect(sim.held("c1")).toHaveCount(4);
  await expect(sim.entry("c2")).toHaveCount(0);
});
