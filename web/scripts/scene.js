// Shows the opening scene, as the release build drew it, until the wasm takes over. What is done to it meanwhile is done again then.
/* exported groupsimScene */
const groupsimScene = (() => {
  /** As in web/src/browser/mod.rs. */
  const LEAST_FITTING = [1000, 600];
  const CONTROLS = "button, select, input";
  const root = document.documentElement;
  /** @type {HTMLElement | undefined} */
  let scene;
  /** @type {(() => void)[]} */
  const deeds = [];
  let released = Promise.resolve();
  const listening = new AbortController();

  /** @param {string} key */
  function stored(key) {
    try {
      return localStorage.getItem(`groupsim.${key}`);
    } catch {
      return null;
    }
  }

  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  /**
   * A strict CSP refuses `style` attributes, but not a script's styling.
   * @param {HTMLElement} parent
   */
  function applyStyles(parent) {
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("[data-style]"))) {
      element.style.cssText = element.dataset.style ?? "";
    }
  }

  /**
   * The drawing that leaves least of the floor empty, and how much it must grow.
   * @param {HTMLElement} floor
   * @param {boolean} fits
   */
  function bestFloor(floor, fits) {
    const floors = Array.from(document.querySelectorAll("template[data-room]"), (drawing) => ({
      drawing,
      .../** @type {import("./globals.d.ts").Room} */ (JSON.parse(drawing.getAttribute("data-room") ?? "")),
    }));
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const choices = floors
      .filter((own) => !own.height === !fits)
      .map((own) => {
        const ratios = [floor.clientWidth / own.width, ...(own.height ? [floor.clientHeight / own.height] : [])];
        const zoom = Math.min(...ratios);
        // Buttons too small for a finger, or shrunken text, are worse than any margin.
        const flaws = (isTouch && !own.isTouch ? 4 : 0) + (zoom < 1 ? 2 / zoom : 0) + (own.isTouch && !isTouch ? 0.2 : 0);
        return { ...own, zoom, cost: Math.max(...ratios, 1) + flaws };
      });
    return choices.reduce((best, own) => (own.cost < best.cost ? own : best));
  }

  function show() {
    const template = document.querySelector("template#scene");
    if (!(template instanceof HTMLTemplateElement)) return;
    scene = /** @type {HTMLElement} */ (template.content.firstElementChild);
    scene.classList.add("early");
    root.className = stored("theme") ?? "light";
    if (stored("progress")?.includes("+welcomed")) scene.querySelector(".offer")?.remove();
    find("#loading").hidden = true;
    document.body.append(scene);
    applyStyles(scene);
    arrange(scene);
    listen(scene);
    for (const type of ["hashchange", "resize"]) addEventListener(type, reconsider, { signal: listening.signal });
  }

  /** @param {HTMLElement} scene */
  function arrange(scene) {
    const fits = root.clientWidth >= LEAST_FITTING[0] && root.clientHeight >= LEAST_FITTING[1];
    scene.classList.toggle("fits", fits);
    const width = root.clientWidth;
    fillFloor(fits);
    // The picture may bring a scroll bar that narrows its own room.
    if (root.clientWidth !== width) fillFloor(fits);
  }

  /**
   * The live stage is held to the same room, so that it draws the same picture.
   * @param {boolean} fits
   */
  function fillFloor(fits) {
    const floor = find(".floor");
    freeFloor();
    const { width, height, zoom, drawing } = bestFloor(floor, fits);
    document.body.classList.add("held");
    document.body.style.cssText = `--floor-zoom:${zoom};--floor-width:${width}px;--floor-height:${height ? `${height}px` : "none"}`;
    floor.innerHTML = drawing.innerHTML;
    applyStyles(floor);
  }

  const freeFloor = () => document.body.classList.remove("held");

  /** @param {Event} event */
  function reconsider({ type }) {
    if (type === "resize") return scene && arrange(scene);
    scene?.remove();
    scene = undefined;
    freeFloor();
    find("#loading").hidden = false;
  }

  /** @param {Element} control */
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  /** @param {string | null} name */
  const named = (name) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(CONTROLS)]).filter((own) => nameOf(own) === name);

  /**
   * Finds a control again in the live page.
   * @param {HTMLInputElement} control
   * @returns {() => HTMLInputElement | undefined}
   */
  function twinOf(control) {
    const name = nameOf(control);
    const index = named(name).indexOf(control);
    return () => named(name)[index];
  }

  /** @param {HTMLElement} scene */
  function listen(scene) {
    /** @param {Event} event */
    const note = ({ type, target }) => {
      const control = /** @type {HTMLInputElement | null} */ (/** @type {Element} */ (target).closest(type === "click" ? "button" : CONTROLS));
      if (!control) return;
      const twin = twinOf(control);
      const value = control.value;
      control.classList.add("noted");
      deeds.push(() => {
        const live = twin();
        if (!live || type === "click") return live?.click();
        live.value = value;
        for (const type of ["input", "change"]) live.dispatchEvent(new Event(type, { bubbles: true }));
      });
    };
    scene.addEventListener("click", note);
    scene.addEventListener("change", note);
    // A press that began on one page and ended on the other would be no click at all.
    scene.addEventListener("pointerdown", ({ target }) => {
      if (/** @type {Element} */ (target).closest("select")) return;
      released = new Promise((resolve) => {
        for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
          addEventListener(type, () => setTimeout(resolve, 60), { signal: listening.signal });
        }
      });
    });
  }

  /** Once its stage has another size, the floor takes all of it. */
  function freeFloorOnResize() {
    const stage = find(".stage");
    const size = () => `${stage.clientWidth} ${stage.closest(".fits") && stage.clientHeight}`;
    const before = size();
    const observer = new ResizeObserver(() => {
      if (size() === before) return;
      observer.disconnect();
      requestAnimationFrame(freeFloor);
    });
    observer.observe(stage);
  }

  /** Until the stage has been measured and drawn. */
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  /** @param {() => void} open Mounts the live page. */
  async function handOver(open) {
    await released;
    listening.abort();
    find("#loading").remove();
    if (!scene) return open();
    const focused = /** @type {HTMLInputElement | null} */ (scene.querySelector(`:is(${CONTROLS}):focus`));
    const twin = focused && twinOf(focused);
    // The page keeps its length, and so its scroll, while the new stage is still empty.
    root.style.minHeight = `${root.scrollHeight}px`;
    scene.remove();
    open();
    await drawn();
    root.removeAttribute("style");
    freeFloorOnResize();
    twin?.()?.focus({ preventScroll: true });
    for (const deed of deeds) {
      deed();
      await drawn();
    }
  }

  return { show, handOver };
})();
