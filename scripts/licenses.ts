import { readFileSync } from "node:fs";
import type { Plugin } from "rollup";
import license from "rollup-plugin-license";

/** For packages that are published without their licence's text. */
const LICENSE_ELSEWHERE: Readonly<Record<string, string>> = {
  "@assemblyscript/loader": "node_modules/assemblyscript/LICENSE",
};

/** The licences that have to ship with some bundles: the project's own, and those of the libraries in them. */
export class Licenses {
  readonly #texts = new Map([["tes5", `tes5\n\n${readFileSync("LICENSE", "utf8")}`]]);

  collector(): Plugin {
    return license({
      thirdParty: {
        output: (dependencies) => {
          for (const { name, version, licenseText } of dependencies) {
            const text =
              licenseText ?? readFileSync(LICENSE_ELSEWHERE[name!] ?? `node_modules/${name}/LICENSE`, "utf8");
            this.#texts.set(name!, `${name} ${version}\n\n${text}`);
          }
        },
      },
    }) as Plugin;
  }

  toString(): string {
    return Array.from(this.#texts.values(), (text) => text.trim()).join(`\n\n${"─".repeat(72)}\n\n`);
  }
}
