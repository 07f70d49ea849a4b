// Playwright cannot drive a stock Firefox or WebKit, so this speaks WebDriver. Its screenshots stay in test-results.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { onPath } from "./support/chromium.js";
import { expect, test } from "./support/page.js";

const BROWSERS = {
  Firefox: {
    needs: [["firefox-esr", "firefox"], ["geckodriver"]],
    command: (port) => ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    needs: [["WebKitWebDriver"], ["xvfb-run"]],
    command: (port) => ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

async function drive({ command, capabilities }, use) {
  const port = await freePort();
  const [program, ...args] = command(port);
  const driver = spawn(program, args, { detached: true, stdio: "ignore" });
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => call("/status")).toPass({ timeout: 25_000 });
    const { sessionId } = await call("/session", { capabilities: { alwaysMatch: capabilities } });
    await use((path, body) => call(`/session/${sessionId}${path}`, body));
    await call(`/session/${sessionId}`, undefined, "DELETE");
  } finally {
    process.kill(-driver.pid);
  }
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`${name} plays a chapter, and adds, stalls and fences`, async ({ site }, info) => {
    test.skip(!process.env.CI && !browser.needs.every((names) => onPath(...names)), `${name} or its driver is not on the PATH`);
    await drive(browser, async (call) => {
      const evaluate = (expression) => call("/execute/sync", { script: `return ${expression}`, args: [] });
      const shows = (pattern) => expect.poll(() => evaluate("document.body.innerText"), { timeout: 60_000 }).toMatch(pattern);
      const open = (address) => call("/url", { url: "about:blank" }).then(() => call("/url", { url: site + address }));
      const photograph = async (title) => writeFileSync(info.outputPath(`${title}.png`), await call("/screenshot"), "base64");
      const press = (label) =>
        expect(async () => {
          const found = await call("/element", { using: "xpath", value: `//button[@aria-label='${label}' or contains(., '${label}')]` });
          await call(`/element/${Object.values(found)[0]}/click`, {});
        }).toPass({ timeout: 25_000 });
      await call("/window/rect", { width: 1280, height: 860 });

      await open("index.html");
      await shows(/c2\s+Reading\s+P1/);
      await press("Add consumer");
      await shows(/c4\s+Idle/);
      await press("Stall c2");
      await shows(/Stalled\s+not polling/);
      // It is offered only once the run has played past the stalled consumer's deadline.
      await shows(/Give two consumers one id/);
      await press("Give two consumers one id");
      await shows(/Fenced/);
      expect(await evaluate("getComputedStyle(document.querySelector('.stage')).borderTopColor")).toBe("rgb(211, 217, 224)");
      await photograph("fenced");

      await open("groupsim.html#chapter=join&theme=dark");
      await shows(/1 of \d/);
      await press("Next");
      await shows(/2 of \d/);
      await photograph("chapter");
    });
  });
}
