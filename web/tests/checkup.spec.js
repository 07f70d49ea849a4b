// "Check my setup", from a paste to the stage and back.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { illegible } from "./support/legibility.js";
import { expect, test } from "./support/page.js";
import { DIST } from "./support/server.js";

const SECRET = "Tr0ub4dorHorse";
const SPRING = `spring:
  kafka:
    consumer:
      group-id: billing
      max-poll-records: 200
      properties:
        max.poll.interval.ms: 60000
        ssl.key.password: ${SECRET}
`;
const OVERDUE = "WARN [Consumer clientId=a, groupId=billing] consumer poll timeout has expired.\n";
const SHAPES = {
  "Spring YAML": SPRING,
  properties: `max.poll.records=200\r\nsasl.jaas.config=PlainLoginModule required username="a" password="${SECRET}";\r\n`,
  "a dump": `INFO ConsumerConfig values:\n\tmax.poll.records = 200\n\tssl.key.password = ${SECRET}\n`,
  "Java code": `p.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 200);\np.put("ssl.truststore.password", "${SECRET}");`,
  "a dict": `conf = {'session.timeout.ms': 10000,\n'sasl.password': '${SECRET}'}`,
  "Python keywords": `KafkaConsumer(max_poll_records=200, sasl_plain_password="${SECRET}")`,
  KafkaJS: `new Kafka({ sasl: { password: '${SECRET}' } })\nkafka.consumer({ groupId: 'a', sessionTimeout: 20000 })`,
  Sarama: `c.Net.SASL.Password = "${SECRET}"\nc.Consumer.Group.Session.Timeout = 20 * time.Second`,
  "a log": `INFO logging in with ${SECRET}\n${OVERDUE.trim()} password=${SECRET}\n`,
};

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const box = (page) => page.getByRole("textbox", { name: "Settings or log" });
const field = (page, name) => page.locator(".entry-field").filter({ hasText: name });
const work = (page) => page.getByRole("region", { name: "Your service" }).getByRole("textbox", { name: /record/ });
const finding = (page, title) => page.locator(".finding").filter({ has: page.getByRole("heading", { name: title }) });
const settled = (page) => page.locator(".results:not(.stale) .findings").waitFor({ timeout: 170_000 });

async function paste(page, text) {
  await box(page).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function choose(page, sim, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), sim.press("Choose a file")]);
  await chooser.setFiles(file);
}

test("from a paste to the fix playing on the stage, and back with everything kept", async ({ page, sim }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await sim.open();
  await expect(sim.cards).toHaveCount(3);
  expect(fetched.filter((url) => url.includes("checkup"))).toEqual([]);
  await sim.press("Check my setup");
  await paste(page, SPRING);
  await expect(field(page, "max-poll-records")).toContainText("line 5");
  await expect(field(page, "session")).toContainText("default");
  await work(page).pressSequentially("500ms");
  await settled(page);
  const slow = finding(page, /poll deadline/);
  await expect(page.getByRole("img", { name: /Your 500 ms is past the limit/ }).first()).toBeVisible();
  await expect(page.locator(".mishap")).toHaveCount(6);
  await slow.getByRole("button", { name: "Copy the fix" }).click();
  const fix = await page.evaluate(() => navigator.clipboard.readText());
  expect(fix).toBe("      max-poll-records: 60");
  await slow.getByRole("button", { name: "Copy my text, fixed" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(SPRING.replace("200", "60"));
  expect(await page.evaluate(traces)).not.toContain(SECRET);

  const watch = slow.getByRole("button", { name: /^Watch it beside the fix/ });
  await watch.press("Enter");
  await expect(page.locator(".stage")).toHaveCount(2);
  await expect(page.locator(".run-title")).toHaveText([/^Your setup/, /^The fix/]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await sim.button("Copy the fix").press("Enter");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(fix);
  await expect(sim.button("Copy the fix")).toBeFocused();
  await expect(sim.clock).not.toHaveText(await sim.clock.textContent());
  await sim.press("Go to the trouble");
  await expect(page.locator(".comparison")).toContainText("They part at");

  await page.goBack();
  await expect(work(page)).toHaveValue("500ms");
  await expect(watch).toBeFocused();
  await page.goForward();
  await sim.press("Back to the findings");
  await expect(watch).toBeFocused();
});

test("a value can be corrected, and one that is not known is asked for", async ({ page, sim }) => {
  await sim.open("#check");
  await box(page).pressSequentially('p.put("max.poll.interval.ms", settings.deadline());');
  await sim.press("Check");
  await expect(box(page)).toHaveValue("");
  const asked = page.getByRole("region", { name: "Your service" }).getByRole("textbox", { name: /max.poll.interval.ms/ });
  await asked.pressSequentially("soon");
  await asked.press("Enter");
  await expect(asked).toHaveAttribute("aria-invalid", "true");
  await asked.selectText();
  await asked.pressSequentially("60s");
  await work(page).pressSequentially("1s");
  await expect(finding(page, /poll deadline/)).toBeVisible();
  const records = page.getByRole("textbox", { name: /max.poll.records/i });
  await records.selectText();
  await records.pressSequentially("10");
  await settled(page);
  await expect(finding(page, /poll deadline/)).toHaveCount(0);
  await sim.press(/^Undo the change to max.poll.records/i);
  await expect(records).toHaveValue("500");
  await expect(finding(page, /poll deadline/)).toBeVisible();
  await page.getByRole("combobox", { name: "Client" }).selectOption({ label: "Sarama" });
  await expect(records).toHaveCount(0);
});

test("a log is explained, and adds to the settings", async ({ page, sim }) => {
  await sim.open("#check");
  await paste(page, SPRING);
  await choose(page, sim, { name: "app.log", mimeType: "text/plain", buffer: Buffer.from(`\uFEFFstarted\r\n${OVERDUE}`, "utf16le") });
  await expect(finding(page, /poll deadline/).locator(".evidence")).toContainText("file 2, line 2");
  await expect(page.getByRole("region", { name: "What the log says" })).toContainText(/Not recognised:.* file 2, line 1\./);
  await paste(page, "Dear diary,\nnothing happened.");
  await expect(page.locator(".paste").getByRole("alert")).not.toBeEmpty();
  await expect(page.locator(".source")).toHaveCount(2);
  await sim.press("Start over");
  await expect(page.locator(".source, .finding")).toHaveCount(0);
});

test("a corrected paste takes the old one's place, and any piece can be replaced", async ({ page, sim }) => {
  await sim.open("#check");
  await paste(page, SPRING);
  await work(page).pressSequentially("500ms");
  await expect(finding(page, /poll deadline/)).toBeVisible();
  await paste(page, SPRING.replace("        max.poll.interval.ms: 60000\n", ""));
  await expect(finding(page, /poll deadline/)).toHaveCount(0);
  await expect(page.locator(".source")).toHaveText([/replaced/]);
  await sim.press("Replace paste 1");
  await expect(box(page)).toBeFocused();
  await paste(page, "group.id=other\nmax.poll.records=7\n");
  await expect(field(page, "max.poll.records")).toContainText("line 2");
  await expect(page.locator(".source")).toHaveCount(1);
});

test("each of several consumers has its verdict and its own answers", async ({ page, sim }) => {
  await sim.open("#check");
  await paste(page, "group.id=a\nmax.poll.records=900\n\ngroup.id=b\nmax.poll.records=5\n");
  await settled(page);
  await work(page).pressSequentially("1s");
  await expect(page.locator(".consumer b")).toHaveText([/^Trouble found/, "Cannot tell yet"]);
  await sim.press(/from line 4/);
  await expect(work(page)).toHaveValue("");
  await expect(page.locator(".verdict h3")).toHaveText("Cannot tell yet");
  await sim.press(/from line 1/);
  await expect(work(page)).toHaveValue("1s");
});

test("the report is copied and saved with no secret and no id, and its link plays the run", async ({ page, sim }) => {
  await sim.open("#check");
  await paste(page, `${SPRING}      client-id: ${SECRET}\n`);
  await work(page).pressSequentially("500ms");
  await expect(finding(page, /poll deadline/)).toBeVisible();
  await settled(page);
  await sim.press("Copy report");
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(await sim.download("Save report")).toBe(report);
  expect(report).toMatch(/^# Check my setup: Trouble found[^]*\n\+ {6}max-poll-records: 60\n[^]*## Open questions/);
  expect(report).not.toMatch(new RegExp(`${SECRET}|billing`));
  const colleague = await page.context().newPage();
  await colleague.goto(report.match(/\(<(.*)>\)/)[1]);
  await expect(colleague.locator(".stage")).toHaveCount(2);
});

test("a compressed file is refused as such", async ({ page, sim }) => {
  await sim.open("#check");
  await choose(page, sim, { name: "app.log.gz", mimeType: "application/gzip", buffer: gzipSync(OVERDUE) });
  await expect(page.locator(".paste").getByRole("alert")).toContainText("compressed");
});

test("leaving asks first while there is a paste", async ({ page, sim }) => {
  await sim.open("#check");
  await paste(page, SPRING);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.dismiss();
  await expect(page.locator(".source")).toHaveCount(1);
});

test("a dropped file is read", async ({ page, sim }, info) => {
  writeFileSync(info.outputPath("application.yml"), SPRING);
  await sim.open("#check");
  await box(page).waitFor();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("application.yml")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await devtools.send("Input.dispatchDragEvent", { type, x: 100, y: 300, data });
  await expect(page.locator(".source")).toContainText("application.yml");
  await expect(field(page, "max-poll-records")).toContainText("line 5");
});

/** Runs in the page. */
const traces = () =>
  JSON.stringify([
    document.documentElement.outerHTML,
    [...document.querySelectorAll("input, textarea")].map((field) => field.value),
    [location.href, history.state, document.cookie, { ...localStorage }, { ...sessionStorage }],
  ]);

for (const [shape, text] of Object.entries(SHAPES)) {
  test(`a password in ${shape} is never shown, stored, sent or saved`, async ({ page, sim }) => {
    const seen = [];
    page.on("console", (message) => seen.push(message.text()));
    page.on("request", (request) => seen.push(request.url(), request.postData()));
    await sim.open("#check");
    await paste(page, text);
    await settled(page);
    await page.keyboard.press("ControlOrMeta+z");
    seen.push(await page.evaluate(traces));
    await sim.press(/^Watch/, "Share");
    seen.push(await page.evaluate(traces), await sim.download("Save .sim"), await sim.download("Log as text"));
    expect(seen.join()).toContain("partitions=");
    expect(seen.join().toLowerCase()).not.toContain(SECRET.toLowerCase());
  });
}

test("an embed tells its host nothing of a paste", async ({ page, site, host }) => {
  const script = `<script>window.heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>`;
  await page.goto(await host({ pages: { "/index.html": `<link rel="icon" href="data:,">${script}<script src="${site}embed.js"></script><kafka-groupsim check></kafka-groupsim>` } }));
  const frame = page.frameLocator("iframe");
  await box(frame).fill(SPRING);
  await frame.getByRole("button", { name: "Check", exact: true }).click();
  await frame.getByRole("button", { name: /^Watch/ }).first().click();
  await page.evaluate(() => document.querySelector("kafka-groupsim").send({ type: "facts" }));
  const heard = JSON.stringify(await page.evaluate("heard"));
  expect(heard).toContain("rebalances");
  expect(heard).not.toMatch(new RegExp(`${SECRET}|billing`));
  await frame.getByRole("button", { name: "Back to the findings" }).click();
  await expect(field(frame, "max-poll-records")).toContainText("line 5");
});

test("a reload forgets the paste, and keeps the run", async ({ page, sim }) => {
  await sim.open("#check");
  await sim.press("Spring Boot settings", /^Watch it beside the fix/);
  await page.reload();
  await expect(page.locator(".stage")).toHaveCount(2);
  await sim.button("Check my setup").click();
  await expect(box(page)).toHaveValue("");
  await expect(page.locator(".source")).toHaveCount(0);
});

test("a 20 MB log shows its progress, and the page answers meanwhile", async ({ page, sim }) => {
  await sim.open("#check");
  const filler = "2025-03-04 09:14:02.118 INFO [worker-3] com.example.Invoices - Stored an invoice for a customer, and sent a mail\n";
  await page.evaluate(() => {
    window.steps = new Set();
    const note = () => {
      window.steps.add(document.querySelector("[aria-label=Reading]")?.ariaValueNow);
      requestAnimationFrame(note);
    };
    note();
  });
  await paste(page, filler.repeat(180_000) + OVERDUE);
  await settled(page);
  await expect(page.locator(".evidence").first()).toContainText("line 180001");
  await expect(box(page)).toHaveValue("");
  expect(await page.evaluate(() => window.steps.size), "percentages that frames drew").toBeGreaterThan(5);
});

test("a file or a paste past the limit is refused unread", async ({ page, sim }, info) => {
  const path = info.outputPath("huge.log");
  writeFileSync(path, OVERDUE);
  truncateSync(path, 2_000_000_000);
  await sim.open("#check");
  await choose(page, sim, path);
  await expect(page.locator(".paste").getByRole("alert")).toContainText("50 MB");
  await page.reload();
  await paste(page, OVERDUE.repeat(700_000));
  await expect(page.locator(".paste").getByRole("alert")).toContainText("50 MB");
  await expect(box(page)).toHaveValue("");
  await expect(page.locator(".source")).toHaveCount(0);
});

test("the single file has all of it", async ({ page, sim }) => {
  await page.goto(`${pathToFileURL(join(DIST, "groupsim.html"))}#check`);
  await sim.press("KafkaJS code", /^Watch it beside the fix/);
  await expect(page.locator(".stage")).toHaveCount(2);
});

for (const [width, theme] of [[375, "light"], [375, "dark"], [1280, "light"], [1280, "dark"]]) {
  test(`at ${width} px in the ${theme} theme, all is legible and axe finds nothing`, async ({ page, sim }) => {
    await page.setViewportSize({ width, height: 720 });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const inspect = async (view) => {
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
      const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)), view).toEqual([]);
      expect.soft(await page.evaluate(illegible), view).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(width);
    };
    await sim.open(`#check&theme=${theme}`);
    await box(page).waitFor();
    await inspect("blank");
    await paste(page, SPRING + OVERDUE);
    await work(page).pressSequentially("500ms");
    await settled(page);
    await inspect("results");
    await sim.press(/^Watch it beside the fix/, "Go to the trouble");
    await expect(page.locator(".app:not(.computing) .comparison")).toContainText("They part at");
    await inspect("run");
  });
}

test("if its wasm does not load, the Learn menu leads back, and it can be tried again", async ({ page, sim, errors }) => {
  await page.route(/checkup.*\.wasm/, (route) => route.abort());
  await sim.open("#check");
  await expect(page.getByRole("alert").first()).toContainText("could not load");
  await sim.press(/^Learn:/, /^Free play/);
  await expect(sim.cards).toHaveCount(3);
  await sim.press("Check my setup");
  await expect(page.getByRole("alert").first()).toContainText("could not load");
  await page.unrouteAll();
  await sim.press("Try again");
  await expect(box(page)).toBeVisible();
  expect(errors.splice(0).filter((error) => !error.includes("ERR_FAILED"))).toEqual([]);
});
