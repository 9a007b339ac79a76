// The FormIDs in some fields of many records. A script property can hold a form at any of several paths, and listing
// the FormIDs of the whole field is simpler and faster than reading a column for each path.

import { signatureOf } from "../../schema/language/index.js";
import { joinBytes, joinOffsets, toWords } from "../columns/index.js";
import { createDecodeWork, createLinkRequest, getSchema } from "../decode/index.js";
import { runBatchesSync } from "../plugin/index.js";
import type { RecordType } from "../records/index.js";
import type { PluginRows } from "./loaded-plugin.js";

export interface FieldLinks {
  /** Load-order IDs, without null links. */
  readonly ids: Uint32Array;
  /** The FormIDs of record `i` of the selection are `ids` from `offsets[i]` to `offsets[i + 1]`. */
  readonly offsets: Uint32Array;
}

export type FieldLinkReader = (selection: PluginRows) => FieldLinks;

/**
 * Returns a function that reads the FormIDs in the top-level `fields` of records of `types`. The fields must have no
 * link that depends on the type of another record, as an item's owner requirement does.
 */
export function createFieldLinkReader(types: readonly RecordType[], fields: readonly string[]): FieldLinkReader {
  const schema = getSchema();
  const schemaTypes = types.map((type) => schema.getType(signatureOf(type)));
  const request = createLinkRequest(schema.selectFields(schemaTypes, new Set(fields)));
  return ({ plugin, index, rows }) => {
    const jobs = runBatchesSync(request, [createDecodeWork(plugin.file, rows, index)]);
    const result = jobs.map(({ output: [output] }) => ({ output, sources: [] }));
    const fileFormIds = toWords(joinBytes(result.map(({ output }) => output.data)));
    return { ids: plugin.fixUpAll(fileFormIds), offsets: joinOffsets(result) };
  };
}
