// Starts the wasm, and speaks for it when it cannot load or has crashed.
/* global groupsimParts, groupsimScene */
(() => {
  const [FIRST, RUNS, TOOLS] = [0, 1, 2];
  /** Milliseconds that the first frames have to themselves, before the other parts are fetched. */
  const SETTLING = 200;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

  /** @param {string} why */
  function rescue(why) {
    if (!element("rescue").hidden) return;
    document.querySelectorAll("#loading, #too-old, .early, .app").forEach((part) => part.remove());
    element("rescue-why").textContent = why;
    // Once it runs, the page keeps this text current. Before that, only a link can have one.
    const options = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
    element("rescue-text").value ||= options.get("edited") ?? options.get("scenario") ?? "";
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
      rescue("It hit a fault of its own. This is a bug in groupsim, not a mistake of yours.");
    }
  }

  addEventListener("error", (event) => rescueFromCrash(event.error));
  addEventListener("unhandledrejection", (event) => rescueFromCrash(event.reason));
  element("rescue-retry").addEventListener("click", () => location.reload());
  element("rescue-reload").addEventListener("click", () => {
    history.replaceState(null, "");
    location.replace(location.pathname);
  });

  /** Free play, as it first opens. Any other page needs the second part, and must not show this scene. */
  const isPlain = () => !location.hash && !location.search && history.state === null && parent === window;

  /** WebKit runs deferred scripts before the style sheets are in. */
  function styled() {
    const links = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[rel=stylesheet]"));
    /** @param {HTMLLinkElement} link */
    const loaded = (link) => new Promise((resolve) => [link, window].forEach((own) => own.addEventListener("load", resolve)));
    return Promise.all(Array.from(links, (link) => link.sheet ?? loaded(link)));
  }

  async function start() {
    await styled();
    if (getComputedStyle(element("too-old")).display !== "none") return rescue(element("too-old").textContent ?? "");
    if (isPlain()) groupsimScene.show();
    // The address may change while the first part loads.
    await groupsimParts.load(isPlain() ? FIRST : RUNS);
    if (!isPlain()) await groupsimParts.load(RUNS).then(() => new Promise(wasm_bindgen.prepare));
    await groupsimScene.handOver(wasm_bindgen.open);
    setTimeout(() => groupsimParts.request(TOOLS), SETTLING);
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
