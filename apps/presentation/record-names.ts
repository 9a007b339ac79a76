import type { AnyRecord, FormKey, LoadOrder } from "tes5";

/** The parts that identify a record to the user. A record that is not loaded has only `key`. */
export interface RecordName {
  readonly key: FormKey;
  readonly type?: string;
  readonly editorId?: string;
  /** The result of `getDisplayText`. */
  readonly text?: string;
}

const MAX_QUOTE_LENGTH = 60;

/** Returns the responses of a line, the prompt of a topic, the base of a placed reference, or else the in-game name. */
export function getDisplayText(record: AnyRecord): string | undefined {
  if (record.type === "INFO")
    return (record.sharedInfo?.target ?? record).responses.map(({ text }) => text).join(" ") || undefined;
  if (record.type === "REFR" || record.type === "ACHR") return record.base ? `places ${record.base}` : undefined;
  // Most records have no FULL subrecord, and this check avoids decoding them.
  if (!record.subrecord("FULL")) return undefined;
  const text = record.type === "DIAL" ? record.prompt : "name" in record ? record.name : undefined;
  return text?.toString();
}

export function getRecordName(record: AnyRecord): RecordName {
  return { key: record.key, type: record.type, editorId: record.editorId || undefined, text: getDisplayText(record) };
}

export function getRecordNameByKey(order: LoadOrder, key: FormKey): RecordName {
  const record = order.get(key);
  return record ? getRecordName(record) : { key };
}

/**
 * Returns a one-line label: the editor ID or, since most lines and placed references have none, the display text or the
 * type's title, followed by the parent's editor ID.
 */
export function formatRecordLabel(order: LoadOrder, record: AnyRecord): string {
  if (record.editorId) return record.editorId;
  // Uses the parent's winner, because the version in the record's own plugin may be partial and lack the editor ID.
  const parentEditorId = order.get(record.parent)?.editorId;
  const suffix = parentEditorId ? ` in ${parentEditorId}` : "";
  const text = getDisplayText(record);
  if (!text) return record.title + suffix;
  return (record.type === "REFR" || record.type === "ACHR" ? text : formatQuote(text)) + suffix;
}

function formatQuote(text: string): string {
  return `"${text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH).trimEnd()}…` : text}"`;
}
