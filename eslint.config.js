import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

/** TypeScript's parser rejects a decorator on a function or a constant, so they are blanked, keeping positions. */
const withoutDecorators = {
  preprocess: (text) => [text.replace(/@(inline|lazy|unmanaged|final)\b/g, (name) => " ".repeat(name.length))],
  postprocess: (messages) => messages.flat(),
};

const USE_THE_SCHEMA = "Analysis reads records through views and columns, not by subrecord signature or byte offset.";

export default defineConfig(
  globalIgnores(["dist", "**/generated", "bench/.cache"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  {
    files: ["{assembly,schema,bindings,analysis,entries,apps,bench,scripts}/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    // A record's TypeScript type is inferred from what these return.
    files: ["schema/records/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": "off" },
  },
  {
    // A second reader of a record's bytes would drift from the schema.
    files: ["analysis/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex: "(/signature|bindings/plugin/[^/]+|bindings/decode/[^/]+)\\.js$", message: USE_THE_SCHEMA },
          ],
        },
      ],
      "no-restricted-globals": ["error", { name: "DataView", message: USE_THE_SCHEMA }],
      "no-restricted-syntax": [
        "error",
        ...["MemberExpression > .property", "ObjectPattern > Property > .key"].map((selector) => ({
          selector: `${selector}[name=/^(body|readBody|subrecords?|byteOffset)$/]`,
          message: USE_THE_SCHEMA,
        })),
      ],
    },
  },
  {
    files: ["assembly/**/*.ts"],
    processor: withoutDecorators,
    // In AssemblyScript `==` is the plain comparison, and an integer literal can have 64 bits.
    rules: { eqeqeq: "off", "no-loss-of-precision": "off" },
  },
);
