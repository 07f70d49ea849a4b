// Has the built page draw its opening scene in Chromium, in windows of many sizes, for scripts/scene.js to show.
import { chromium } from "@playwright/test";
import { executablePath } from "../tests/support/chromium.js";
import { serve } from "../tests/support/server.js";

/** Width and height. A window between two of these gets the smaller one's picture, enlarged. */
const WITH_MOUSE = [[570, 900], [760, 900], [1000, 600], [1000, 740], [1280, 600], [1280, 720], [1280, 900], [1520, 700]];
const WITH_TOUCH = [[320, 700], [360, 700], [390, 700], [570, 900], [740, 900], [1000, 680]];

/** Runs in the page. */
function capture() {
  const app = document.querySelector(".app");
  const floor = app.querySelector(".floor");
  const size = { width: floor.clientWidth, height: app.matches(".fits") ? floor.clientHeight : undefined };
  const copy = app.cloneNode(true);
  for (const element of copy.querySelectorAll("[style]")) {
    element.dataset.style = element.style.cssText.replaceAll(/([:;]) /g, "$1");
    element.removeAttribute("style");
  }
  // These are properties, which markup does not carry.
  const fields = [app, copy].map((root) => [...root.querySelectorAll("option, input")]);
  fields[0].forEach((live, index) => {
    if (live.matches("input")) fields[1][index].setAttribute("value", live.value);
    else fields[1][index].toggleAttribute("selected", live.selected);
  });
  const html = copy.querySelector(".floor").innerHTML;
  copy.querySelector(".floor").replaceChildren();
  return { frame: copy.outerHTML.replaceAll("<!---->", ""), floor: { ...size, html } };
}

async function draw(browser, url, [width, height], isTouch) {
  const page = await browser.newPage({ viewport: { width, height }, hasTouch: isTouch });
  // With no frames, the clock stays at its first moment.
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  page.on("pageerror", console.error);
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector(".card, #rescue:not([hidden])"), null, { polling: 50 });
  if (await page.isVisible("#rescue")) throw new Error(`The page does not start: ${await page.textContent("#rescue-why")}`);
  const { frame, floor } = await page.evaluate(capture);
  await page.close();
  const room = JSON.stringify({ isTouch, width: floor.width, height: floor.height });
  return { frame, floor: `<template data-room='${room}'>${floor.html}</template>` };
}

/** The markup to add to the page in `folder`. */
export async function openingScene(folder) {
  const server = await serve({ folder });
  const browser = await chromium.launch({ executablePath });
  try {
    const drawings = [];
    for (const size of WITH_MOUSE) drawings.push(await draw(browser, server.url, size, false));
    for (const size of WITH_TOUCH) drawings.push(await draw(browser, server.url, size, true));
    return `<template id="scene">${drawings[0].frame}</template>${drawings.map(({ floor }) => floor).join("")}`;
  } finally {
    await browser.close();
    server.close();
  }
}
