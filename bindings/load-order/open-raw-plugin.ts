import { readPluginFile } from "../plugin/index.js";
import { RawPlugin } from "../records/index.js";
import { type FileInput, toByteSource } from "../io/index.js";

export interface OpenRawOptions {
  /** The file name for bytes or a Blob, such as "MyMod.esp". It is part of the form keys of the plugin's records. */
  readonly name?: string;
}

/** Reads a plugin's header and indexes its records. Rejects with a `Tes5Error` if `input` is not a Skyrim plugin. */
export async function openRawPlugin(input: FileInput, { name }: OpenRawOptions = {}): Promise<RawPlugin> {
  return new RawPlugin(await readPluginFile(toByteSource(input, name)));
}
