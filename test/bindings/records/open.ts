import type { RecordOf, RecordType } from "tes5";
import { readPluginFile } from "../../../bindings/plugin/plugin-file.js";
import { TypedPlugin } from "../../../bindings/records/plugin.js";
import type { Resolver } from "../../../bindings/records/record-types.js";
import { createMemorySource } from "../../../bindings/io/memory-source.js";
import { type Item, type Part, buildPlugin, buildRecord } from "../../../scripts/builder/index.js";

/** Opens a plugin without the load order that `openPlugin` creates for it. */
export async function openStandalonePlugin(
  { name, data }: { name: string; data: Uint8Array },
  resolver?: Partial<Resolver>,
) {
  return new TypedPlugin(await readPluginFile(createMemorySource(data, name)), resolver);
}

/** Builds and decodes a record of `type` with `subrecords`, in a plugin that also contains `otherItems`. */
export async function decodeRecord<T extends RecordType>(type: T, subrecords: Part[], otherItems: Item[] = []) {
  const opened = await openStandalonePlugin(
    buildPlugin("Mod.esp", [...otherItems, buildRecord(type, 0xf00, subrecords)]),
  );
  return opened.get(0xf00) as RecordOf<T>;
}

/** Returns `value` as `--json` prints it. */
export const toPlainJson = (value: unknown) => JSON.parse(JSON.stringify(value));
