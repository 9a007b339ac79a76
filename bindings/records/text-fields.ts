import type { StringTableKind } from "../../schema/language/index.js";
import type { Plugin } from "./record-types.js";
import { type Text, UnresolvedText } from "../assets/index.js";

export function resolveLocalizedText({ resolver }: Plugin, table: StringTableKind, id: number): Text {
  return id === 0 ? "" : (resolver.strings?.getTable(table)?.get(id) ?? new UnresolvedText(table, id));
}
