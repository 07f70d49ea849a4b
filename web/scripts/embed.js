// The <kafka-groupsim> element: a frame of the page beside this script, as tall as its content.
/** @import { Announcement, Answer, Command } from "./embed.d.ts" */
(() => {
  const OPTIONS = ["chapter", "quiz", "on-call", "step", "rules", "versus", "at", "panels", "show", "corrections", "theme", "autoplay", "locked", "compact"];
  /** How long a loaded frame may stay silent, in milliseconds, before it is taken for something other than groupsim. */
  const PATIENCE = 30_000;
  const page = new URL("index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  class KafkaGroupsim extends HTMLElement {
    #frame = document.createElement("iframe");
    #isReady = false;
    /** @type {string | undefined} Why no command can be answered. */
    #failure;
    #deadline = 0;
    /** @type {Command[]} */
    #unsent = [];
    /** @type {((answer: Answer) => void)[]} */
    #awaiting = [];
    #nearness = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
      { rootMargin: "600px" },
    );

    constructor() {
      super();
      Object.assign(this.#frame.style, { display: "block", width: "100%", height: "520px", border: "0" });
      this.#frame.allow = "fullscreen";
      this.#frame.addEventListener("load", () => this.#awaitReady());
      this.attachShadow({ mode: "open" }).append(this.#frame);
    }

    connectedCallback() {
      this.style.display ||= "block";
      this.#frame.title = this.getAttribute("label") ?? "Kafka consumer group simulator";
      addEventListener("message", this.#hear);
      this.#nearness.observe(this);
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      this.#nearness.disconnect();
      this.#frame.removeAttribute("src");
      clearTimeout(this.#deadline);
      this.#fail("The embed was removed from the page.");
      this.#failure = undefined;
    }

    #awaitReady() {
      clearTimeout(this.#deadline);
      if (this.#isReady || this.#failure || !this.#frame.hasAttribute("src")) return;
      this.#deadline = setTimeout(() => this.#fail(`No simulator answers at ${this.#frame.src.split("#")[0]}.`), PATIENCE);
    }

    /** @param {string} message */
    #fail(message) {
      this.#isReady = false;
      this.#failure = message;
      this.#unsent = [];
      for (const settle of this.#awaiting.splice(0)) settle({ groupsim: 1, type: "error", message });
    }

    /**
     * @param {Command} command
     * @returns {Promise<Answer>}
     */
    send(command) {
      return new Promise((resolve, reject) => {
        if (this.#failure) throw new Error(this.#failure);
        this.#unsent.push(structuredClone(command));
        this.#awaiting.push((answer) => (answer.type === "error" ? reject(new Error(answer.message)) : resolve(answer)));
        this.#load();
        this.#flush();
      });
    }

    #load() {
      // Until the document is parsed, a scenario written inside may be incomplete.
      if (document.readyState === "loading") {
        return document.addEventListener("DOMContentLoaded", () => this.#load(), { once: true });
      }
      if (this.#frame.hasAttribute("src") || !this.isConnected) return;
      this.#nearness.disconnect();
      const options = OPTIONS.filter((name) => this.hasAttribute(name)).map((name) => [name, this.getAttribute(name) || "true"]);
      options.push(["flow", "true"], ["origin", origin]);
      const scenario = this.textContent?.replace(/^\s*\n/, "") ?? "";
      const indent = /^[ \t]*/.exec(scenario)?.[0] ?? "";
      if (scenario.trim()) options.push(["scenario", scenario.replace(new RegExp(`^${indent}`, "gm"), "")]);
      const source = new URL(this.getAttribute("src") ?? page, document.baseURI);
      source.hash = options.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
      this.#frame.src = source.href;
    }

    #flush() {
      for (const command of this.#isReady ? this.#unsent.splice(0) : []) {
        this.#frame.contentWindow?.postMessage({ groupsim: 1, ...command }, "*");
      }
    }

    /** @param {MessageEvent<Answer | Announcement>} event */
    #hear = ({ source, data }) => {
      if (source !== this.#frame.contentWindow || data?.groupsim !== 1) return;
      if (data.type === "done" || data.type === "facts" || data.type === "error") return this.#awaiting.shift()?.(data);
      if (data.type === "resized") this.#frame.style.height = `${data.height}px`;
      if (data.type === "ready" || data.type === "failed") clearTimeout(this.#deadline);
      if (data.type === "failed") this.#fail(data.message);
      if (data.type === "ready") {
        this.#isReady = true;
        this.#failure = undefined;
      }
      this.#flush();
      this.dispatchEvent(new CustomEvent(`groupsim-${data.type}`, { detail: data, bubbles: true }));
    };
  }

  if (!customElements.get("kafka-groupsim")) customElements.define("kafka-groupsim", KafkaGroupsim);
})();
