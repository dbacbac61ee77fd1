import js from "@eslint/js";
import globals from "globals";

// Patterns start at the repository's root, where `make lint` runs.
export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // These are joined into one function scope, in windows and in workers.
    // Each names what it takes in a "global" comment, and what it gives in an "exported" one.
    files: ["checks/internal/browser/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, ...globals.worker } },
    // In that scope a name may shadow a built-in one.
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  {
    files: ["kit/**/*.{js,mjs}"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["npm/*.{cjs,mjs}"],
    languageOptions: { globals: globals.node },
  },
];
