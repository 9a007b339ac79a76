import { FULL_OBJECT_MASK, LAST_HARD_CODED, PREFIX_SHIFT } from "../../assembly/formid/layout.js";
import type { PluginFile } from "../plugin/index.js";

/** Identifies a record in any load order, by object ID and owning plugin, as in "000801:Small.esl". */
export type FormKey = string;

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));

export function formatFormKey(objectId: number, plugin: string): FormKey {
  return `${HEX_BYTES[(objectId >>> 16) & 0xff]}${HEX_BYTES[(objectId >>> 8) & 0xff]}${HEX_BYTES[objectId & 0xff]}:${plugin}`;
}

/** Returns undefined if `text` is not a form key. Accepts any letter case, fewer than six digits, and spaces. */
export function parseFormKey(text: string): { objectId: number; plugin: string } | undefined {
  const match = /^([0-9a-f]{1,6})\s*:\s*(\S.*)$/i.exec(text.trim());
  return match ? { objectId: parseInt(match[1], 16), plugin: match[2] } : undefined;
}

/** The plugin name in the form key of a hard-coded FormID. The records for such IDs, if any, are in this file. */
export const ENGINE_OWNER = "Skyrim.esm";

/** Returns the form key of a FormID stored in this file. A prefix past the last master means the file itself. */
export function getFormKey({ name, header }: PluginFile, fileFormId: number): FormKey {
  return formatFormKey(
    fileFormId,
    fileFormId <= LAST_HARD_CODED ? ENGINE_OWNER : (header.masters[fileFormId >>> PREFIX_SHIFT] ?? name),
  );
}

/** Clamps the prefix of `fileFormId` to `masterCount`. Real files also use higher prefixes for their own records. */
export function normalizeFormId(fileFormId: number, masterCount: number): number {
  if (fileFormId >>> PREFIX_SHIFT <= masterCount) return fileFormId;
  return ((masterCount << PREFIX_SHIFT) | (fileFormId & FULL_OBJECT_MASK)) >>> 0;
}

/** Applies `normalizeFormId` to each of `fileFormIds`, and returns the same array. */
export function normalizeInPlace(fileFormIds: Uint32Array, masterCount: number): Uint32Array {
  for (let index = 0; index < fileFormIds.length; index++) {
    if (fileFormIds[index] >>> PREFIX_SHIFT > masterCount)
      fileFormIds[index] = normalizeFormId(fileFormIds[index], masterCount);
  }
  return fileFormIds;
}
