import { answerAnyhow, expect, filesIn, inTracks, test } from "./support/page.js";

for (const { name, text } of [...filesIn("web/content/chapters"), ...filesIn("web/content/comparisons"), ...inTracks("chapters")]) {
  test(`the chapter ${name} can be walked to its end`, async ({ sim, page }) => {
    await sim.open(`#chapter=${name}`);
    const steps = [...text.matchAll(/^(step|ask|try) \S+ "([^"]*)"/gm)];
    for (const [index, [, kind, words]] of steps.entries()) {
      await expect(sim.guide).toContainText(`Step ${index + 1} of ${steps.length}`);
      // The travel ends by itself, so its button may be gone by the time of a click.
      await page.evaluate(() => [...document.querySelectorAll(".guide button")].find((button) => button.textContent === "Skip ahead")?.click());
      await expect(sim.guide).toContainText(words);
      if (steps[index - 1]?.[1] === "ask") await expect(sim.guide).toContainText(/You were right|Not so/);
      if (kind === "ask") await answerAnyhow(page);
      else if (kind === "try") await doAsAsked(page);
      else if (index + 1 < steps.length) await sim.press("Next");
    }
    await page.reload();
    await sim.press(/^Learn:/);
    await expect(sim.button(/\(done\)/)).toContainText([/^title "(.*)"/.exec(text)[1]]);
  });
}

async function doAsAsked(page) {
  const wanted = page.locator("main .wanted");
  const opensDialog = /More/.test((await wanted.getAttribute("aria-label")) ?? (await wanted.textContent()));
  await wanted.click();
  if (opensDialog) await page.locator("dialog .wanted").click();
}

test("free play leads to the lesson, and Back leads to free play", async ({ sim, page }) => {
  await sim.open();
  await expect(sim.button("Pause")).toBeVisible();
  await sim.press("Start the lesson");
  await expect(sim.guide).toContainText("Step 1 of");
  await page.goBack();
  await expect(sim.card("c3")).toBeVisible();
  await page.reload();
  await expect(sim.card("c3")).toBeVisible();
  await expect(sim.button("Go on")).toBeVisible();
});

test("a learner can take over, and come back", async ({ sim }) => {
  await sim.open("#chapter=one-owner&step=3");
  await sim.press("Stall c1");
  await expect(sim.caption).toContainText("c1 stalls");
  await sim.press("Return to step 3");
  await expect(sim.card("c1")).toContainText(/Reading.*P0/);
});

test("a challenge fails as given, hints on request, and passes once fixed", async ({ sim, page }) => {
  await sim.open("#chapter=batch-never-commits");
  await sim.press("Check my fix");
  await expect(sim.guide).toContainText("Not met");
  await sim.press("Hint", "Change settings");
  await page.getByRole("textbox", { name: "work" }).fill("0ms");
  await sim.press("Apply");
  await expect(sim.guide).toContainText("That does not count");
  await expect(sim.guide).toContainText("How many records does one poll() return");
  await sim.press("Change settings");
  await page.getByRole("textbox", { name: "work" }).fill("1s");
  await page.getByRole("textbox", { name: "max.poll.records" }).fill("50");
  await sim.press("Apply");
  await expect(sim.guide).toContainText("Solved.");
});

test("chapter 1 opens with a log, a consumer, few controls and no word that it has not introduced", async ({ sim, page }) => {
  await sim.open("#chapter=why-groups");
  await expect(page.locator(".log")).toHaveCount(3);
  await expect(sim.cards).toHaveCount(1);
  expect(await page.locator(":is(button, select, input, textarea, a, summary, [tabindex='0']):visible").count()).toBeLessThanOrEqual(12);
  const words = await page.locator(".app main").innerText();
  expect(words).not.toMatch(/group|coordinator|broker|leader|member|generation|session|poll|heartbeat|offset|commit|bookmark|lag|rebalanc|rules|KIP/i);
});

test("Play goes on with a chapter, and Explore shows what it has not introduced", async ({ sim, page }) => {
  await sim.open("#chapter=why-groups&step=8");
  await sim.press("Play");
  await expect(sim.guide).toContainText("Each partition has a reader again");
  await expect(page.locator(".coordinator")).toHaveCount(0);
  await sim.press("Explore this run");
  await expect(sim.entry("c1")).toBeVisible();
  await expect(sim.button("Return to step 9")).toBeVisible();
});
