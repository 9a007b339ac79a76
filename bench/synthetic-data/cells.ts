// Cells and worldspaces, with their children.

import {
  buildCell,
  deferPart,
  encodeLink,
  buildRecord,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  addCellChildren,
  buildWorldspace,
  encodeZeros,
  type Part,
  type RecordNode,
} from "../../scripts/builder/index.js";
import { compressFields } from "./compression.js";
import type { FormPool } from "./form-pool.js";
import { generateLandscapes } from "./landscape.js";
import { LIGHTING } from "./layouts.js";
import { generateNavmeshFields, generateNavmeshIndexFields, type NavmeshParent } from "./navmesh.js";
import { compileLayout } from "./notation.js";
import { generateArray } from "../../scripts/builder/random.js";
import { generateOtherPlacedRecords, generatePlacedObject } from "./references.js";
import { generateName } from "./text.js";

export const INTERIOR_CELL_COUNT = 590;
const INTERIOR_REFERENCE_COUNT = 404_901;
const COMPRESSED_CELL_COUNT = 7505;
const MAIN_WORLD_CELL_COUNT = 11_186;
/** The number of exterior cells without children, chosen so that the group count equals the published one. */
const EMPTY_CELL_COUNT = 505;
const PERSISTENT_EXTERIOR_REFERENCE_COUNT = 15_000;
/** These and the main worldspace, with its offset table, are the 18 records that need XXXX. */
const OVERSIZED_NAVMESH_COUNT = 17;

const INTERIOR_LAYOUT = compileLayout(
  `XCLL:${LIGHTING} LTMP:<LGTM> XCLW:f XOWN:<FACT>?0.3 XCAS:<ASPC> XEZN:<ECZN>?0.5 XCMO:<MUSC> XCIM:<IMGS>`,
);
const EXTERIOR_LAYOUT = compileLayout("LTMP:x4 XCLW:f XCLR:<REGN>4?0.8 XLCN:<LCTN>?0.1 XCWT:<WATR>?0.05");
const WORLDSPACE_LAYOUT = compileLayout(
  "CNAM:<CLMT> NAM2:<WATR> NAM3:<WATR> NAM4:f DNAM:ff ONAM:f4 NAMA:f DATA:b NAM0:ff NAM9:ff ZNAM:<MUSC>",
);

interface CellPlan {
  formId: number;
  navmeshParent: NavmeshParent;
  grid?: [number, number];
  children: RecordNode[];
}

/** Returns every CELL and WRLD with its children, and the NAVI. */
export function generateCells(forms: FormPool): RecordNode[] {
  const { CELL, WRLD } = forms.ids;
  const interiors = generateArray(INTERIOR_CELL_COUNT, (index): CellPlan => ({
    formId: CELL[index],
    navmeshParent: [encodeUint32(0), encodeLink(CELL[index])],
    children: [],
  }));
  const persistentCells = WRLD.map((): RecordNode[] => []);
  const worlds = layoutExteriors(forms, CELL.slice(INTERIOR_CELL_COUNT + WRLD.length));
  const exteriors = worlds.flat().slice(0, -EMPTY_CELL_COUNT);

  generateLandscapes(forms).forEach((land, index) => exteriors[index].children.push(land));
  const navigation = addNavmeshes(forms, interiors, exteriors);
  const context = { forms, type: "CELL", index: 0, quests: [] };
  const exteriorRecords = worlds.flat().map(({ formId, grid }, index) => {
    const isCompressed = index < COMPRESSED_CELL_COUNT - INTERIOR_CELL_COUNT;
    const extra = [(isCompressed || forms.nextBoolean(0.45)) && generateHeightData(forms), EXTERIOR_LAYOUT(context)];
    const node = buildCell(formId, { grid, extra });
    return isCompressed ? { ...node, options: compressFields([node.fields, extra]) } : node;
  });
  addReferences(forms, interiors, exteriors, persistentCells);

  let nextExteriorIndex = 0;
  const buildExteriorCell = ({ children }: CellPlan): RecordNode =>
    addCellChildren(exteriorRecords[nextExteriorIndex++], children);
  return [
    navigation,
    ...interiors.map(({ children }, index) => {
      const identity = forms.getIdentity("CELL", index);
      const options = {
        name: generateName(forms),
        location: forms.pickFormId("LCTN"),
        extra: INTERIOR_LAYOUT(context),
      };
      return buildCell(identity.id, { ...identity, ...options, compressed: true }, children);
    }),
    ...forms.mapIdentities("WRLD", (identity, index) => {
      const persistent = buildCell(CELL[INTERIOR_CELL_COUNT + index], { persistent: true }, persistentCells[index]);
      const extra = [WORLDSPACE_LAYOUT(context), encodeSubrecord("OFST", encodeZeros(8 * worlds[index].length))];
      return buildWorldspace(identity.id, { ...identity, name: generateName(forms), extra }, [
        persistent,
        ...worlds[index].map(buildExteriorCell),
      ]);
    }),
  ];
}

/** Each worldspace is a square around the origin. The first has most of the cells. */
function layoutExteriors(forms: FormPool, formIds: number[]): CellPlan[][] {
  const { WRLD } = forms.ids;
  return WRLD.map((worldId, index) => {
    const cellIds = formIds.splice(
      0,
      index === 0 ? MAIN_WORLD_CELL_COUNT : Math.ceil(formIds.length / (WRLD.length - index)),
    );
    const side = Math.ceil(Math.sqrt(cellIds.length));
    return cellIds.map((formId, index) => {
      const [x, y] = [(index % side) - (side >> 1), Math.floor(index / side) - (side >> 1)];
      return { formId, grid: [x, y], navmeshParent: [encodeLink(worldId), encodeUint16(y, x)], children: [] };
    });
  });
}

function addNavmeshes(forms: FormPool, interiors: CellPlan[], exteriors: CellPlan[]): RecordNode {
  const parents = new Map<number, NavmeshParent>();
  forms.ids.NAVM.forEach((formId, index) => {
    const { navmeshParent, children } =
      index < 2 * INTERIOR_CELL_COUNT ? interiors[index % INTERIOR_CELL_COUNT] : forms.pick(exteriors);
    const side = index < OVERSIZED_NAVMESH_COUNT ? 40 : 2 + forms.nextSkewedInteger(16);
    children.push(
      buildRecord(
        "NAVM",
        formId,
        [],
        compressFields(generateNavmeshFields(forms, navmeshParent, side, side + forms.nextInteger(3))),
      ),
    );
    parents.set(formId, navmeshParent);
  });
  return buildRecord(
    "NAVI",
    forms.ids.NAVI[0],
    deferPart(() => generateNavmeshIndexFields(forms, parents)),
  );
}

function addReferences(
  forms: FormPool,
  interiors: CellPlan[],
  exteriors: CellPlan[],
  persistentCells: RecordNode[][],
): void {
  const fillCells = (cells: RecordNode[][], total: number, isPersistent: (position: number) => boolean): void =>
    forms.split(total, cells.length, 2).forEach((count, index) => {
      for (let position = 0; position < count; position++) {
        cells[index].push(
          generatePlacedObject(forms, forms.takeIdentity("REFR", false).formId, isPersistent(position)),
        );
      }
    });
  const listChildren = (cells: CellPlan[]): RecordNode[][] => cells.map(({ children }) => children);
  fillCells(listChildren(interiors), INTERIOR_REFERENCE_COUNT, (position) => position % 25 === 0);
  fillCells(persistentCells, PERSISTENT_EXTERIOR_REFERENCE_COUNT, () => true);
  fillCells(
    listChildren(exteriors),
    forms.ids.REFR.length - INTERIOR_REFERENCE_COUNT - PERSISTENT_EXTERIOR_REFERENCE_COUNT,
    () => false,
  );
  for (const placed of generateOtherPlacedRecords(forms)) {
    forms.pick(placed.options.persistent || forms.nextBoolean(0.6) ? interiors : exteriors).children.push(placed);
  }
}

/** Returns the occlusion data and the maximum height data of an exterior cell. */
function generateHeightData(forms: FormPool): Part {
  let height = 0;
  const occlusion = Uint8Array.from({ length: 684 }, () => (forms.nextBoolean(0.92) ? 0 : forms.nextInteger(256)));
  const heights = Uint8Array.from({ length: 1024 }, () => (height += Math.round(1.5 * forms.nextTriangular())));
  return [encodeSubrecord("TVDT", occlusion), encodeSubrecord("MHDT", encodeUint32(0), heights)];
}
