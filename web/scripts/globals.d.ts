export type PartState = "absent" | "loading" | "here" | "failed";

/** What web/release/scene.js drew one picture of the opening scene for. */
export interface Room {
  isTouch: boolean;
  width: number;
  /** Absent where the page scrolls, and the picture is as tall as it likes. */
  height?: number;
}

declare global {
  /** The loader that wasm-bindgen writes, with the page's exports. */
  const wasm_bindgen: {
    (options: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
    prepare(done: (value?: unknown) => void): void;
    open(): void;
  };
}
