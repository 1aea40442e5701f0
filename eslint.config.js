import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["server/web/"], languageOptions: { globals: globals.node } },
  { files: ["server/web/**", "tests/browser/**", "tests/bench/page/**"], languageOptions: { globals: globals.browser } },
  ...typescript.config({
    files: ["**/*.ts"],
    extends: typescript.configs.strict,
    rules: { "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }] },
  }),
];
