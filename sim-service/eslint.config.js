import javascript from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  javascript.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, Terminal: "readonly", FitAddon: "readonly", CodeMirror: "readonly" },
    },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "What users type must stay text." })),
      ],
      "no-restricted-imports": ["error", { patterns: ["**/unsafe-*"] }],
    },
  },
];
