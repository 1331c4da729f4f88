import js from "@eslint/js"
import globals from "globals"
import ts from "typescript"

const {config} = ts.readConfigFile("tsconfig.json", ts.sys.readFile)

export default [
  {ignores: [".*/", ...config.exclude]},
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": ["error", {destructuring: "all"}]},
  },
]
