import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["scripts/*.js", "example/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.browser, wasm_bindgen: "readonly" } } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
