import { formatCount, formatRecordLabel } from "../../../presentation/index.js";
import { findRecord, parseFormArgument } from "../../input/find-record.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { isSameVersion } from "../../output/record-versions.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable } from "../../terminal/layout.js";
import { printJson, printLine, printLines } from "../../terminal/output.js";

export interface RefsOptions extends SourceOptions {
  readonly json?: boolean;
}

export async function runRefs(source: string, recordArgument: string, options: RefsOptions): Promise<void> {
  const order = await openSource(source, options);
  // The target of a key or a FormID need not be loaded: it can be the player, in a missing master, or removed.
  const targetId = parseFormArgument(order, recordArgument) || order.idOf(await findRecord(order, recordArgument));
  const referrers = (await order.referencesTo(targetId)).map((record) => ({
    record,
    wins: isSameVersion(record, order.get(record)),
  }));
  if (options.json) {
    return printJson(
      referrers.map(({ record: { key, type, editorId = null, plugin }, wins }) => ({
        key,
        type,
        plugin: plugin.name,
        editorId,
        wins,
      })),
    );
  }

  const rows = referrers.map(({ record, wins }) => [
    colors.cyan(escapeText(record.type)),
    escapeText(record.key),
    escapeText(record.plugin.name) + (wins ? "" : colors.dim(" (overridden)")),
    escapeText(formatRecordLabel(order, record)),
  ]);
  if (rows.length > 0) {
    printLines(formatTable([["Type", "Key", "Plugin", "Record"].map(colors.bold), ...rows]));
    printLine();
  }
  const target = order.get(targetId);
  const targetKey = order.keyOf(targetId);
  const targetLabel = target ? `${formatRecordLabel(order, target)} [${targetKey}]` : targetKey;
  const formCount = new Set(referrers.map(({ record }) => record.key)).size;
  printLine(`${formatCount(formCount, "record refers", "records refer")} to ${escapeText(targetLabel)}.`);
}
