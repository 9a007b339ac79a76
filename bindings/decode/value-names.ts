// The names of enumerated values and flags.

import { EnumFormat, NodeField, Storage } from "../../assembly/decode/schema-layout.js";
import { getSchema } from "./compiled-schema.js";

export type FlagNames<Name extends string = string> = readonly (Name | number)[];

/** Real files use few combinations of a field's flags. A file that uses more gets no more memory for it. */
const MAX_SHARED_COMBINATIONS = 1024;

/** The name of `value`, which may be signed or unsigned, in the `Enum` at `node`; or the number if it has none. */
export function formatEnumValue(node: number, value: number): string | number {
  const schema = getSchema();
  const findName = (key: number): string | undefined => {
    const name = schema.getTable(node + NodeField.Table).get(key >>> 0);
    return name === undefined ? undefined : schema.getName(name);
  };
  switch (schema.getWord(node + NodeField.Operand) as EnumFormat) {
    case EnumFormat.Number:
      return findName(value) ?? (schema.getByte(node + NodeField.Storage) === Storage.U32 ? value >>> 0 : value | 0);
    case EnumFormat.Function:
      return findName(value) ?? `Function${value}`;
    case EnumFormat.EventSelector:
      return `${findName(value & 0xffff) ?? value & 0xffff}:${formatEventMember(value >>> 16)}`;
    case EnumFormat.EventMember:
      return formatEventMember(value);
  }
}

function formatEventMember(letters: number): string {
  return letters === 0 ? "None" : String.fromCharCode(letters & 0xff, letters >>> 8);
}

/** The masks of the `Flags` at `node`, by name. */
export function getFlagMasks(node: number): Record<string, number> {
  const schema = getSchema();
  const entries = [...schema.getTable(node + NodeField.Table)].sort(([first], [second]) => first - second);
  return Object.fromEntries(entries.map(([mask, name]) => [schema.getName(name), mask]));
}

/** Lists the bits that are set, lowest first: by name, or by mask where they have none. Equal values share a list. */
export function createFlagDecoder(masks: Readonly<Record<string, number>>): (stored: number) => FlagNames {
  const namesByMask = new Map(Object.entries(masks).map(([name, mask]) => [mask, name]));
  const sharedLists = new Map<number, FlagNames>();

  function listNames(stored: number): FlagNames {
    const names: (string | number)[] = [];
    for (let bits = stored; bits !== 0; bits &= bits - 1) {
      const mask = (bits & -bits) >>> 0;
      names.push(namesByMask.get(mask) ?? mask);
    }
    if (sharedLists.size < MAX_SHARED_COMBINATIONS) sharedLists.set(stored, names);
    return Object.freeze(names);
  }

  return (stored) => sharedLists.get(stored) ?? listNames(stored);
}
