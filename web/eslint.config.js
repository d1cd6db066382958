import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ["scripts/**", "test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // Programs' output and linked content must stay text.
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }] },
  },
);
