// Joins what the builders collected in each job into columns, and resolves what depends on the plugin: FormIDs and text.

import { Validity } from "../../assembly/decode/output-layout.js";
import { NodeField } from "../../assembly/decode/schema-layout.js";
import { type BuilderOutput, formatEnumValue, getFlagMasks, getSchema } from "../decode/index.js";
import { assembleText } from "./assemble-text.js";
import { NUMBER_ARRAYS } from "./builders.js";
import type { ColumnType } from "./column-type.js";
import {
  type AnyColumn,
  BooleanColumn,
  ConditionBytesColumn,
  EnumColumn,
  FlagsColumn,
  createLinkColumn,
  ListColumn,
} from "./column.js";
import { NumberColumn, type Presence, StructColumn, UnionColumn } from "./column.js";
import {
  type BuilderResult,
  type ColumnSource,
  joinOffsets,
  joinPresence,
  joinValues,
  listSegments,
  toWords,
} from "./builder-result.js";

/** `getResult` gives what the builder of a type collected. */
export function assembleColumn(type: ColumnType, getResult: (type: ColumnType) => BuilderResult): AnyColumn {
  const assemble = (child: ColumnType): AnyColumn => assembleColumn(child, getResult);
  if (type.kind === "field") return assemble(type.type);
  const result = getResult(type);
  if (type.kind === "text") return assembleText(result);
  const presence = joinPresence(result);
  switch (type.kind) {
    case "number": {
      const NumberArray = type.storage === undefined ? Float64Array : NUMBER_ARRAYS[type.storage];
      return new NumberColumn(presence, new NumberArray(joinValues(result)));
    }
    case "boolean":
      return new BooleanColumn(presence, new Uint8Array(joinValues(result)));
    case "flags":
      return new FlagsColumn(presence, new Uint32Array(joinValues(result)), getFlagMasks(type.node));
    case "enum":
      return assembleEnum(presence, new Uint32Array(joinValues(result)));
    case "link": {
      const values = new Uint32Array(joinValues(result));
      for (const { source, start, end } of listSegments(result)) source.remapInPlace(values.subarray(start, end));
      return createLinkColumn(values);
    }
    case "guardedLink":
      return assembleGuardedLinks(presence, result, type.node);
    case "conditionBytes":
      return assembleConditionBytes(
        presence,
        result,
        getResult(type.texts),
        getResult(type.textWords),
      ) as unknown as AnyColumn;
    case "list":
      return new ListColumn(presence, joinOffsets(result), assemble(type.item), type.isPacked);
    case "struct":
      return new StructColumn(
        presence,
        Object.fromEntries(type.fields.map(([name, field]) => [name, assemble(field)])),
      );
    case "union":
      return createUnion(
        presence,
        new Uint8Array(joinValues(result)),
        type.variants.map((variant) => assemble(variant.type)),
      );
  }
}

/** `pairs` has a node and a stored value for each value. */
function assembleEnum(presence: Presence, pairs: Uint32Array): EnumColumn {
  const values = new Uint32Array(presence.length);
  const indices = new Map<string | number, number>();
  const indicesByNode = new Map<number, Map<number, number>>();
  let indicesByValue = new Map<number, number>();
  for (let index = 0, previousNode = 0; index < values.length; index++) {
    const node = pairs[2 * index];
    const stored = pairs[2 * index + 1] | 0;
    if (node === 0) continue;
    if (node !== previousNode)
      indicesByValue = indicesByNode.getOrInsertComputed((previousNode = node), () => new Map());
    let value = indicesByValue.get(stored);
    if (value === undefined)
      indicesByValue.set(stored, (value = indices.getOrInsert(formatEnumValue(node, stored), indices.size)));
    values[index] = value;
  }
  return new EnumColumn(presence, values, [...indices.keys()]);
}

/** A value that is null in its variant, such as a null link, is null in the union too. */
function createUnion(
  { length, isPresent: hasVariant }: Presence,
  typeIds: Uint8Array,
  variants: AnyColumn[],
): UnionColumn {
  const offsets = new Uint32Array(length);
  const isPresent = new Uint8Array(length);
  const counts = new Uint32Array(variants.length);
  for (let index = 0; index < length; index++) {
    if (hasVariant?.[index] === Validity.Null) continue;
    const variant = variants[typeIds[index]];
    const offset = (offsets[index] = counts[typeIds[index]]++);
    isPresent[index] = Number(variant.isValid(offset) || variant.get(offset) !== null);
  }
  return new UnionColumn({ length, isPresent }, typeIds, offsets, variants, hasVariant);
}

/** A guarded link is a link or a number, by the type of the record that guards it. */
function assembleGuardedLinks(presence: Presence, result: BuilderResult, node: number): UnionColumn {
  const signature = getSchema().getWord(node + NodeField.Mask);
  const pairs = new Uint32Array(joinValues(result));
  const typeIds = new Uint8Array(presence.length);
  const links: number[] = [];
  const numbers: number[] = [];
  for (const { source, start, end } of listSegments(result)) {
    const fileFormIds: number[] = [];
    for (let index = start; index < end; index++) {
      if (presence.isPresent?.[index] === Validity.Null) continue;
      const isLink = source.getSignature(pairs[2 * index + 1]) === signature;
      (isLink ? fileFormIds : numbers).push(pairs[2 * index]);
      typeIds[index] = isLink ? 0 : 1;
    }
    for (const id of source.remapInPlace(Uint32Array.from(fileFormIds))) links.push(id);
  }
  return createUnion(presence, typeIds, [
    createLinkColumn(Uint32Array.from(links)),
    new NumberColumn({ length: numbers.length, isPresent: undefined }, Int32Array.from(numbers)),
  ]);
}

function assembleConditionBytes(
  presence: Presence,
  result: BuilderResult,
  texts: BuilderResult,
  textWords: BuilderResult,
): ConditionBytesColumn {
  let firstWord = 0;
  result.forEach(({ output, sources }, job) => {
    remapConditions(output, sources);
    const jobTextWords = toWords(textWords[job].output.values);
    for (let index = 0; index < jobTextWords.length; index++) jobTextWords[index] += firstWord;
    firstWord += output.values.length / Uint32Array.BYTES_PER_ELEMENT;
  });
  const values = new Uint32Array(joinValues(result));
  return new ConditionBytesColumn(presence, values, assembleText(texts), new Uint32Array(joinValues(textWords)));
}

function remapConditions({ length, values, data, partEnds }: BuilderOutput, sources: readonly ColumnSource[]): void {
  const words = toWords(values);
  const linkIndices = toWords(data);
  const ids = new Uint32Array(linkIndices.length);
  let end = 0;
  sources.forEach((source, part) => {
    const start = end;
    const endWord = (partEnds[part] * words.length) / length;
    for (; linkIndices[end] < endWord; end++) ids[end] = words[linkIndices[end]];
    if (end > start) source.remapInPlace(ids.subarray(start, end));
  });
  for (let index = 0; index < ids.length; index++) words[linkIndices[index]] = ids[index];
}
