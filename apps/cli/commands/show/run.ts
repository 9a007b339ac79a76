import { type AnyRecord, formatFormId, type LoadOrder, Tes5Error } from "tes5";
import { formatCount, formatRecordLabel } from "../../../presentation/index.js";
import { findRecord } from "../../input/find-record.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { toRecordJson } from "../../output/record-json.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable } from "../../terminal/layout.js";
import { printJson, printLine, printLines } from "../../terminal/output.js";
import { formatRecordFields } from "./format-fields.js";
import { buildOverrideRows } from "./overrides.js";

export interface ShowOptions extends SourceOptions {
  readonly from?: string;
  readonly json?: boolean;
}

/** Only these types have children. Others skip `order.children`, whose first call indexes a whole plugin. */
const PARENT_TYPES = ["DIAL", "CELL", "WRLD"];

export async function runShow(source: string, recordArgument: string, options: ShowOptions): Promise<void> {
  const order = await openSource(source, options, { isOnDemand: true });
  const winner = await findRecord(order, recordArgument);
  const record = options.from === undefined ? winner : getPluginVersion(order, winner, options.from);
  if (options.json) return printJson(toRecordJson(order, record));

  printLine(`${record.title} (${escapeText(record.type)}) ${colors.bold(escapeText(record.editorId ?? ""))}`.trimEnd());
  const rows = [...buildHeaderRows(order, record), ...buildOverrideRows(order, winner, record)];
  for (const line of formatTable(rows)) printLine(`  ${line}`);
  printLine();
  printLines(formatRecordFields(record));
}

/** Returns the version of `winner` in the plugin `pluginName`, and throws if that plugin has none. */
function getPluginVersion(order: LoadOrder, winner: AnyRecord, pluginName: string): AnyRecord {
  const versions = order.versions(winner);
  const version = versions.findLast(({ plugin }) => plugin === order.plugin(pluginName));
  if (version) return version;
  const pluginNames = versions.map(({ plugin }) => plugin.name).join(", ");
  throw new Tes5Error("unknown-record", `${pluginName} has no version of ${winner.key}. It is in ${pluginNames}.`);
}

function buildHeaderRows(order: LoadOrder, record: AnyRecord): string[][] {
  const formId = order.formIdOf(record);
  const { parent, key, recordFlags, undecoded } = record;
  const childCount = PARENT_TYPES.includes(record.type) ? order.children(record).length : 0;
  const attributes = {
    Key: key,
    FormID: formId === null ? "depends on a missing master" : formatFormId(formId),
    Flags: recordFlags.join(", "),
    Parent: parent ? `${formatRecordLabel(order, order.get(parent) ?? parent)} [${parent.key}]` : "",
    Children: childCount > 0 ? formatCount(childCount, record.type === "DIAL" ? "line" : "record") : "",
    Damaged: record.problem?.message,
    Undecoded: undecoded.join(", "),
  };
  return Object.entries(attributes).flatMap(([name, text]) => (text ? [[name, escapeText(text)]] : []));
}
