import { type AnyRecord, type FormKey, type LoadOrder, describeProblem, formatFormId } from "tes5";
import {
  buildFieldTree,
  type Field,
  getRecordName,
  getRecordNameByKey,
  type RecordName,
} from "../../presentation/index.js";

/** Each listed record must be read for its name, and a keyword or a cell can have 100,000 related records. */
const MAX_RELATED_RECORDS = 500;
/** The number of elements that the page displays of a typed array. */
const MAX_ARRAY_LENGTH = 48;

export interface RelatedRecords {
  readonly total: number;
  readonly items: readonly (RecordName & { readonly plugin: string })[];
}

export interface LoadedRecord extends RecordName, UnloadedRecord {
  readonly title: string;
  readonly formId: string | undefined;
  readonly plugin: string;
  /** The plugins that have a version of the record, in load order. */
  readonly versions: readonly string[];
  readonly winner: string;
  readonly flags: readonly string[];
  readonly fields: readonly Field<RecordName>[];
  readonly warnings: readonly string[];
  readonly parent: RecordName | undefined;
  readonly children: RelatedRecords;
}

export interface UnloadedRecord {
  readonly key: FormKey;
  /** The plugin that defines the record, if that plugin is missing. */
  readonly missingMaster: string | undefined;
}

export function toRelatedRecords(records: ReturnType<LoadOrder["children"]>): RelatedRecords {
  const items = records
    .slice(0, MAX_RELATED_RECORDS)
    .map((record) => ({ ...getRecordName(record), plugin: record.plugin.name }));
  return { total: records.length, items };
}

function buildFields(order: LoadOrder, record: AnyRecord): Field<RecordName>[] {
  const namesByKey = new Map<FormKey, RecordName>();
  return buildFieldTree(record, {
    resolveLink: ({ key }) => namesByKey.getOrInsertComputed(key, () => getRecordNameByKey(order, key)),
    maxArrayLength: MAX_ARRAY_LENGTH,
  });
}

export function buildRecordPage(
  order: LoadOrder,
  key: FormKey,
  version: string | undefined,
): LoadedRecord | UnloadedRecord {
  const winner = order.get(key);
  const owner = order.ownerOf(winner ?? key);
  const missingMaster = owner?.missing ? owner.name : undefined;
  if (!winner) return { key, missingMaster };
  const versions = order.versions(winner);
  const record = versions.find(({ plugin }) => plugin.name === version) ?? winner;
  const { problem, undecoded, formId, parent } = record;
  return {
    ...getRecordName(record),
    missingMaster,
    title: record.title,
    formId: formId === null ? undefined : formatFormId(formId),
    plugin: record.plugin.name,
    versions: versions.map(({ plugin }) => plugin.name),
    winner: winner.plugin.name,
    flags: record.recordFlags.map(String),
    fields: buildFields(order, record),
    warnings: [
      ...(problem ? [describeProblem(problem)] : []),
      ...(undecoded.length > 0 ? [`These subrecords could not be decoded: ${undecoded.join(", ")}.`] : []),
    ],
    parent: parent && getRecordNameByKey(order, parent.key),
    children: toRelatedRecords(order.children(winner)),
  };
}
