import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Tes5Error } from "tes5/scan";
import { escapeText } from "../../terminal/escape.js";
import { printDiagnostic, printLine } from "../../terminal/output.js";

export interface ExploreOptions {
  readonly open: boolean;
}

export async function runExplore(options: ExploreOptions): Promise<void> {
  // The URL is relative to this module's bundle in dist/cli/.
  const pagePath = fileURLToPath(new URL("../explorer.html", import.meta.url));
  if (!existsSync(pagePath))
    throw new Tes5Error("page-missing", "The explorer page does not exist. Run `npm run build`.", { file: pagePath });
  printLine(escapeText(pagePath));
  if (!options.open) return;

  // The launcher may run for as long as the browser does, so its exit code is not available.
  printDiagnostic("Opening the page in your browser. If nothing appears, open that file manually.");
  const { default: open } = await import("open");
  await open(pagePath).catch((error: Error) => printDiagnostic(`No browser could be started: ${error.message}`));
}
