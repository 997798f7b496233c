import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository, where `make lint` runs.
export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["web/assets/**", "web/reload.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["**/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
