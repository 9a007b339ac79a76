// The decoder's FormID output.

import { BuilderField, BuilderKind } from "../../assembly/decode/output-layout.js";
import { NodeFlag, StepField } from "../../assembly/decode/schema-layout.js";
import { getSchema } from "./compiled-schema.js";
import type { DecodeOutput } from "./decode-task.js";
import { createDecodeRequest, type DecodeRequest } from "./requests.js";

/** The FormIDs in the fields of some records. */
export interface LinkList {
  /** As the files store them, with guarded links (see `GuardWord`) still unresolved. */
  readonly fileFormIds: Uint32Array;
  /** For each record, where its part of `fileFormIds` ends. */
  readonly ends: Uint32Array;
}

let request: DecodeRequest | undefined;

/** Returns a request for the FormIDs of the steps that `selection` decodes. */
export function createLinkRequest(selection: Uint8Array): DecodeRequest {
  const builders = new Uint32Array(BuilderField.End / 4);
  builders[BuilderField.Kind / 4] = BuilderKind.RecordLinks;
  builders[BuilderField.Width / 4] = Uint32Array.BYTES_PER_ELEMENT;
  return createDecodeRequest({ selection, builders, variants: new Uint32Array() });
}

/** Returns the request for all FormIDs of any record. */
export function getLinkRequest(): DecodeRequest {
  const schema = getSchema();
  const hasLinks = (step: number): boolean => schema.hasFlag(schema.getWord(step + StepField.Node), NodeFlag.HasLinks);
  return (request ??= createLinkRequest(schema.select(schema.types.values(), hasLinks)));
}

export function toLinkList([{ data, values }]: DecodeOutput): LinkList {
  return { fileFormIds: new Uint32Array(data.buffer), ends: new Uint32Array(values.buffer) };
}
