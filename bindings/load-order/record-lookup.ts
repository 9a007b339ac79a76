import type { FormKey, LoadOrderFormId, Slots } from "../formid/index.js";
import type { AnyRecord, RecordOf, RecordType } from "../records/index.js";
import type { OrderEntry } from "./loaded-plugin.js";

/** The members of `LoadOrder` that name resolution and its error messages use. `LoadOrder` documents each. */
export interface RecordLookup {
  readonly plugins: readonly OrderEntry[];
  readonly slots: Slots;
  plugin(name: string): OrderEntry | undefined;
  get(name: LoadOrderFormId | string, ...types: RecordType[]): AnyRecord | undefined;
  findEditorId(editorId: string, types?: readonly string[]): AnyRecord[];
  suggest(editorId: string, types?: readonly string[]): string[];
  records(type: "NPC_"): Iterable<RecordOf<"NPC_">>;
  idOf(name: LoadOrderFormId | string): LoadOrderFormId;
  keyOf(id: LoadOrderFormId): FormKey;
  ownerOf(id: LoadOrderFormId): OrderEntry | undefined;
}
