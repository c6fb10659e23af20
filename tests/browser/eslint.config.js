// Run from the repository's root, since ESLint looks only below its working folder.

import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "What people type must stay text.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...asMarkup] } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
