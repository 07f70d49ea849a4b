// Loads the parts that index.html lists, each after those before it, and links them as crates/xtask/src/split cut them.
/* exported groupsimParts */
const groupsimParts = (() => {
  /** Each is a module of wasm, then any style sheets and scripts. */
  const parts = Array.from(document.querySelectorAll("meta[name=part]"), (meta) => ({
    files: meta.getAttribute("content")?.split(" ") ?? [],
    /** @type {Promise<void> | undefined} */
    loading: undefined,
    /** @type {import("./globals.d.ts").PartState} */
    state: "absent",
  }));
  /** @type {WebAssembly.Exports} */
  let first;

  /**
   * @param {string} url
   * @param {boolean} isRetry The cache may hold the very answer that failed.
   */
  async function download(url, isRetry) {
    const response = await fetch(url, isRetry ? { cache: "reload" } : {});
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    // Streaming needs a MIME type that not every host sends.
    return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
  }

  /** @param {string} url */
  function attach(url) {
    const element = /\.css$|^data:text\/css/.test(url)
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
      : Object.assign(document.createElement("script"), { src: url });
    return new Promise((onload, reject) => {
      document.head.append(Object.assign(element, { onload, onerror: () => reject(new Error(`${url} did not load`)) }));
    });
  }

  /** @param {WebAssembly.Module} module */
  async function link(module) {
    const table = /** @type {WebAssembly.Table} */ (first.slots);
    const slots = new Proxy({}, { get: (_, slot) => table.get(Number(slot)) });
    await WebAssembly.instantiate(module, { first, slots });
  }

  /**
   * @param {number} index
   * @param {boolean} isRetry
   */
  async function install(index, isRetry) {
    const [wasm, ...others] = parts[index].files;
    const [module] = await Promise.all([download(wasm, isRetry), index > 0 && load(index - 1), ...others.map(attach)]);
    if (index > 0) await link(module);
    else first = await wasm_bindgen({ module_or_path: module });
  }

  /**
   * @param {number} index
   * @returns {Promise<void>}
   */
  function load(index) {
    const part = parts[index];
    /** @param {import("./globals.d.ts").PartState} state */
    const become = (state) => {
      part.state = state;
      // Never from within a call that the wasm made.
      queueMicrotask(() => dispatchEvent(new Event("groupsim-parts")));
    };
    if (!part.loading) {
      part.loading = install(index, part.state === "failed").then(
        () => become("here"),
        (error) => {
          part.loading = undefined;
          become("failed");
          throw error;
        },
      );
      become("loading");
    }
    return part.loading;
  }

  return {
    load,
    /** @param {number} index */
    state: (index) => parts[index].state,
    /**
     * Its failure shows in its state.
     * @param {number} index
     */
    request: (index) => void load(index).catch(() => {}),
  };
})();
