// NPC indices form three ranges: unique NPCs, generic NPCs without a template, and NPCs with a template.

import {
  deferPart,
  buildLeveledNpc,
  buildNpc,
  buildRelationship,
  buildVoiceType,
  type TemplateCategory,
  type RecordNode,
} from "../../scripts/builder/index.js";
import type { FormPool, Identity } from "./form-pool.js";
import { compileLayout } from "./notation.js";
import { generateScriptOptions } from "./scripts.js";
import { generateName } from "./text.js";

export const UNIQUE_NPC_COUNT = 1100;
const FIRST_TEMPLATED_INDEX = 2200;
const PLAYABLE_RACE_COUNT = 10;
const CRIME_FACTION_COUNT = 9;

const INHERITED_CATEGORIES: TemplateCategory[] = [
  "traits",
  "stats",
  "factions",
  "spells",
  "aiData",
  "packages",
  "baseData",
  "inventory",
  "keywords",
];

const BODY = "DATA: DNAM:n18x18h3x2fx4";
const EQUIPMENT = "ZNAM:<CSTY>?0.7 NAM5:h NAM6:f NAM7:f NAM8:i DOFT:<OTFT>?0.8 DPLT:<FLST>?0.4 FTST:<TXST>?0.4 QNAM:r3";
const STATS_LAYOUT = compileLayout(`${BODY} ${EQUIPMENT}`);
const STATS_AND_FACE_LAYOUT = compileLayout(
  `${BODY} PNAM:<HDPT>*5 HCLF:<CLFM> ${EQUIPMENT} NAM9:r19 NAMA:i4 (TINI:h TINC:n3x TINV:i TIAS:h)*12`,
);

const pickGenericNpc = (forms: FormPool): number =>
  forms.ids.NPC_[UNIQUE_NPC_COUNT + forms.nextInteger(FIRST_TEMPLATED_INDEX - UNIQUE_NPC_COUNT)];

function pickTemplate(forms: FormPool, index: number): number {
  return forms.nextBoolean(0.4)
    ? forms.pickFormId("LVLN")
    : forms.ids.NPC_[UNIQUE_NPC_COUNT + forms.nextInteger(index - UNIQUE_NPC_COUNT)];
}

export function generateNpc(forms: FormPool, identity: Identity, index: number): RecordNode {
  const isUnique = index < UNIQUE_NPC_COUNT;
  const template = index < FIRST_TEMPLATED_INDEX ? undefined : pickTemplate(forms, index);
  const hasFace = isUnique || forms.nextBoolean(0.6);
  const factions = new Set(forms.generateList(isUnique ? 4 : 1.5, () => forms.pickFormId("FACT")));
  return buildNpc(identity.id, {
    ...identity,
    ...generateScriptOptions(forms, 0.08, 2),
    compressed: true,
    name: forms.generateOptional(template ? 0.3 : 1, () => generateName(forms)),
    unique: isUnique,
    female: forms.nextBoolean(0.35),
    level: 1 + forms.nextSkewedInteger(50),
    voice: forms.generateOptional(isUnique ? 1 : 0.7, () => forms.pickFormId("VTYP")),
    race: hasFace ? forms.ids.RACE[forms.nextSkewedInteger(PLAYABLE_RACE_COUNT)] : forms.pickFormId("RACE"),
    class: forms.pickFormId("CLAS"),
    factions: Array.from(factions, (faction) => [faction, forms.nextBoolean(0.05) ? -1 : 0] as const),
    crimeFaction: forms.generateOptional(
      isUnique ? 0.8 : 0.1,
      () => forms.ids.FACT[forms.nextInteger(CRIME_FACTION_COUNT)],
    ),
    keywords: forms.generateList(0.3, () => forms.pickFormId("KYWD")),
    spells: forms.generateList(1, () => forms.pickFormId("SPEL")),
    perks: forms.generateList(1.2, () => forms.pickFormId("PERK")),
    items: forms.generateList(2.5, () => [forms.pickFormId(forms.pick(["LVLI", "WEAP", "MISC"])), 1] as const),
    packages: forms.generateList(isUnique ? 4 : 0.3, () => forms.pickFormId("PACK")),
    template,
    inherits: template ? INHERITED_CATEGORIES.filter(() => forms.nextBoolean(0.75)) : [],
    stats: deferPart(() =>
      (hasFace ? STATS_AND_FACE_LAYOUT : STATS_LAYOUT)({ forms, type: "NPC_", index, quests: [] }),
    ),
  });
}

/** Returns every NPC_, LVLN, VTYP and RELA. */
export function generateActors(forms: FormPool): RecordNode[] {
  const pickUniqueNpc = (): number => forms.ids.NPC_[forms.nextInteger(UNIQUE_NPC_COUNT)];
  return [
    forms.mapIdentities("NPC_", (identity, index) => generateNpc(forms, identity, index)),
    forms.mapIdentities("LVLN", (identity, index) => {
      const pickEntry = (): number =>
        index > 0 && forms.nextBoolean(0.15) ? forms.pickEarlierFormId("LVLN", index) : pickGenericNpc(forms);
      return buildLeveledNpc(identity.id, forms.generateNonEmptyList(7, pickEntry), identity);
    }),
    forms.mapIdentities("VTYP", (identity, index) =>
      buildVoiceType(identity.id, { ...identity, female: index % 3 === 1, allowDefaultDialogue: index < 50 }),
    ),
    forms.mapIdentities("RELA", (identity) => {
      const association = forms.generateOptional(0.6, () => forms.pickFormId("ASTP"));
      return buildRelationship(identity.id, {
        ...identity,
        parent: pickUniqueNpc(),
        child: pickUniqueNpc(),
        rank: 4 - forms.nextSkewedInteger(9),
        association,
      });
    }),
  ].flat();
}
