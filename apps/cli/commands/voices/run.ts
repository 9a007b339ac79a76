import { auditVoices, openDialogue } from "tes5";
import { ExitCode } from "../../exit-code.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { printJson } from "../../terminal/output.js";
import { printVoiceAudit } from "./print.js";

export interface VoicesOptions extends SourceOptions {
  readonly all?: boolean;
  readonly json?: boolean;
}

const MAX_FILES_PER_SECTION = 10;

export async function runVoices(source: string, options: VoicesOptions): Promise<void> {
  const audit = await auditVoices(await openDialogue(await openSource(source, options)));
  if (options.json) printJson(audit);
  else printVoiceAudit(audit, options.all ? Infinity : MAX_FILES_PER_SECTION);
  const { missing, misnamed, invalid, damagedPlugins } = audit;
  if ([missing, misnamed, invalid, damagedPlugins].some(({ length }) => length > 0))
    process.exitCode = ExitCode.ErrorsFound;
}
