import js from "@eslint/js";
import globals from "globals";

const FOLDERS = ["shared", "board", "table", "screens"];

// Paths are from the top of the repository, where `make lint` runs.
export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["web/assets/**", "web/reload.js"], languageOptions: { globals: globals.browser } },
  // Each folder imports only from those before it.
  ...FOLDERS.slice(0, -1).map((folder, nth) => ({
    files: [`web/assets/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: FOLDERS.slice(nth + 1).map((later) => `../${later}/*`) }] },
  })),
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["**/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
