// On a phone, what is pressed and what it causes share one screen.
import { outOfView } from "./support/in-view.js";
import { illegible } from "./support/legibility.js";
import { answerAnyhow, expect, filesIn, inTracks, LESSON, scenario, test, TRACKS } from "./support/page.js";

const LESSONS = [["chapters", ""], ["on-kafka", "&rules=classic"], ["comparisons", ""], ...TRACKS.map((track) => [`tracks/${track}/chapters`, ""])].flatMap(([folder, rules]) =>
  filesIn(`web/content/${folder}`).map(({ name, text }) => ({ link: `#chapter=${name}${rules}`, steps: [...text.matchAll(/^(step|ask|try) \S+ "([^"]*)"/gm)] })),
);

test.use({ hasAllControls: false });

/** One frame to measure the stage, and one to draw it. */
const drawn = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)))));
const faultsOf = async (page) => (await drawn(page), [...(await page.evaluate(outOfView)), ...(await page.evaluate(illegible))]);
let lastTap = { x: 0, y: 0 };
/** A script is quick enough for two taps in one place to be a double tap, so it takes the target's far end, or waits. */
async function tap(target) {
  const box = await target.boundingBox();
  const position = { x: lastTap.x > box.x + box.width / 2 ? 10 : box.width - 10, y: box.height / 2 };
  const next = { x: box.x + position.x, y: box.y + position.y };
  if (Math.hypot(next.x - lastTap.x, next.y - lastTap.y) < 36) await target.page().waitForTimeout(450);
  lastTap = next;
  await target.tap({ position });
}
/** The travel ends by itself, so its button may be gone by the time of a tap. */
const skipAhead = (page) => page.evaluate(() => document.querySelector(".where button")?.click());

for (const [width, height] of [[375, 667], [667, 375]]) {
  test.describe(`at ${width} by ${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true, contextOptions: { reducedMotion: "reduce" } });

    test("four consumers, their partitions, the coordinator and the actions are in view through every action", async ({ sim, page }) => {
      await sim.open();
      await tap(page.getByRole("button", { name: "Pause" }));
      const expectInView = async () => {
        await expect(page.locator(".log:visible")).toHaveCount(3);
        await expect(page.locator(".coordinator")).toBeVisible();
        expect(await faultsOf(page)).toEqual([]);
      };
      await expectInView();
      await tap(sim.button("Add consumer"));
      await expect(sim.cards).toHaveCount(4);
      await expectInView();
      for (const [name, verb, result] of [["c2", "Stall", "Stalled"], ["c2", "Resume", /Reading|Joining/], ["c3", "Remove", "Stopped"], ["c3", "Start", "Joining"]]) {
        await tap(sim.card(name));
        await tap(sim.button(`${verb} ${name}`));
        await expect(sim.card(name)).toContainText(result);
        await expectInView();
      }
    });

    test("a fencing error is in view, with the id that it is about", async ({ sim, page }) => {
      await sim.open(scenario(LESSON, "20s"));
      await tap(sim.button("More for c1"));
      await tap(sim.button(/^Start a duplicate/));
      await tap(sim.button("Dismiss"));
      await tap(sim.button("Play"));
      await expect(sim.card("c4")).toContainText(/FencedInstanceIdException.*c1/);
      await tap(sim.button("Pause"));
      expect(await faultsOf(page)).toEqual([]);
    });

    test("six consumers are cards and thirty are tiles, with no scrolling", async ({ sim, page }) => {
      for (const [count, kind] of [[6, ".card"], [30, ".tile"]]) {
        await sim.open(scenario(`topic t partitions=12\ngroup g\nat 0s start c1..c${count}`, "20s"));
        await expect(page.locator(kind)).toHaveCount(count);
        expect(await faultsOf(page)).toEqual([]);
      }
    });

    for (const { link, steps } of LESSONS) {
      test(`each step of ${link} is in view, by taps alone`, async ({ sim, page }) => {
        await sim.open(link);
        const faults = [];
        for (const [index, [, kind, words]] of steps.entries()) {
          await expect(sim.guide).toContainText(`Step ${index + 1} of`);
          await skipAhead(page);
          await expect(sim.guide).toContainText(words);
          faults.push(...(await faultsOf(page)).map((fault) => `step ${index + 1}: ${fault}`));
          if (kind === "ask") await answerAnyhow(page, tap);
          if (kind === "step" && index + 1 < steps.length) await tap(sim.button("Next"));
          if (kind !== "try") continue;
          const isMenu = /^More/.test(await page.locator(".action-bar .wanted").getAttribute("aria-label"));
          await tap(page.locator(".action-bar .wanted"));
          if (isMenu) await tap(page.locator("dialog .wanted"));
        }
        expect(faults).toEqual([]);
      });
    }

    test("each question of each quiz, and its answer, is in view", async ({ sim, page }) => {
      const faults = [];
      for (const [quiz, count] of [["7", 7], ...TRACKS.map((track) => [`${track}.7`, 3])]) {
        await sim.open(`#quiz=${quiz}`);
        for (let number = 1; number <= count; number++) {
          await expect(sim.guide).toContainText(`Question ${number} of ${count}`);
          faults.push(...(await faultsOf(page)).map((fault) => `${quiz}, question ${number}: ${fault}`));
          await tap(page.locator(".option").first());
          await skipAhead(page);
          await expect(page.locator(".outcome")).toContainText("Answer:");
          faults.push(...(await faultsOf(page)).map((fault) => `${quiz}, answer ${number}: ${fault}`));
          await tap(sim.button(/^(Next question|See my score)/));
        }
      }
      expect(faults).toEqual([]);
    });

    test("in each challenge, the stage, a hint and the verdict are in view", async ({ sim, page }) => {
      for (const { name } of [...filesIn("web/content/challenges"), ...inTracks("challenges")]) {
        await sim.open(`#chapter=${name}`);
        await expect(page.locator(".brief")).toBeInViewport();
        expect.soft(await faultsOf(page), name).toEqual([]);
        await tap(sim.button("Check my fix"));
        await expect(page.locator(".challenge .wrong").first()).toBeInViewport({ ratio: 1 });
        await tap(sim.button("Hint"));
        await expect(page.locator(".hints .goal")).toBeInViewport({ ratio: 1 });
      }
    });

    test("a comparison has both runs' figures, and a switch between their pictures", async ({ sim, page }) => {
      await sim.open(`${scenario(`${LESSON}at 20s crash c1\n`, "50s")}&versus=session.timeout.ms%3D40s`);
      await expect(page.getByRole("row", { name: /Rebalances/ })).toHaveText("Rebalances21");
      await expect(sim.card("c1")).not.toContainText("ghost");
      await tap(sim.button("session.timeout.ms=40s"));
      await expect(sim.card("c1")).toContainText("ghost");
      expect(await faultsOf(page)).toEqual([]);
    });

    test("the timeline and the scrubber are one tap away, and the stage one tap back", async ({ sim, page }) => {
      await sim.open("#at=20s");
      await tap(sim.button("Timeline"));
      await expect(sim.timeline).toBeInViewport({ ratio: 1 });
      await expect(page.getByRole("slider", { name: "Time" })).toBeInViewport({ ratio: 1 });
      await tap(sim.button("Timeline"));
      await expect(sim.card("c1")).toBeInViewport({ ratio: 1 });
    });

    test("no value in a form is cut off", async ({ sim, page }) => {
      await sim.open(scenario("topic t partitions=3\ngroup g partition.assignment.strategy=cooperative-sticky,range group.instance.id={name}\nat 0s start c1", "20s"));
      await sim.press("Settings");
      await tap(page.getByText("Batches, offsets and assignors"));
      const cut = await page.locator("dialog :is(select, input)").evaluateAll((fields) => {
        const canvas = document.createElement("canvas").getContext("2d");
        const needs = (field) => {
          canvas.font = getComputedStyle(field).font || `${getComputedStyle(field).fontSize} ${getComputedStyle(field).fontFamily}`;
          const texts = field.options ? [...field.options].map((option) => option.text) : [field.value || field.placeholder];
          return Math.max(...texts.map((text) => canvas.measureText(text).width)) + (field.options ? 36 : 16);
        };
        return fields.filter((field) => needs(field) > field.offsetWidth).map((field) => field.ariaLabel);
      });
      expect(cut).toEqual([]);
    });
  });
}

test("the check finds what is out of view, and what floats", async ({ sim, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await sim.open("#at=20s");
  await page.addStyleTag({ content: ".coordinator { margin-top: 400px; } .play-row { translate: 0 -200px; }" });
  expect(await page.evaluate(outOfView)).toEqual(expect.arrayContaining([expect.stringMatching(/^coordinator .* out of view/), expect.stringMatching(/floats over the stage/)]));
});
