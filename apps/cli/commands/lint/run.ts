import { lintDialogue, openDialogue } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { ExitCode } from "../../exit-code.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { printJson } from "../../terminal/output.js";
import { printAnnotations } from "./print-annotations.js";
import { printFindings } from "./print-findings.js";

export interface LintOptions extends SourceOptions {
  readonly ignore?: string[];
  readonly all?: boolean;
  readonly format: "text" | "json" | "github";
}

export async function runLint(source: string, options: LintOptions): Promise<void> {
  const order = await openSource(source, options);
  const findings = await lintDialogue(await openDialogue(order), { ignore: options.ignore });
  const scope = order.subject?.name ?? formatCount(order.plugins.filter(({ missing }) => !missing).length, "plugin");
  if (options.format === "json") printJson(findings);
  else if (options.format === "github") printAnnotations(findings, order);
  else printFindings(findings, `the dialogue of ${scope}`, options.all === true);
  if (findings.some(({ severity }) => severity === "error")) process.exitCode = ExitCode.ErrorsFound;
}
