// The browser figures of docs/performance.md. They are printed, not judged.
import { filesIn, scenario, test } from "./support/page.js";

const group = (consumers, partitions, rest = "") => `topic orders partitions=${partitions} rate=${partitions * 5}\ngroup g\nat 0s start c1..c${consumers}\n${rest}`;
const churn = (count, gap) => Array.from({ length: count }, (_, turn) => `at ${20 + turn * gap}s ${turn % 2 ? "start" : "close"} c1\n`).join("");
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function devtools(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const metrics = async () => Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  return { send: (...args) => session.send(...args), metrics };
}

async function frames(page, label, slowdown = 1) {
  const { send, metrics } = await devtools(page);
  await send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.waitForTimeout(1500);
  const before = await metrics();
  const count = await page.evaluate(async () => {
    let count = 0;
    for (const end = performance.now() + 10_000; performance.now() < end; count++) await new Promise(requestAnimationFrame);
    return count;
  });
  const busy = ((await metrics()).ThreadTime - before.ThreadTime) * 1000;
  console.log(`${label}: ${(count / 10).toFixed(0)} fps${slowdown > 1 ? "" : `, ${(busy / count).toFixed(1)} ms of main-thread CPU a frame`}`);
}

/** Runs in the page. Each time is taken once the frame that has it is painted. */
function noteMilestones() {
  const when = async (isReached) => {
    do await new Promise(requestAnimationFrame);
    while (!isReached());
    await new Promise(setTimeout);
    return performance.now();
  };
  const shows = (selector) => () => document.querySelector(selector);
  window.milestones = Promise.all([shows("#opening:not([hidden]), .app .card"), shows(".app .card")].map(when));
}

for (const [encoding, address] of [["gzip", ""], ["br", ""], ["gzip", "#chapter=join"], ["br", "#chapter=join"]]) {
  test(`loading ${address} with ${encoding}`, async ({ browser, host }) => {
    const [site, runs] = [await host({ encoding }), []];
    for (let run = 0; run < 5; run++) {
      const page = await browser.newPage();
      const { send } = await devtools(page);
      await send("Network.enable");
      await send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 });
      await page.addInitScript(noteMilestones);
      await page.goto(site + address, { waitUntil: "commit" });
      runs.push(await page.evaluate(() => window.milestones));
      await page.close();
    }
    const [picture, controls] = [0, 1].map((index) => (median(runs.map((run) => run[index])) / 1000).toFixed(2));
    console.log(`${address || "Free play"} as ${encoding}, on 1.6 Mbit/s and 150 ms: picture at ${picture} s, controls at ${controls} s`);
  });
}

for (const [label, text, slowdown] of [
  ["6 consumers, 12 partitions", group(6, 12)],
  ["The same, rebalancing", group(6, 12, churn(20, 4))],
  ["The same, rebalancing, CPU 4 times slower", group(6, 12, churn(20, 4)), 4],
  ["15 consumers, 12 partitions, rebalancing", group(15, 12, churn(20, 4))],
  ["Three groups", group(4, 4, "group h\ngroup i\nat 0s start h1..h3 group=h\nat 0s start i1 i2 group=i")],
  ["100 consumers, 500 partitions, rebalancing", group(100, 500, churn(20, 4))],
]) {
  test(label, async ({ sim, page }) => {
    await sim.open(`${scenario(text, "19s")}&autoplay`);
    await frames(page, label, slowdown);
  });
}

test("an open card", async ({ sim, page }) => {
  await sim.open(`${scenario(group(15, 12, churn(20, 4)), "19s")}&autoplay`);
  await sim.card("c2").locator(".name").click();
  await page.locator(".listing").waitFor();
  await frames(page, "15 consumers, rebalancing, with a card open");
});

test("eight embeds", async ({ page, site, host }) => {
  const embeds = '<kafka-groupsim compact autoplay at="20s" style="width:700px"></kafka-groupsim>'.repeat(8);
  await page.goto(await host({ pages: { "/index.html": `<link rel="icon" href="data:,"><script src="${site}embed.js"></script>${embeds}` } }));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("kafka-groupsim")].map((embed) => embed.send({ type: "play" }))));
  await frames(page, "Eight embeds on a page, all playing");
});

/** Runs in the page. Gives the time of each move of the scrubber. */
async function scrub(seconds) {
  const [slider, times] = [document.querySelector("input[type=range]"), []];
  for (const second of seconds) {
    const began = performance.now();
    slider.value = second;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await new Promise(setTimeout);
    while (document.querySelector(".notice"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}

test("seeking", async ({ browser, site }) => {
  const [firsts, later] = [[], []];
  for (let run = 0; run < 5; run++) {
    const page = await browser.newPage({ viewport: test.info().project.use.viewport });
    await page.goto(site + scenario(group(6, 12, churn(60, 60)), "0s"));
    await page.waitForSelector(".app");
    await page.waitForTimeout(1000);
    const [first, ...rest] = await page.evaluate(scrub, Array.from({ length: 40 }, (_, turn) => (turn ? (turn * 1487) % 3600 : 3590)));
    firsts.push(first);
    later.push(...rest);
    await page.close();
  }
  const spread = (times) => `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
  console.log(`Seeking in one hour of 6 consumers: first to its end ${spread(firsts)}; then ${spread(later)}`);
});

for (const { name, text } of filesIn("crates/core/tests/heavy-cases")) {
  test(`the longest tasks of ${name}`, async ({ sim, page }) => {
    await page.addInitScript(() => {
      window.tasks = [];
      new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    });
    const longest = async (act) => {
      await act();
      await page.waitForTimeout(2000);
      await page.waitForFunction(() => !document.querySelector(".notices").textContent.includes("Computing"), null, { timeout: 0, polling: 250 });
      const length = await page.evaluate(() => Math.max(0, ...window.tasks.splice(0)));
      return length ? `${length} ms` : "under 50 ms";
    };
    const slider = page.getByRole("slider", { name: "Time" });
    const loading = await longest(() => sim.open(scenario(text)));
    await longest(() => sim.open("#at=0s"));
    const opening = await longest(() => page.evaluate((hash) => (location.hash = hash), scenario(text)));
    const seeking = await longest(() => slider.press("End"));
    const back = await longest(() => slider.press("ArrowLeft"));
    console.log(`${name}: loading its link ${loading}, opening ${opening}, seeking to the end ${seeking}, a second back ${back}`);
  });
}

test("eight hours", async ({ sim, page }) => {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.memory ??= Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
      return instance;
    };
  });
  await sim.open(scenario(group(6, 12, churn(960, 30))));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1000×");
  const { send, metrics } = await devtools(page);
  for (const hours of [2, 4, 6, 8]) {
    await page.waitForFunction((hours) => document.querySelector("input[type=range]").value >= hours * 3600, hours, { timeout: 0 });
    await send("HeapProfiler.collectGarbage");
    const [wasm, elements] = await page.evaluate(() => [window.memory.buffer.byteLength, document.querySelectorAll("*").length]);
    console.log(`After ${hours} h: wasm ${(wasm / 1e6).toFixed(1)} MB, JS heap ${((await metrics()).JSHeapUsedSize / 1e6).toFixed(1)} MB, ${elements} elements`);
  }
});
