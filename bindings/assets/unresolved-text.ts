import type { StringTableKind } from "../../schema/language/index.js";
import { formatFormId } from "../io/index.js";

/** The value of a localized field whose string table is missing or does not contain `id`. */
export class UnresolvedText {
  constructor(
    readonly table: StringTableKind,
    readonly id: number,
  ) {}

  toString(): string {
    return `<unresolved string ${formatFormId(this.id)}>`;
  }

  toJSON(): { unresolved: number; table: StringTableKind } {
    return { unresolved: this.id, table: this.table };
  }
}

/** Player-visible text. `String(text)` always returns a displayable string. */
export type Text = string | UnresolvedText;
