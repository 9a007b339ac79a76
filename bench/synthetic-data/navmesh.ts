// NAVM data: an irregular grid of triangles, whose indices are partly shuffled, as after editing.

import {
  encodeFloat32,
  encodeLink,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  type Part,
} from "../../scripts/builder/index.js";
import type { FormPool } from "./form-pool.js";
import { generateArray } from "../../scripts/builder/random.js";

const VERSION = 12;
const PATHING_CELL = 0xa5e9a03c;
const NO_NEIGHBOR = -1;
const SEARCH_GRID_SIDE = 4;

/** The end of the NVNM header: a worldspace and grid coordinates, or an interior cell. */
export type NavmeshParent = Part;

export function generateNavmeshFields(forms: FormPool, parent: NavmeshParent, columns: number, rows: number): Part {
  const [west, south, floor] = generateArray(3, () => 4096 * Math.round(20 * forms.nextTriangular()));
  const vertexIndices = generatePartialPermutation(forms, (columns + 1) * (rows + 1));
  const triangleIndices = generatePartialPermutation(forms, 2 * columns * rows);

  const vertices = new Float32Array(3 * vertexIndices.length);
  // Many coordinates are snapped to a grid.
  const addJitter = (value: number): number =>
    value + (forms.nextBoolean(0.6) ? 32 * forms.nextInteger(3) : 96 * forms.nextFloat());
  vertexIndices.forEach((storedIndex, index) => {
    vertices[3 * storedIndex] = addJitter(west + 128 * (index % (columns + 1)));
    vertices[3 * storedIndex + 1] = addJitter(south + 128 * Math.floor(index / (columns + 1)));
    vertices[3 * storedIndex + 2] = addJitter(floor);
  });

  const triangles = new Int16Array(8 * triangleIndices.length);
  const pickNeighbor = (index: number): number =>
    forms.nextBoolean(0.25) ? NO_NEIGHBOR : (triangleIndices[index] ?? NO_NEIGHBOR);
  triangleIndices.forEach((storedIndex, index) => {
    const [square, side] = [index >> 1, index & 1 ? 1 : -1];
    const corner = square + Math.floor(square / columns);
    const corners = [corner + 1, corner + columns + 1, side > 0 ? corner + columns + 2 : corner];
    const neighbors = [index - side, index + side, index + side * (2 * columns - 1)];
    triangles.set(
      [...corners.map((vertex) => vertexIndices[vertex]), ...neighbors.map(pickNeighbor), 0x800, 0],
      8 * storedIndex,
    );
  });

  const otherMesh = forms.pickFormId("NAVM");
  const edgeLinks = generateArray(columns + rows, () => [
    encodeUint32(0),
    encodeLink(otherMesh),
    encodeUint16(forms.nextInteger(200)),
  ]);
  const doorLinks = forms.generateList(0.1, () => [
    encodeUint16(0),
    encodeUint32(0xe48b73f3),
    encodeLink(forms.pickFormId("REFR")),
  ]);
  const trianglesPerSquare = triangleIndices.length / SEARCH_GRID_SIDE ** 2;
  const searchGrid = generateArray(SEARCH_GRID_SIDE ** 2, (index) => {
    const members = Uint16Array.from(
      triangleIndices.slice(index * trianglesPerSquare, (index + 1.4) * trianglesPerSquare),
    ).sort();
    return [encodeUint32(members.length), new Uint8Array(members.buffer)];
  });
  return encodeSubrecord(
    "NVNM",
    [encodeUint32(VERSION, PATHING_CELL), parent],
    [encodeUint32(vertexIndices.length), new Uint8Array(vertices.buffer)],
    [encodeUint32(triangleIndices.length), new Uint8Array(triangles.buffer)],
    [encodeUint32(edgeLinks.length), edgeLinks, encodeUint32(doorLinks.length), doorLinks, encodeUint32(0)],
    [
      encodeUint32(SEARCH_GRID_SIDE),
      encodeFloat32(32 * columns, 32 * rows, west, south, floor, west + 128 * columns, south + 128 * rows, floor + 96),
    ],
    searchGrid,
  );
}

function generatePartialPermutation(forms: FormPool, count: number): number[] {
  const indices = generateArray(count, (storedIndex) => storedIndex);
  for (let index = 0; index < count; index++) {
    const other = forms.nextBoolean(0.3) ? forms.nextInteger(count) : index;
    [indices[index], indices[other]] = [indices[other], indices[index]];
  }
  return indices;
}

/** Returns the fields of the NAVI record, which lists every navmesh. */
export function generateNavmeshIndexFields(forms: FormPool, parents: Map<number, NavmeshParent>): Part {
  const encodeList = (links: Part[]): Part => [encodeUint32(links.length), links];
  const generateMeshList = (mean: number): Part =>
    encodeList(forms.generateNonEmptyList(mean, () => encodeLink(forms.pickFormId("NAVM"))));
  const entries = Array.from(parents, ([formId, parent]) =>
    encodeSubrecord(
      "NVMI",
      [
        encodeLink(formId),
        encodeUint32(0),
        encodeFloat32(...generateArray(3, () => 1e5 * forms.nextTriangular())),
        encodeUint32(0),
      ],
      [generateMeshList(4), encodeList([]), encodeList([]), encodeUint8(0)],
      [encodeUint32(PATHING_CELL), parent],
    ),
  );
  return [
    encodeSubrecord("NVER", encodeUint32(VERSION)),
    entries,
    encodeSubrecord("NVPP", encodeList(generateArray(100, () => generateMeshList(60))), encodeList([])),
  ];
}
