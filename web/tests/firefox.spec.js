// Playwright cannot drive a stock Firefox, so this speaks WebDriver to geckodriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { onPath } from "./support/chromium.js";
import { expect, test } from "./support/page.js";

const [firefox, geckodriver] = [onPath("firefox-esr", "firefox"), onPath("geckodriver")];

test("Firefox plays the lesson, and takes a click", async ({ site }) => {
  test.skip(!process.env.CI && !(firefox && geckodriver), "firefox and geckodriver are not on the PATH");
  const driver = spawn(geckodriver, ["--port", "0", "--websocket-port", "0"]);
  const [, address] = /Listening on (\S+)/.exec(await once(driver.stdout, "data"));
  const headers = { "content-type": "application/json" };
  const call = async (path, body, method = "POST") => (await (await fetch(`http://${address}/session${path}`, { method, headers, body: JSON.stringify(body) })).json()).value;
  const { sessionId } = await call("", { capabilities: { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"] } } } });
  const text = () => call(`/${sessionId}/execute/sync`, { script: "return document.body.innerText", args: [] });
  try {
    for (const page of ["index.html", "groupsim.html"]) {
      await call(`/${sessionId}/url`, { url: `${site}${page}#at=9s&autoplay` });
      await expect.poll(text).toMatch(/c2\s+Reading\s+P1/);
      const found = await call(`/${sessionId}/element`, { using: "css selector", value: "[aria-label='Stall c2']" });
      await call(`/${sessionId}/element/${Object.values(found)[0]}/click`, {});
      await expect.poll(text).toMatch(/Stalled\s+not polling/);
    }
  } finally {
    await call(`/${sessionId}`, undefined, "DELETE");
    driver.kill();
  }
});
