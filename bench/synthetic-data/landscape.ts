// LAND data. The constants are tuned so that it deflates like a landscape record of the Creation Kit: about 2 to 1,
// with a quarter of the bytes as literals and the rest in matches of five or six bytes.

import {
  encodeFloat32,
  encodeLink,
  buildRecord,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  type Part,
  type RecordNode,
} from "../../scripts/builder/index.js";
import { compressFields } from "./compression.js";
import type { FormPool } from "./form-pool.js";
import { generateArray, type Random } from "../../scripts/builder/random.js";

const VERTICES_PER_SIDE = 33;
const VERTEX_COUNT = VERTICES_PER_SIDE * VERTICES_PER_SIDE;
const QUADRANT_VERTEX_COUNT = 17 * 17;
/** The distance between vertices, in the unit of heights. */
const SPACING = 16;

/** Deflate dominates the generation time, so bodies repeat. The period is too long for a cache or branch predictor. */
const DISTINCT_LANDSCAPE_COUNT = 2500;

export function generateLandscapes(forms: FormPool): RecordNode[] {
  const distinct = generateArray(DISTINCT_LANDSCAPE_COUNT, () => compressFields(generateLandscapeFields(forms)));
  return forms.ids.LAND.map((formId, index) => buildRecord("LAND", formId, [], distinct[index % distinct.length]));
}

function generateLandscapeFields(forms: FormPool): Part {
  const heights = generateHeights(forms);
  const unusedWords = generateArray(QUADRANT_VERTEX_COUNT, () =>
    forms.nextBoolean(0.65) ? 0 : forms.nextInteger(0x10000),
  );
  const quadrants = generateArray(4, (quadrant) => [
    encodeSubrecord("BTXT", encodeLink(forms.pickFormId("LTEX")), encodeUint8(quadrant, 0), encodeUint16(-1)),
    generateArray(forms.nextInteger(5) + Number(forms.nextBoolean(0.15)), (layer) => [
      encodeSubrecord("ATXT", encodeLink(forms.pickFormId("LTEX")), encodeUint8(quadrant, 0), encodeUint16(layer)),
      encodeSubrecord("VTXT", generateOpacities(forms, unusedWords)),
    ]),
  ]);
  return [
    encodeSubrecord("DATA", encodeUint32(0x1f)),
    encodeSubrecord("VNML", computeNormals(heights)),
    encodeSubrecord(
      "VHGT",
      encodeFloat32(forms.nextInteger(4000) - 2000),
      computeHeightDeltas(heights),
      encodeUint8(0, 0, 0),
    ),
    forms.generateOptional(0.38, () => encodeSubrecord("VCLR", generateVertexColors(forms))),
    quadrants,
  ];
}

/** Each vertex continues the slope of its neighbors, plus noise. */
function generateHeights(random: Random): Int32Array {
  const roughness = 2 + 7 * random.nextFloat();
  const exact = new Float64Array(VERTEX_COUNT);
  for (let index = 1; index < VERTEX_COUNT; index++) {
    const [hasLeft, hasAbove] = [index % VERTICES_PER_SIDE > 0, index >= VERTICES_PER_SIDE];
    const [left, above] = [
      exact[hasLeft ? index - 1 : index - VERTICES_PER_SIDE],
      exact[hasAbove ? index - VERTICES_PER_SIDE : index - 1],
    ];
    const corner = hasLeft && hasAbove ? exact[index - VERTICES_PER_SIDE - 1] : left;
    exact[index] = 0.8 * (left + above) - 0.6 * corner + roughness * random.nextTriangular();
  }
  return new Int32Array(exact);
}

function computeHeightDeltas(heights: Int32Array): Uint8Array {
  const deltas = new Uint8Array(VERTEX_COUNT);
  for (let index = 1; index < VERTEX_COUNT; index++)
    deltas[index] = heights[index] - heights[index % VERTICES_PER_SIDE > 0 ? index - 1 : index - VERTICES_PER_SIDE];
  return deltas;
}

function computeNormals(heights: Int32Array): Uint8Array {
  const data = new Uint8Array(3 * VERTEX_COUNT);
  for (let index = 0; index < VERTEX_COUNT; index++) {
    const x =
      (heights[index % VERTICES_PER_SIDE > 0 ? index - 1 : index] -
        heights[index % VERTICES_PER_SIDE < VERTICES_PER_SIDE - 1 ? index + 1 : index]) /
      2;
    const y =
      (heights[index >= VERTICES_PER_SIDE ? index - VERTICES_PER_SIDE : index] -
        heights[index < VERTEX_COUNT - VERTICES_PER_SIDE ? index + VERTICES_PER_SIDE : index]) /
      2;
    const scale = 127 / Math.sqrt(x * x + y * y + SPACING * SPACING);
    data[3 * index] = x * scale;
    data[3 * index + 1] = y * scale;
    data[3 * index + 2] = SPACING * scale;
  }
  return data;
}

/** Returns white, with random runs of darker vertices. */
function generateVertexColors(random: Random): Uint8Array {
  const data = new Uint8Array(3 * VERTEX_COUNT).fill(0xff);
  let isPainted = false;
  for (let index = 0; index < data.length; index += 3) {
    if (random.nextBoolean(isPainted ? 0.25 : 0.05)) isPainted = !isPainted;
    if (!isPainted) continue;
    const shade = 0xff - random.nextSkewedInteger(120);
    for (let channel = 0; channel < 3; channel++) data[index + channel] = shade - random.nextSkewedInteger(16);
  }
  return data;
}

/** Returns runs of painted vertices. The Creation Kit reuses one buffer, so `unusedWords` repeat in each layer. */
function generateOpacities(random: Random, unusedWords: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(8 * QUADRANT_VERTEX_COUNT));
  const coverage = 0.03 + 0.67 * random.nextFloat();
  let count = 0;
  let isPainted = true;
  for (let vertex = 0; vertex < QUADRANT_VERTEX_COUNT; vertex++) {
    if (isPainted) {
      view.setUint16(8 * count, vertex, true);
      view.setUint16(8 * count + 2, unusedWords[count], true);
      view.setFloat32(8 * count + 4, random.nextBoolean(0.5) ? 1 : (1 + random.nextSkewedInteger(255)) / 255, true);
      count++;
    }
    if (random.nextBoolean(0.4)) isPainted = random.nextBoolean(coverage);
  }
  return new Uint8Array(view.buffer, 0, 8 * count);
}
