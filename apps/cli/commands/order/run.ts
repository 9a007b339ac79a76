import type { LoadPlan, OrderEntry } from "tes5";
import { formatCount, summarizePlugin } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable, type TableCell } from "../../terminal/layout.js";
import { printJson, printLine, printLines } from "../../terminal/output.js";

export interface OrderOptions extends SourceOptions {
  readonly json?: boolean;
}

function toEntryJson(entry: OrderEntry): object {
  const { name, slot, missing } = entry;
  if (entry.missing) return { name, slot, missing, neededBy: entry.neededBy };
  const { isMaster: master, isLight: light, header, index } = entry;
  return { name, slot, missing, master, light, records: index.count, masters: header.masters };
}

function toTableRow(entry: OrderEntry, plan: LoadPlan): TableCell[] {
  if (entry.missing) {
    const status = plan.plugins[entry.position].notLoadedReason?.replace(/^is /, "") ?? "missing";
    return ["", escapeText(entry.name), "", colors.yellow(escapeText(status))];
  }
  const { recordCount, flags } = summarizePlugin(entry, entry);
  return [entry.slot ?? "?", escapeText(entry.name), recordCount, flags.join(", ")];
}

export async function runOrder(source: string, options: OrderOptions): Promise<void> {
  const { plugins, edition, isRealOrder, plan } = await openSource(source, options);
  if (options.json) return printJson(plugins.map(toEntryJson));

  const heading = ["Slot", "Plugin", "Records", ""].map(colors.bold);
  printLines(formatTable([heading, ...plugins.map((entry) => toTableRow(entry, plan))]));
  const loadedPlugins = plugins.filter((entry) => !entry.missing);
  const lightCount = loadedPlugins.filter(({ isLight }) => isLight).length;
  const fullCount = loadedPlugins.length - lightCount;
  printLine();
  printLine(
    `${formatCount(loadedPlugins.length, "plugin")} loaded by the rules of ${edition}: ${fullCount} full, ${lightCount} light.`,
  );
  if (loadedPlugins.some(({ slot }) => slot === null))
    printLine("? marks a slot that depends on whether a missing master is light.");
  if (!isRealOrder)
    printLine("This order does not come from a list of active plugins, so slots may differ in the game.");
}
