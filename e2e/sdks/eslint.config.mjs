import js from "@eslint/js"
import globals from "globals"

const page = ["mux/internal/web/page/*.js"]

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { ignores: page, languageOptions: { globals: globals.nodeBuiltin } },
  { files: page, languageOptions: { globals: globals.browser } },
]
