import { type AnyRecord, Link } from "tes5";

/** Every link in a record, as its typed view decodes them. */
export function collectLinks(record: AnyRecord): Link[] {
  const walk = (value: unknown): Link[] =>
    value instanceof Link
      ? [value]
      : typeof value === "object" && value !== null && !ArrayBuffer.isView(value)
        ? Object.values(value).flatMap(walk)
        : [];
  return walk(record.fields);
}
