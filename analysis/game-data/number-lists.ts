import type { LinkColumn, ListColumn, NumberColumn } from "../../bindings/columns/index.js";

type NumberListColumn = ListColumn<LinkColumn | NumberColumn, unknown>;

export const NO_NUMBERS: readonly number[] = [];

/** Returns the list in `row` as an array, with 0 for a null item. Most lists are empty, and share one array. */
export function readNumberList({ offsets, items: { values } }: NumberListColumn, row: number): readonly number[] {
  if (offsets[row] === offsets[row + 1]) return NO_NUMBERS;
  const list: number[] = [];
  for (let index = offsets[row]; index < offsets[row + 1]; index++) list.push(values[index]);
  return list;
}
