import { type AnyRecord, formatFormId, type LoadOrder } from "tes5";

/**
 * Returns the object that `show --json` and `dump` print for one version of a record. `plugin` contains that version.
 */
export function toRecordJson(order: LoadOrder, record: AnyRecord): object {
  const { key, type, editorId, recordFlags, fields, undecoded, problem } = record.toJSON();
  const formId = order.formIdOf(record);
  return {
    key,
    formId: formId === null ? null : formatFormId(formId),
    type,
    editorId,
    plugin: record.plugin.name,
    plugins: order.versions(record).map(({ plugin }) => plugin.name),
    parent: record.parent?.key ?? null,
    recordFlags,
    fields,
    undecoded,
    problem,
  };
}
