import { illegible } from "./support/legibility.js";
import { expect, simulator, test } from "./support/page.js";

/** Chooses the first option, and says whether the run bore it out. */
async function answer(sim, number) {
  await expect(sim.guide).toContainText(`Question ${number} of 7`);
  await sim.guide.locator(".option").first().click();
  // The first run is watched to its end.
  if (number > 1) await sim.press("Skip ahead");
  await expect(sim.guide).toContainText(/You were right|Not so/);
  return (await sim.guide.textContent()).includes("You were right");
}

test("the host of a quiz hears of each answer, and of the score", async ({ page, host }) => {
  const site = await host({ pages: { "/course.html": '<!doctype html><link rel="icon" href="data:,"><script src="embed.js"></script><kafka-groupsim quiz="7" compact></kafka-groupsim>' } });
  await page.setViewportSize({ width: 716, height: 900 });
  await page.goto(`${site}course.html`);
  const heard = await page.evaluateHandle(() => {
    const all = [];
    for (const type of ["quiz-answered", "quiz-finished", "chapter-finished"]) addEventListener(`groupsim-${type}`, ({ detail }) => all.push(detail));
    return all;
  });
  const sim = simulator(page.frameLocator("iframe"));
  const marks = [];
  for (let number = 1; number <= 7; number++) {
    marks.push(await answer(sim, number));
    // Records may still be easing to their places.
    await expect.poll(() => page.frames()[1].evaluate(illegible)).toEqual([]);
    await sim.press(number < 7 ? "Next question" : "See my score");
  }
  const score = marks.filter(Boolean).length;
  await expect(sim.guide).toContainText(`You got ${score} of 7 right`);
  expect(await heard.jsonValue()).toEqual([
    ...marks.map((is_right, index) => ({ groupsim: 1, type: "quiz-answered", seed: 7, question: index + 1, name: expect.any(String), answer: expect.any(String), is_right })),
    { groupsim: 1, type: "quiz-finished", seed: 7, score, out_of: 7 },
  ]);

  await page.goto(site);
  await simulator(page).press(/^Learn:/);
  await expect(page.getByRole("dialog")).toContainText(`best: ${score} of 7`);
});

test("a quiz opens from the menu, cannot be peeked at, and survives a reload", async ({ sim, page }) => {
  await sim.open();
  await sim.press(/^Learn:/, /^Seven predictions/);
  await expect(page).toHaveURL(/#quiz=\d+$/);
  await page.keyboard.press("PageDown");
  await expect(sim.cards).toHaveCount(1);
  await sim.guide.locator(".option").first().click();
  await sim.press("Skip ahead", "Next question");
  const asked = await sim.guide.textContent();
  await page.reload();
  await expect(sim.guide).toHaveText(asked);
});

test("the worksheet and its answers each print on one page, of A4 or Letter", async ({ sim, page, context }) => {
  await sim.open("#quiz=7");
  const paper = await context.newPage();
  for (const name of ["Save the worksheet", "Save its answers"]) {
    await sim.press("More");
    await paper.setContent(await sim.download(name));
    await page.keyboard.press("Escape");
    await expect(paper.locator("li")).toHaveCount(7);
    for (const format of ["A4", "Letter"]) {
      expect((await paper.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g), `${name} on ${format}`).toHaveLength(1);
    }
  }
});

test("a learner copies their result as text", async ({ sim, page, context, site }) => {
  await context.grantPermissions(["clipboard-read"]);
  await sim.open("#quiz=offsets.7");
  const lines = [];
  for (let number = 1; number <= 3; number++) {
    const chosen = await sim.guide.locator(".option").first().textContent();
    await sim.press(chosen, "Skip ahead");
    await expect(sim.guide).toContainText(/You were right|Not so/);
    lines.push(`${(await sim.guide.textContent()).includes("You were right") ? "right" : "wrong"} (answered “${chosen}”)`);
    await sim.press(number < 3 ? "Next question" : "See my score");
  }
  await sim.press("My result as text", "Copy result");
  const score = lines.filter((line) => line.startsWith("right")).length;
  expect((await page.evaluate(() => navigator.clipboard.readText())).trimEnd().split("\n")).toEqual([
    `5 Offsets, quiz 7: ${score} of 3 right`,
    ...lines.map((line) => expect.stringContaining(line)),
    `${site}#quiz=offsets.7`,
  ]);
});
