// Lays out the decoder's builders for column types.

import { CTDA_BYTES } from "../../assembly/conditions/ctda-layout.js";
import { BuilderField, BuilderKind } from "../../assembly/decode/output-layout.js";
import type { ColumnType } from "./column-type.js";

/** By `Storage`. */
export const NUMBER_ARRAYS = [Uint8Array, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array, Float32Array];

const BUILDERS: Readonly<Record<ColumnType["kind"], readonly [kind: BuilderKind, width: number]>> = {
  field: [BuilderKind.Field, 0],
  number: [BuilderKind.ConvertedNumber, 8],
  boolean: [BuilderKind.Boolean, 1],
  enum: [BuilderKind.Enum, 8],
  flags: [BuilderKind.Flags, 4],
  link: [BuilderKind.Link, 4],
  guardedLink: [BuilderKind.GuardedLink, 8],
  text: [BuilderKind.Text, 4],
  list: [BuilderKind.List, 4],
  struct: [BuilderKind.Struct, 0],
  union: [BuilderKind.Union, 1],
  conditionBytes: [BuilderKind.ConditionBytes, CTDA_BYTES],
};

export interface BuilderPlan {
  readonly builders: Uint32Array;
  readonly variants: Uint32Array;
  /** The index of each type's builder. */
  readonly indices: ReadonlyMap<ColumnType, number>;
}

function listChildren(type: ColumnType): readonly ColumnType[] {
  if (type.kind === "field") return [type.type];
  if (type.kind === "list") return [type.item];
  if (type.kind === "conditionBytes") return [type.texts, type.textWords];
  if (type.kind === "struct") return type.fields.map(([, field]) => field);
  return type.kind === "union" ? type.variants.map((variant) => variant.type) : [];
}

export function planBuilders(types: readonly ColumnType[]): BuilderPlan {
  const words: number[] = [];
  const variants: number[] = [];
  const indices = new Map<ColumnType, number>();

  function addBuilder(type: ColumnType): void {
    const first = words.length;
    const setField = (field: BuilderField, value: number): number => (words[first + field / 4] = value);
    indices.set(type, indices.size);
    words.push(...new Uint32Array(BuilderField.End / 4));
    const [kind, width] =
      type.kind === "number" && type.storage !== undefined
        ? [BuilderKind.Number, NUMBER_ARRAYS[type.storage].BYTES_PER_ELEMENT]
        : BUILDERS[type.kind];
    setField(BuilderField.Kind, kind);
    setField(BuilderField.Width, width);
    if (type.kind === "field") setField(BuilderField.Operand, type.nameAddress);
    if (type.kind === "union") {
      setField(BuilderField.Operand, variants.length * 4);
      variants.push(...type.variants.flatMap(({ nodes }, index) => nodes.flatMap((node) => [node, index])), 0, 0);
    }
    listChildren(type).forEach(addBuilder);
    setField(BuilderField.TreeBytes, (words.length - first) * 4);
  }

  types.forEach(addBuilder);
  return { builders: Uint32Array.from(words), variants: Uint32Array.from(variants), indices };
}
