// tools/lint runs ESLint from the root of the repository, so the patterns start there.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", { code: 100 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["tools/app/viewer/page/**", "tools/city/skin/**"],
    languageOptions: { globals: globals.browser },
  },
  // A test runs in Node.js and hands functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
