import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { tooNewMembers } from "./scripts/too-new-members.js";

const TOO_NEW = "One of the browsers in .browserslistrc lacks this.";
const TOO_NEW_SYNTAX = [
  "StaticBlock",
  "Literal[regex.pattern=/\\(\\?<[=!]/]", // This is a lookbehind.
  `CallExpression[callee.property.name="assign"] > * > Property[key.name=/^(${tooNewMembers.join("|")})$/]`,
].map((selector) => ({ selector, message: TOO_NEW }));
const TOP_LEVEL_AWAIT = {
  selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
  message: "WebKit runs a module's second importer without waiting for its top-level await.",
};

export default [
  { ignores: [".venv/", "data/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["static/**/*.js", "templates/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...tooNewMembers.map((property) => ({ property, message: TOO_NEW }))],
      "no-restricted-syntax": ["error", ...TOO_NEW_SYNTAX, TOP_LEVEL_AWAIT],
    },
  },
  {
    // A page's own script may await, because nothing imports it.
    files: ["static/**/*-page.js"],
    rules: { "no-restricted-syntax": ["error", ...TOO_NEW_SYNTAX] },
  },
];
