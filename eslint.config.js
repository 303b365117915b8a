import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "data/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // A page's own script may await, because nothing imports it.
    ignores: ["**/*-page.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
          message: "WebKit runs a module's second importer without waiting for its top-level await.",
        },
      ],
    },
  },
];
