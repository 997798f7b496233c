import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const FOLDERS = ["shared", "board", "table", "screens"];
/** The oldest that we serve, as docs/rules.md says. */
const BROWSERS = ["chrome 120", "edge 120", "firefox 121", "safari 16.4", "ios_saf 16.4"];
const IN_BROWSERS = ["web/assets/**", "web/reload.js", "wasm/package/*.js", "wasm/site/**/*.js"];

// Paths are from the top of the repository, where `make lint` runs.
export default [
  { ignores: ["target", "dist", "wasm/package/generated"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    ...compat.configs["flat/recommended"],
    files: IN_BROWSERS,
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    settings: { browsers: BROWSERS, lintAllEsApis: true },
  },
  // The plugin does not know these newer static methods.
  {
    files: IN_BROWSERS,
    rules: {
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", property: "any" },
        { object: "URL", property: "canParse" },
        { object: "URL", property: "parse" },
      ],
    },
  },
  // Each folder imports only from those before it.
  ...FOLDERS.slice(0, -1).map((folder, nth) => ({
    files: [`web/assets/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: FOLDERS.slice(nth + 1).map((later) => `../${later}/*`) }] },
  })),
  { files: ["wasm/build/*.js"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["**/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
