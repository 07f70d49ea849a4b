// Starts the wasm, and speaks for it when it cannot load or has crashed.
/* global groupsimFiles */
(() => {
  /** @param {string} id */
  const element = (id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

  /** @param {string} why */
  function rescue(why) {
    if (!element("rescue").hidden) return;
    document.querySelectorAll("#loading, #too-old, .app").forEach((part) => part.remove());
    element("rescue-why").textContent = why;
    // Once it runs, the page keeps this text current. Before that, the history or the address may have one.
    const [options, saved] = [location.hash.slice(1), String(history.state ?? "").split("\n")[0]].map(
      (link) => new URLSearchParams(link.replaceAll("+", "%2B")),
    );
    const text = [saved, options].flatMap((link) => ["draft", "edited", "scenario"].map((name) => link.get(name))).find(Boolean);
    element("rescue-text").value ||= text ?? "";
    element("rescue-work").hidden = !element("rescue-text").value;
    element("rescue").hidden = false;
    if (parent !== window) tellHost(why, options.get("origin") ?? new URLSearchParams(location.search).get("origin"));
  }

  /**
   * Says that no answer will come, and refuses each later command, so that no host waits for ever.
   * @param {string} why
   * @param {string | null} origin
   */
  function tellHost(why, origin) {
    /** @param {"failed" | "error"} type */
    const tell = (type) =>
      parent.postMessage({ groupsim: 1, type, message: `The simulator has stopped. ${why}` }, origin && origin !== "null" ? origin : "*");
    /** @param {MessageEvent} event */
    const refuse = (event) => {
      event.stopImmediatePropagation();
      if (event.source === parent && (!origin || origin === event.origin)) tell("error");
    };
    addEventListener("message", refuse, { capture: true });
    tell("failed");
  }

  /** @param {unknown} error */
  function rescueFromCrash(error) {
    if (error instanceof WebAssembly.RuntimeError) {
      rescue("It hit an internal error. This is a bug in groupsim, not your mistake.");
    }
  }

  addEventListener("error", (event) => rescueFromCrash(event.error));
  addEventListener("unhandledrejection", (event) => rescueFromCrash(event.reason));
  element("rescue-retry").addEventListener("click", () => location.reload());
  element("rescue-reload").addEventListener("click", () => {
    // As a new entry of the history, so that Back still leads to the run.
    history.pushState(null, "", location.pathname);
    location.reload();
  });

  /** Free play, as it first opens. For any other run the opening picture would be wrong. */
  const isPlain = () => !location.hash && !location.search && history.state === null && parent === window;

  /** WebKit runs deferred scripts before the style sheets are in. */
  function styled() {
    const links = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[rel=stylesheet]"));
    /** @param {HTMLLinkElement} link */
    const loaded = (link) => new Promise((resolve) => [link, window].forEach((target) => target.addEventListener("load", resolve)));
    return Promise.all(Array.from(links, (link) => link.sheet ?? loaded(link)));
  }

  function showOpeningPicture() {
    // A strict CSP refuses `style` attributes, but not a script's styling.
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#opening [data-style]"))) {
      part.style.cssText = part.dataset.style ?? "";
    }
    element("opening").hidden = false;
  }

  /** So that someone who chose the dark theme gets no white page meanwhile. A sandboxed frame has no storage. */
  function recallTheme() {
    try {
      document.documentElement.className = localStorage.getItem("groupsim.theme") ?? "";
    } catch {
      // The page sets the theme once it runs.
    }
  }

  async function start() {
    if (isPlain()) recallTheme();
    await styled();
    if (getComputedStyle(element("too-old")).display !== "none") return rescue(element("too-old").textContent ?? "");
    if (isPlain()) showOpeningPicture();
    addEventListener("hashchange", () => document.getElementById("opening")?.remove());
    await wasm_bindgen({ module_or_path: await groupsimFiles.wasm("page-wasm") });
    await new Promise(wasm_bindgen.prepare);
    element("loading").remove();
    wasm_bindgen.open();
  }

  start().catch((error) => {
    if (globalThis.WebAssembly) rescueFromCrash(error);
    element("rescue-retry").hidden = !element("rescue").hidden;
    rescue(
      `Its WebAssembly could not load (${error}). ` +
        "From a file on disk or in a sandboxed frame, open groupsim.html instead.",
    );
  });
})();
