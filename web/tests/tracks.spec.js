// The tracks after module 2.1, and what they have added to the page.
import { readFileSync } from "node:fs";
import { expect, scenario, test } from "./support/page.js";

const skipAhead = (page) => page.evaluate(() => document.querySelector(".where button")?.click());

test("the Learn menu has the tracks after module 2.1, each with its time", async ({ sim, page }) => {
  await sim.open();
  await sim.press(/^Learn:/);
  await expect(page.locator(".track-head")).toContainText([/^2\.1.*about \d+ min/, /^3\.1.*min/, /^4\.1.*min/, /^5 .*min/, /^6\.1.*min/]);
  await page.getByRole("group", { name: "5 Offsets" }).getByRole("button", { name: /Commit after, or before/ }).click();
  await expect(sim.guide).toContainText("A committed offset is");
  await sim.open();
  await expect(sim.button("Start the lesson")).toBeVisible();
});

test("Next leads from a track's last chapter through its challenge to its quiz, whose score is kept", async ({ sim, page }) => {
  await sim.open("#chapter=sticky&step=99");
  await sim.press(/^Next: The scale-out/, "Change settings");
  await page.getByRole("combobox", { name: "partition.assignment.strategy" }).selectOption("sticky");
  await sim.press("Apply");
  await expect(sim.guide).toContainText("Solved.");
  await sim.press("Next: the quiz");
  await expect(page).toHaveURL(/#quiz=assignment\.\d+$/);
  for (const number of [1, 2, 3]) {
    await expect(sim.guide).toContainText(`Question ${number} of 3`);
    await page.locator(".option").first().click();
    await skipAhead(page);
    await sim.press(/^(Next question|See my score)/);
  }
  await sim.press("Another quiz");
  await expect(sim.guide).toContainText("Question 1 of 3");
  await sim.press(/^Learn:/);
  await expect(sim.button(/best:/)).toHaveText([/^Quiz best: \d of 3$/]);
});

test("partitions are placed by quick clicks, corrected, and kept through a reload", async ({ sim, page }) => {
  await sim.open("#chapter=range&step=2");
  await sim.button("Give it to c1").click({ clickCount: 3 });
  await expect(page.locator("button.slot .owner")).toHaveText(["c1", "c1", "c1", "?", "?"]);
  await page.reload();
  await sim.press("Give it to c2", "Give it to c3", "P2 c1", "Give it to c2", "Check");
  await skipAhead(page);
  await expect(sim.guide).toContainText("You were right.");
});

test("partitions are placed by keyboard, and each mistake is shown", async ({ sim, page }) => {
  await sim.open("#chapter=range&step=2");
  await sim.button("Give it to c1").focus();
  for (const key of ["Enter", "Tab", "Enter", "Space", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("button.slot .owner")).toHaveText(["c1", "c2", "c2", "c2", "c3"]);
  await sim.button("Check").press("Enter");
  await skipAhead(page);
  await expect(sim.guide).toContainText("Not so. Answer: c1 has P0, P1; c2 has P2, P3; c3 has P4.");
  await expect(page.locator(".misplaced")).toHaveText([/P1 not c2c1/]);
});

test("the group's menu resets offsets only without members, and deleted records show as such", async ({ sim, page }) => {
  await sim.open(scenario("topic jobs partitions=1 rate=0 backlog=8\ngroup app auto.offset.reset=earliest\nat 0s start c1\nat 10s trim jobs 6", "12s"));
  await sim.press("More for app", /^Reset offsets to earliest/);
  await expect(sim.notice).toContainText("the group has members");
  await sim.press("Remove c1", "Play");
  await expect(sim.state).toContainText("Empty");
  await sim.press("More for app", /^Reset offsets to earliest/);
  await expect(page.locator(".log")).toHaveAccessibleName(/before offset 6 are deleted.*bookmark is at 6/);
  await expect(page.locator(".record.deleted").last()).toHaveText("5");
});

test("module 2.1 and a later track each have a plan to print", async ({ sim, page, site, context }) => {
  const paper = await context.newPage();
  await sim.open();
  await sim.press(/^Learn:/);
  for (const [track, words] of [
    ["5 Offsets", /About 20 minutes.*#chapter=when-to-commit.*Answer B: They are sent twice.*A fix: Set .*#quiz=offsets.1/s],
    ["2.1 Consumer groups", /About 90 minutes.*#chapter=why-groups.*Answer .*#quiz=1.*Question 7/s],
  ]) {
    const button = page.getByRole("group", { name: track }).getByRole("button", { name: "Plan and answers" });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    await paper.setContent(readFileSync(await download.path(), "utf8"));
    await expect(paper.getByRole("heading", { level: 1 })).toHaveText(`${track}: plan and answers`);
    await expect(paper.getByRole("main")).toContainText(words);
    await expect(paper.getByRole("main")).toContainText(site);
  }
});

test("the last challenge of module 2.1 leads to the other tracks", async ({ sim, page }) => {
  await sim.open("#chapter=unreleased-instance-id");
  await sim.press("Change settings");
  await page.getByRole("textbox", { name: "restart-after", exact: true }).fill("5s");
  await sim.press("Apply", "Next: more tracks");
  await expect(page.getByRole("group", { name: "3.1 Assignment" })).toBeVisible();
});
