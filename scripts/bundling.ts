import { nodeResolve } from "@rollup/plugin-node-resolve";
import { minify } from "@swc/core";
import { type InputOptions, type Plugin, rollup } from "rollup";
import swc from "unplugin-swc";

export type Platform = "node" | "browser";

/** Apart from the entries, only this module of the project has an effect when it is imported. */
const PLATFORM_INSTALLER = /platform[\\/]node[\\/]install\.ts$/;

/** Rollup's options for this project's TypeScript. Libraries are bundled, so a page needs no import map. */
export function createInputOptions(platform: Platform, ...plugins: Plugin[]): InputOptions {
  return {
    external: /^node:/,
    // Lets an import through a directory's index.ts bundle only the modules that it uses.
    treeshake: { moduleSideEffects: (id) => !/\.tsx?$/.test(id) || PLATFORM_INSTALLER.test(id) },
    plugins: [
      ...plugins,
      swc.rollup({
        include: /\.tsx?$/,
        sourceMaps: false,
        jsc: {
          target: "esnext",
          experimental: { keepImportAttributes: true },
          transform: { useDefineForClassFields: true, verbatimModuleSyntax: true, react: { runtime: "automatic" } },
        },
      }),
      nodeResolve({
        browser: platform === "browser",
        exportConditions: [platform],
        extensions: [".js", ".ts", ".tsx"],
      }),
    ],
    onwarn(warning) {
      throw new Error(warning.message);
    },
  };
}

/**
 * Returns `input` and its imports as one minified script, to embed as a string. With `globalName`, the script runs on
 * either platform and assigns its exports to that variable.
 */
export async function bundleScript(
  input: string,
  target: Platform | { globalName: string },
  ...plugins: Plugin[]
): Promise<string> {
  const [platform, name] = typeof target === "string" ? [target] : (["browser", target.globalName] as const);
  const bundle = await rollup({ input, ...createInputOptions(platform, ...plugins) });
  const format = platform === "node" ? "cjs" : "iife";
  const { output } = await bundle.generate({ format, name, inlineDynamicImports: true });
  const compress = { global_defs: { "process.env.NODE_ENV": "production" } };
  return (await minify(output[0].code, { compress, mangle: true, format: { inlineScript: true } })).code;
}
