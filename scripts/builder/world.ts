// Cells, worldspaces, locations and placed references.

import { encodeKeywords, encodeLinkSubrecord, encodeSubrecord, encodeTextSubrecord } from "./subrecords.js";
import { GROUP, buildGroup, buildRecord, type GroupNode, type RecordNode, type RecordOptions } from "./tree.js";
import { encodeFloat32, encodeLink, encodeUint16, encodeUint32, encodeUint8 } from "./values.js";
import { encodeVmad, type Script } from "./vmad.js";
import type { Link, Text } from "./writer.js";

type Label = number | readonly [number, number];

/** Returns one group for each distinct label of `cells`, in order of first appearance. */
function partitionCells(
  groupType: number,
  cells: readonly RecordNode[],
  getLabel: (cell: RecordNode) => Label,
  buildContents: (members: RecordNode[]) => GroupNode["items"] = (members) => members,
): GroupNode[] {
  const byLabel = new Map<string, RecordNode[]>();
  for (const cell of cells) {
    const label = String(getLabel(cell));
    if (!byLabel.has(label)) byLabel.set(label, []);
    byLabel.get(label)!.push(cell);
  }
  return Array.from(byLabel.values(), (members) => buildGroup(groupType, getLabel(members[0]), buildContents(members)));
}

export function buildInteriorBlocks(cells: readonly RecordNode[], getFormId: (target: Link) => number): GroupNode[] {
  const createDigitLabeler = (unit: number) => (cell: RecordNode) =>
    Math.floor((getFormId(cell.id) & 0xffffff) / unit) % 10;
  return partitionCells(GROUP.interiorBlock, cells, createDigitLabeler(1), (block) =>
    partitionCells(GROUP.interiorSubBlock, block, createDigitLabeler(10)),
  );
}

function buildExteriorBlocks(cells: readonly RecordNode[]): GroupNode[] {
  const createGridLabeler =
    (side: number) =>
    ({ grid }: RecordNode): Label => [Math.floor(grid![0] / side), Math.floor(grid![1] / side)];
  return partitionCells(GROUP.exteriorBlock, cells, createGridLabeler(32), (block) =>
    partitionCells(GROUP.exteriorSubBlock, block, createGridLabeler(8)),
  );
}

/** Returns `cellRecord` with `children` split into a persistent group and a temporary group. */
export function addCellChildren(cellRecord: RecordNode, children: readonly RecordNode[]): RecordNode {
  const { id } = cellRecord;
  const persistent = children.filter((child) => child.options.persistent);
  const temporary = children.filter((child) => !child.options.persistent);
  const groups = [
    buildGroup(GROUP.persistentChildren, id, persistent),
    buildGroup(GROUP.temporaryChildren, id, temporary),
  ].filter(({ items }) => items.length > 0);
  return groups.length > 0 ? { ...cellRecord, children: buildGroup(GROUP.cellChildren, id, groups) } : cellRecord;
}

export interface CellOptions extends RecordOptions {
  name?: Text;
  location?: Link;
  /** X and Y of an exterior cell. A worldspace's persistent cell has `persistent` instead. */
  grid?: readonly [number, number];
}

export function buildCell(id: Link, options: CellOptions = {}, children: readonly RecordNode[] = []): RecordNode {
  const { grid } = options;
  const fields = [
    encodeTextSubrecord("FULL", options.name),
    encodeSubrecord("DATA", encodeUint16(grid || options.persistent ? 0x2 : 0x1)),
    grid && encodeSubrecord("XCLC", encodeUint32(...grid, 0)),
    encodeLinkSubrecord("XLCN", options.location),
  ];
  return addCellChildren({ ...buildRecord("CELL", id, fields, options), grid }, children);
}

export interface WorldOptions extends RecordOptions {
  name?: Text;
  location?: Link;
}

export function buildWorldspace(id: Link, options: WorldOptions = {}, cells: readonly RecordNode[] = []): RecordNode {
  const node = buildRecord(
    "WRLD",
    id,
    [encodeTextSubrecord("FULL", options.name), encodeLinkSubrecord("XLCN", options.location)],
    options,
  );
  if (cells.length === 0) return node;
  const items = [...cells.filter(({ grid }) => !grid), ...buildExteriorBlocks(cells.filter(({ grid }) => grid))];
  return { ...node, children: buildGroup(GROUP.worldChildren, id, items) };
}

export interface LocationOptions extends RecordOptions {
  name?: Text;
  parent?: Link;
  keywords?: readonly Link[];
}

export function buildLocation(id: Link, options: LocationOptions = {}): RecordNode {
  const fields = [
    encodeTextSubrecord("FULL", options.name),
    encodeKeywords(options.keywords),
    encodeLinkSubrecord("PNAM", options.parent),
  ];
  return buildRecord("LCTN", id, fields, options);
}

export interface PlacedOptions extends RecordOptions {
  base: Link;
  scripts?: readonly Script[];
  linkedReferences?: readonly { keyword?: Link; reference: Link }[];
  /** The persist location. */
  location?: Link;
  referenceTypes?: readonly Link[];
  enableParent?: Link;
  position?: readonly [number, number, number];
}

const createPlacedBuilder =
  (type: string) =>
  (id: Link, options: PlacedOptions): RecordNode => {
    const fields = [
      options.scripts && encodeVmad(options.scripts),
      encodeLinkSubrecord("NAME", options.base),
      options.linkedReferences?.map(({ keyword, reference }) =>
        encodeSubrecord("XLKR", encodeLink(keyword), encodeLink(reference)),
      ),
      encodeLinkSubrecord("XLCN", options.location),
      options.referenceTypes && encodeSubrecord("XLRT", options.referenceTypes.map(encodeLink)),
      options.enableParent !== undefined &&
        encodeSubrecord("XESP", encodeLink(options.enableParent), encodeUint8(0, 0, 0, 0)),
      encodeSubrecord("DATA", encodeFloat32(...(options.position ?? [0, 0, 0]), 0, 0, 0)),
    ];
    return buildRecord(type, id, fields, options);
  };

export const buildPlacedActor = createPlacedBuilder("ACHR");
export const buildPlacedObject = createPlacedBuilder("REFR");
