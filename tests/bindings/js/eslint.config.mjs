// For all the project's JavaScript. Its paths start at the top of the checkout.
import js from "@eslint/js";
import globals from "globals";

const PACKAGE = "src/bindings/js/lib/**";
const BROWSER = "docs/examples/browser/**";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [PACKAGE, BROWSER], languageOptions: { globals: globals.nodeBuiltin } },
  { files: [PACKAGE], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: [BROWSER], languageOptions: { globals: globals.browser } },
];
