import { expect, LESSON, scenario, test } from "./support/page.js";

test("it opens on the lesson's example, already reading under course rules", async ({ sim, page }) => {
  await sim.open();
  await expect(page.getByRole("combobox", { name: "Rules" })).toHaveValue("course");
  await expect(sim.button("Pause")).toBeVisible();
  await expect(sim.state).toHaveText("Stable");
  for (const number of [1, 2, 3]) {
    await expect(sim.held(`c${number}`)).toHaveText([`P${number - 1}`]);
    for (const verb of ["Stall", "Crash", "Remove"]) await expect(sim.card(`c${number}`).getByRole("button", { name: verb })).toBeVisible();
  }
  await expect(page.locator(".token").first()).toBeVisible();
  await expect(page.locator(".difference")).toHaveCount(0);
  await expect(sim.timeline).toContainText("SyncGroup + assignment");
});

test("an added consumer sits idle, and gets work when another is removed", async ({ sim }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Add consumer", "Play");
  await expect(sim.card("c4")).toContainText(/Idle.*no partition/);
  await sim.press("Remove c1");
  await expect(sim.held("c4")).toHaveText(["P2"]);
  await expect(sim.caption).toContainText("c1 left, and the rebalance is over");
});

test("a stalled consumer keeps its partition until its poll deadline", async ({ sim, page }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Stall c2");
  await expect(sim.card("c2")).toContainText(/Stalled.*not polling/);
  await expect(page.locator(".log.unread")).toContainText("Partition 1");
  await expect(page.locator(".next")).toHaveText("Next: c2's poll deadline, in 5 min");
  await sim.press("Skip the wait");
  await expect(sim.clock).toHaveText("5:20.000");
  await expect(sim.caption).toContainText("has not called poll() for 5 min");
  await sim.press("Play");
  await expect(sim.held("c1")).toHaveText(["P0", "P1"]);
});

test("fencing shows its exception, and Kafka's opposite answer is one click away", async ({ sim, page }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("More for c1", /Start a duplicate/, "Dismiss", "Play");
  await expect(sim.card("c4")).toContainText("FencedInstanceIdException");
  await expect(sim.timeline).toContainText(/FencedInstanceIdException.*Give each process its own group.instance.id/);
  await sim.press("More for c4");
  await expect(page.getByRole("dialog")).toContainText(/FencedInstanceIdException.*Give each process its own group.instance.id/);
  await sim.press("Close");
  await expect(page.locator(".difference")).toContainText("it lets c4 in and fences c1");
  await sim.press("See it side by side");
  await expect(page.getByRole("region", { name: "Second stage" }).locator(".card.failed .name")).toHaveText("c1");
  await expect(page.locator(".comparison")).toContainText("They part at");
});

test("switching rules replays the same actions", async ({ sim, page }) => {
  await sim.open(scenario(`${LESSON}at 20s start a b group.instance.id=x\n`, "50s"));
  await sim.press("KIP-848");
  await expect(page.locator(".card.failed")).toContainText("UnreleasedInstanceIdException");
  await expect(page.locator(".counter")).toContainText("epoch");
  await expect(sim.timeline).toContainText("Heartbeat: join, epoch 0");
  await expect(sim.clock).toHaveText("0:50.000");
});

test("stepping back undoes a step, and acting in the past can drop what follows", async ({ sim }) => {
  await sim.open(scenario(`${LESSON}at 20s close c3\n`, "19s"));
  await sim.press("Step forward", "Step forward");
  await expect(sim.state).toHaveText("PreparingRebalance");
  await sim.press("Step back");
  await expect(sim.state).toHaveText("Stable");
  await sim.seek(15);
  await sim.press("Stall c1", "Drop what follows", "Scenario");
  await expect(sim.editor).toHaveValue(`${LESSON}at 15s stall c1\n`);
  await sim.press("Undo");
  await expect(sim.editor).toHaveValue(/close c3/);
});

test("a message opens its fields and goes to its moment", async ({ sim }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press(/SyncGroup \+ assignment/);
  await expect(sim.timeline).toContainText("c3 → orders:2");
  await expect(sim.state).toHaveText("CompletingRebalance");
});

test("the rarer actions are one step away", async ({ sim, page }) => {
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Crash c1", "More for c2", /^Freeze The/, "More for c3", /^Cut off It/, "Add partition", "More for broker 1", "Stop broker 2", "Add group", "Settings");
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Settings of analytics");
  await page.getByRole("textbox", { name: "Traffic on orders" }).fill("50");
  await page.getByRole("combobox", { name: "group.instance.id" }).selectOption("{name}");
  await sim.press("Apply", "More for c1", /^Settings Static/);
  await page.getByRole("textbox", { name: "work" }).fill("1s");
  await page.keyboard.press("Enter");
  await sim.press("Scenario");
  const added = ["crash c1", "freeze c2", "cut c3", "partitions orders 4", "close broker-2", "start c4 group=analytics", "rate orders 50", "start c1 work=1s"];
  await expect(sim.editor).toHaveValue(LESSON.replace("processors", "processors\ngroup analytics group.instance.id={name}") + added.map((line) => `at 20s ${line}\n`).join(""));
});

test("bad text, a bad setting and an impossible action each say why, and lose nothing", async ({ sim, page }) => {
  await sim.open(scenario(`${LESSON}at 15s crash c3\n`, "20s"));
  await sim.press("Scenario");
  await sim.editor.fill(`${LESSON}at 5s stal c1`);
  await sim.press("Run this text");
  await expect(page.locator(".editor")).toContainText("line 5, column 7: unknown action `stal`; did you mean `stall`?");
  await expect(sim.editor).toHaveValue(/stal c1$/);
  await sim.press("More for c3", /^Stall The/);
  await expect(sim.notice).toContainText("Cannot stall c3: it is not running.");
  await sim.press("Settings");
  const session = page.getByRole("textbox", { name: "session.timeout.ms" });
  await session.fill("soon");
  await sim.press("Apply");
  await expect(session).toHaveAccessibleDescription(/expected a duration/i);
  await expect(session).toHaveValue("soon");
  await expect(sim.card("c3")).toContainText("Crashed");
});

test("the operator sees Kafka's tables, a log to filter, and Java properties", async ({ sim, page }) => {
  await sim.open(scenario(`${LESSON}at 20s start a b group.instance.id=x\n`, "40s"));
  await sim.press("Describe");
  await expect(page.getByRole("table", { name: "--offsets" }).getByRole("row")).toHaveCount(4);
  await expect(page.getByRole("table", { name: "--state" })).toContainText("Stable");
  await sim.press("Log");
  await page.getByRole("textbox", { name: "Filter the log" }).fill("error fenced");
  await expect(page.locator(".side .log .terminal > div > div")).toHaveText([/ERROR b FencedInstanceIdException/]);
  await sim.press("More for a", /^Settings Static/);
  await page.getByText("As Java properties").click();
  await page.context().grantPermissions(["clipboard-read"]);
  await sim.press("Copy Java properties");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("group.instance.id=x\n");
});

test("the timeline follows the group that was acted on, or that a chapter speaks of", async ({ sim, page }) => {
  const shown = page.getByRole("combobox", { name: "Group shown" }).locator("option:checked");
  await sim.open(scenario(LESSON, "20s"));
  await sim.press("Add group");
  await expect(shown).toHaveText("analytics");
  await sim.open("#chapter=static-membership&step=6&show=all");
  await sim.press(/SyncGroup \+ assignment/);
  await expect(shown).toHaveText("static-group");
  await expect(sim.guide).toContainText("Step 6");
});

test("a run can be compared with a changed copy of itself", async ({ sim, page }) => {
  await sim.open(scenario(`${LESSON}at 20s crash c1\n`, "50s"));
  await sim.press("Compare");
  await page.getByRole("textbox", { name: "Changed settings" }).fill("session.timeout.ms=40s");
  await page.keyboard.press("Enter");
  await expect(page.locator(".run-title")).toHaveText(["session.timeout.ms=10s", "session.timeout.ms=40s"]);
  await expect(page.getByRole("row", { name: /Rebalances/ })).toHaveText("Rebalances21");
  await sim.press("Stop comparing");
  await expect(sim.timeline).toBeVisible();
});

test("a long computation shows progress and can be cancelled", async ({ sim }) => {
  await sim.open(scenario("topic t partitions=2000\ngroup g\nat 0s start c1..c1000", "20h"));
  await expect(sim.notice).toContainText("Computing the run");
  await sim.press("Cancel");
  await expect(sim.notice).toHaveCount(0);
  await expect(sim.clock).not.toHaveText("20:00:00.000");
});

test("markup in names and captions stays text", async ({ sim, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await sim.open(scenario(`title "${name}"\ntopic t partitions=1\ngroup "<b>g"\nat 0s start "${name}"\nstep 9s "<script>1</script>"`));
  await expect(sim.cards).toContainText(["alert(1)>"]);
  await expect(sim.guide).toContainText("<script>1</script>");
  await expect(page.locator(".app").locator("img, b, script")).toHaveCount(0);
});

test("the timeline keeps its panel full during a drag of the scrubber, and has its older rows after it", async ({ sim, page }) => {
  const churn = Array.from({ length: 10 }, (_, turn) => `at ${20 + turn * 10}s ${turn % 2 ? "start" : "close"} c1`);
  await sim.open(scenario(["topic t partitions=6", "group g", "at 0s start c1..c3", ...churn].join("\n"), "0s"));
  await sim.timeline.evaluate((timeline) => {
    window.spare = [];
    new MutationObserver(() => window.spare.push(timeline.firstElementChild.offsetHeight - timeline.clientHeight)).observe(timeline, { childList: true, subtree: true });
  });
  const { x, y, width, height } = await page.getByRole("slider", { name: "Time" }).boundingBox();
  await page.mouse.move(x + width * 0.7, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.98, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await expect(sim.timeline.locator(".entry")).toHaveCount(81);
  const spare = await page.evaluate(() => window.spare);
  expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
  expect(spare[0]).toBeLessThan(spare.at(-1) / 2);
});

test("a large run is drawn after a seek, and a small one takes its place", async ({ sim, page }) => {
  await sim.open(scenario("topic t partitions=12000\ngroup g\nat 0s start c1..c400\nat 20s stall c2", "0s"));
  await expect(page.locator(".tile")).toHaveCount(100);
  await expect(page.locator(".tiles")).toContainText("300 more");
  await sim.seek(25);
  await expect(page.locator(".tile.stalled")).toContainText("c2");
  await page.evaluate((hash) => (location.hash = hash), scenario("topic t partitions=2\ngroup g\nat 0s start a b", "9s"));
  await expect(sim.cards).toHaveCount(2);
  await page.goBack();
  await page.locator(".tile.stalled").click();
  await expect(page.getByRole("dialog")).toContainText("c2");
});
