import { describeProblem } from "../../../bindings/io/index.js";
import { findDamagedPlugins } from "../../voices/index.js";
import type { Rule } from "../rule.js";

export const pluginDamaged: Rule = {
  code: "plugin-damaged",
  severity: "error",
  summary: "Part or all of a plugin cannot be read, and so cannot be checked",
  checksFiles: true,
  check: ({ order, subject }) =>
    findDamagedPlugins(order, subject).map(({ plugin, problem }) => ({
      plugin,
      message: describeProblem({ ...problem, file: plugin }),
      fix: `Restore the plugin from an undamaged copy. To list all problems, run: tes5 scan --deep "${plugin}"`,
    })),
};
