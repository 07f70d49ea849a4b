// The release build as a learner meets it. Any console error or panic fails the test.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test as base } from "@playwright/test";
import { ROOT, serve } from "./server.js";

export { expect };

export const LESSON = "model course\ntopic orders partitions=3\ngroup order-processors\nat 0s start c1..c3\n";
export const scenario = (text, at) => `#scenario=${encodeURIComponent(text)}${at ? `&at=${at}` : ""}`;

export const filesIn = (folder) =>
  readdirSync(join(ROOT, folder)).map((file) => ({
    name: file.replace(/^[\d-]*|\.sim$/g, ""),
    text: readFileSync(join(ROOT, folder, file), "utf8"),
  }));

export const TRACKS = readdirSync(join(ROOT, "web/content/tracks"));
/** The chapters or the challenges of the tracks after module 2.1. */
export const inTracks = (shelf) => TRACKS.flatMap((track) => filesIn(`web/content/tracks/${track}/${shelf}`));

/** Answers the question on show, with its first option or by giving every partition to the first consumer. */
export async function answerAnyhow(page, press = (button) => button.click()) {
  if (await page.locator(".option").count()) return press(page.locator(".option").first());
  for (let left = await page.locator("button.slot").count(); left > 0; left--) await press(page.locator(".takers button").first());
  await press(page.getByRole("button", { name: "Check", exact: true }));
}

/** The command, as `cargo xtask test` has built it. */
export function groupsim(args, input) {
  return execFileSync(join(ROOT, "target/debug/groupsim"), args, { cwd: ROOT, input, encoding: "utf8", maxBuffer: 1e8 });
}

const VIEWS = ["Timeline", "Describe", "Log", "Tables", "Scenario"];
const IN_STAGES_PLACE = [...VIEWS, "Reset"];
const RULES = ["Course", "Kafka classic", "KIP-848"];
const UNDER_MORE = ["Settings", "Compare", "Add group", "Brokers", "Presenter mode", "Switch theme", "Help and keys", "Explore this run", "Check my setup"];

/** `root` is a page or a frame. */
export function simulator(root) {
  const button = (name) => root.getByRole("button", { name, exact: typeof name === "string" });
  const named = (name) => root.locator(".name").getByText(name, { exact: true });
  const card = (name) => root.locator(".app .card").filter({ has: named(name) });
  const bringOutOnPhone = async (name) => {
    const consumer = /^(?:Stall|Resume|Remove|Start|More for) (\S+)$/.exec(name)?.[1];
    if (consumer && (await card(consumer).and(root.locator(":not(.selected)")).count())) await card(consumer).click();
    if (IN_STAGES_PLACE.includes(name) && !(await root.locator(".app.detailed").count())) await button("Timeline").click();
    if ([...RULES, "Share"].includes(name)) await button("More").click();
  };
  return {
    button,
    /** Each as a person reaches it: by its button, its list, or the More menu. */
    press: async (...names) => {
      for (const name of names) {
        if (await root.locator(".app.handheld").count()) await bringOutOnPhone(name);
        const list = VIEWS.includes(name) ? "View" : RULES.includes(name) && "Rules";
        if (UNDER_MORE.includes(name)) await button("More").click();
        await (list ? root.getByRole("combobox", { name: list, exact: true }).selectOption({ label: name }) : button(name).first().click());
      }
    },
    card,
    cards: root.locator(".app .card"),
    state: root.locator(".app .coordinator .state"),
    /** The partitions that a card says it holds. */
    held: (name) => card(name).locator(".chip"),
    entry: (name) => root.locator(".coordinator .entry").filter({ has: named(name) }),
    caption: root.locator(".caption"),
    clock: root.locator(".clock .now"),
    notice: root.locator(".notice"),
    guide: root.getByRole("region", { name: "Guide" }),
    timeline: root.getByRole("group", { name: "Timeline" }),
    editor: root.getByRole("textbox", { name: "Scenario text" }),
    seek: (seconds) => root.getByRole("slider", { name: "Time" }).fill(String(seconds)),
  };
}

export const test = base.extend({
  /** As for someone who has pressed "All controls" on an earlier visit. */
  hasAllControls: [true, { option: true }],
  context: async ({ context, hasAllControls }, use) => {
    // A blank page and a sandboxed frame have no storage.
    if (hasAllControls) await context.addInitScript(() => origin === "null" || (localStorage["groupsim.controls"] ??= "all"));
    await use(context);
  },
  // Servers that close with the test.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const started = [];
    await use(async (options) => started[started.push(await serve(options)) - 1].url);
    started.forEach((server) => server.close());
  },
  site: async ({ host }, use) => use(await host()),
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  sim: async ({ page, site }, use) => {
    const sim = simulator(page);
    await use({
      ...sim,
      open: async (fragment = "") => {
        await page.goto("about:blank");
        await page.goto(site + fragment);
        await page.locator(".app").waitFor();
      },
      download: async (name) => {
        const [download] = await Promise.all([page.waitForEvent("download"), sim.press(name)]);
        return readFileSync(await download.path(), "utf8");
      },
    });
  },
});
