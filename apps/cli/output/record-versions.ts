import type { AnyRecord } from "tes5";

/** Compares the plugin and the row, because each lookup creates a new view and a plugin can contain a form twice. */
export function isSameVersion(left: AnyRecord, right: AnyRecord | undefined): boolean {
  return left.plugin === right?.plugin && left.byteOffset === right.byteOffset;
}
