// A notation for record layouts with random values, such as "bounds FULL:t (EFID:<MGEF> EFIT:fii)*2 YNAM:<SNDR>?0.4".
//
//   SIG:codes   a subrecord with one value for each letter of CODES, or a zero byte for x; a number repeats a code
//   a word      one of NAMED_LAYOUTS
//   (…)         a group of terms
//   ?p  *n  #n  quantifiers: present with probability p; n times on average and at least once; exactly n times

import {
  encodeAscii,
  encodeConditions,
  encodeFloat32,
  encodeKeywords,
  encodeLink,
  encodeLString,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeVmad,
  encodeZeros,
  encodeZString,
  type Part,
} from "../../scripts/builder/index.js";
import { generateStateConditions, type QuestPlan } from "./conditions.js";
import type { FormPool } from "./form-pool.js";
import { generateArray } from "../../scripts/builder/random.js";
import { generateScript, pickVmadFormat } from "./scripts.js";
import { generatePath, generateSentence, generateName } from "./text.js";

/** The record that is being generated. */
export interface LayoutContext {
  forms: FormPool;
  type: string;
  index: number;
  quests: readonly QuestPlan[];
}

export type Layout = (context: LayoutContext) => Part;

const TERM = /(?:\(([^)]*)\)|(\S{4}):([^\s?*#]*)|(\w+))(?:([?*#])([\d.]+))?/g;
const CODE = /(?:<(\^|\w{4})>|([a-z]))(\d*)/g;

const MAX_PATH_BYTES = 260;
const TIME_STEPS_PER_DAY = 144;

const CODES: Record<string, Layout> = {
  // Small integers, which are valid as counts, flags and enumerations.
  b: ({ forms }) => encodeUint8(forms.nextInteger(2)),
  h: ({ forms }) => encodeUint16(forms.nextInteger(3)),
  i: ({ forms }) => encodeUint32(forms.nextInteger(2)),
  o: () => encodeUint8(1),
  // A time of day in steps of ten minutes.
  c: ({ forms }) => encodeUint8(forms.nextInteger(TIME_STEPS_PER_DAY)),
  // A random byte, a multiple of 0.25, and a float from -1 to 1.
  n: ({ forms }) => encodeUint8(forms.nextSkewedInteger(256)),
  f: ({ forms }) => encodeFloat32(forms.nextSkewedInteger(40) / 4),
  r: ({ forms }) => encodeFloat32(forms.nextTriangular()),
  // Inline text: a name, a path, and a path in a fixed-size field.
  s: ({ forms }) => encodeZString(generateName(forms)),
  p: ({ forms }) => encodeZString(generatePath(forms, "nif")),
  z: ({ forms }) => encodeAscii(generatePath(forms, "nif").padEnd(MAX_PATH_BYTES, "\0")),
  // A model's texture hashes, and its alternate textures.
  m: ({ forms }) => {
    const textures = forms.generateNonEmptyList(5, () =>
      encodeUint32(forms.nextInteger(2 ** 32), 0x736464, forms.nextInteger(2 ** 32)),
    );
    return [encodeUint32(2, textures.length, 0), textures];
  },
  a: ({ forms }) => {
    const textures = forms.generateNonEmptyList(2, (index) => {
      const meshName = generateName(forms);
      const textureSet = encodeLink(forms.pickFormId("TXST"));
      return [encodeUint32(meshName.length), encodeAscii(meshName), textureSet, encodeUint32(index)];
    });
    return [encodeUint32(textures.length), textures];
  },
  // Localized text: a name, a description, and a book's text.
  t: ({ forms }) => encodeLString(`${generateName(forms)} ${generateName(forms)}`),
  d: ({ forms }) => encodeLString(forms.nextBoolean(0.4) ? generateSentence(forms, 14) : "", "DLSTRINGS"),
  l: ({ forms }) =>
    encodeLString(forms.generateNonEmptyList(25, () => generateSentence(forms, 15)).join(" "), "DLSTRINGS"),
};

const pickItem = (forms: FormPool): Part =>
  encodeLink(forms.pickFormId(forms.pick(["ARMO", "WEAP", "MISC", "ALCH", "BOOK", "INGR"])));

const generateConditions = ({ forms, quests }: LayoutContext): ReturnType<typeof generateStateConditions> =>
  generateStateConditions(forms, { ...forms.pick(quests), aliasCount: 0 }, 2.4);

function generateLeveledEntries({ forms }: LayoutContext, pickEntry: () => Part): Part {
  const entries = forms.generateNonEmptyList(7, (level) =>
    encodeSubrecord("LVLO", encodeUint16(1 + level, 0), pickEntry(), encodeUint16(1, 0)),
  );
  return [encodeSubrecord("LLCT", encodeUint8(entries.length)), entries];
}

const NAMED_LAYOUTS: Record<string, Layout> = {
  bounds: ({ forms }) =>
    encodeSubrecord("OBND", encodeUint16(...generateArray(6, (axis) => (axis < 3 ? -1 : 1) * forms.nextInteger(300)))),
  script: ({ forms }) => encodeVmad([generateScript(forms, 3)], undefined, pickVmadFormat(forms)),
  keywords: ({ forms }) => encodeKeywords(forms.generateNonEmptyList(2.5, () => forms.pickFormId("KYWD"))),
  model: compileLayout("MODL:p MODT:m MODS:a?0.1"),
  conditions: (context) => encodeConditions(generateConditions(context)),
  countedConditions: (context) => {
    const list = generateConditions(context);
    return [encodeSubrecord("CITC", encodeUint32(list.length)), encodeConditions(list)];
  },
  items: ({ forms }) => {
    const items = forms.generateNonEmptyList(3, () =>
      encodeSubrecord("CNTO", pickItem(forms), encodeUint32(1 + forms.nextSkewedInteger(5))),
    );
    return [encodeSubrecord("COCT", encodeUint32(items.length)), items];
  },
  leveledItems: (context) => {
    const { forms, index } = context;
    return generateLeveledEntries(context, () =>
      index > 0 && forms.nextBoolean(0.3) ? encodeLink(forms.pickEarlierFormId("LVLI", index)) : pickItem(forms),
    );
  },
  leveledSpells: (context) => generateLeveledEntries(context, () => encodeLink(context.forms.pickFormId("SPEL"))),
  members: ({ forms }) => {
    const type = forms.pick(["VTYP", "NPC_", "KYWD", "LCTN", "ARMO", "PACK", "RACE"]);
    return forms.generateNonEmptyList(8, () => encodeSubrecord("LNAM", encodeLink(forms.pickFormId(type))));
  },
  // The last word is an enumeration of the blur radius and the sky flag. 0x4000 is radius 0.
  depthOfField: ({ forms }) =>
    encodeSubrecord("DNAM", encodeFloat32(forms.nextFloat(), 1000, 5000), encodeUint16(0, 0x4000)),
  // The first ten races are playable, and three in four of the others allow dialogue with the player.
  raceData: ({ index }) =>
    encodeSubrecord(
      "DATA",
      encodeZeros(16),
      encodeFloat32(1, 1, 1, 1),
      encodeUint32(index < 10 ? 0x200001 : index % 4 ? 0x200000 : 0),
      encodeZeros(128),
    ),
  // The inputs of the most common package template: a location, a target and some booleans.
  packageInputs: ({ forms }) => {
    const inputs = [
      [
        encodeSubrecord("ANAM", encodeZString("Location")),
        encodeSubrecord("PLDT", encodeUint32(0), encodeLink(forms.pickFormId("REFR")), encodeUint32(256)),
      ],
      [
        encodeSubrecord("ANAM", encodeZString("SingleRef")),
        encodeSubrecord("PTDA", encodeUint32(0), encodeLink(forms.pickFormId("ACHR")), encodeUint32(0)),
      ],
      ...forms.generateList(7, () => [
        encodeSubrecord("ANAM", encodeZString("Bool")),
        encodeSubrecord("CNAM", encodeUint8(forms.nextInteger(2))),
      ]),
    ];
    const indices = inputs.map((_, index) => encodeSubrecord("UNAM", encodeUint8(index)));
    return [
      encodeSubrecord("PKCU", encodeUint32(inputs.length), encodeLink(forms.ids.PACK[0]), encodeUint32(1)),
      inputs,
      indices,
      encodeSubrecord("XNAM", encodeUint8(inputs.length)),
    ];
  },
};

function concatLayouts(layouts: Layout[]): Layout {
  return (context) => layouts.map((layout) => layout(context));
}

/** `<TYPE>` links to a random record of TYPE, and `<^>` to an earlier record of the type being generated. */
function compileCode([, target, letter, count]: string[]): Layout {
  const repeats = Number(count || 1);
  if (letter === "x") return () => encodeZeros(repeats);
  const linkTo: Layout = ({ forms, type, index }) =>
    encodeLink(target === "^" ? forms.pickEarlierFormId(type, index) : forms.pickFormId(target));
  return concatLayouts(generateArray(repeats, () => (target ? linkTo : CODES[letter])));
}

function compileTerm([, inner, signature, codes, layoutName, quantifier, amount]: string[]): Layout {
  const data = concatLayouts(Array.from(codes?.matchAll(CODE) ?? [], compileCode));
  const single: Layout = signature
    ? (context) => encodeSubrecord(signature, data(context))
    : layoutName
      ? NAMED_LAYOUTS[layoutName]
      : compileLayout(inner);
  if (quantifier === "?") return (context) => context.forms.generateOptional(Number(amount), () => single(context));
  if (quantifier === "*") return (context) => context.forms.generateNonEmptyList(Number(amount), () => single(context));
  return quantifier === "#" ? concatLayouts(generateArray(Number(amount), () => single)) : single;
}

export function compileLayout(notation: string): Layout {
  return concatLayouts(Array.from(notation.matchAll(TERM), compileTerm));
}
