// Descriptors for the functions that test the identity or the type of the run-on.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { FORM_TYPES } from "../../schema/conditions/index.js";
import { isSameRef, PLAYER_BASE, type Ref, type SpeakerSelector } from "../../bindings/conditions/index.js";
import {
  type Actor,
  type Case,
  type Column,
  createConstantColumn,
  createUnknownBoolean,
  FALSE,
  FALSE_BY_DEFAULT,
  fromBoolean,
  isExact,
  mapColumn,
  markDefault,
  type StaticGameData,
  TemplateFlag,
  TRUE,
  TRUE_BY_DEFAULT,
  UNKNOWN_BOOLEAN,
  type ValueRange,
} from "../game-data/index.js";
import type { FunctionContext, Subject } from "./context.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { BOOLEAN } from "./domains.js";
import { inferExclusiveOrListed, inferFromTrueFact } from "./implications.js";
import { getFormListRanges } from "./scripted.js";

const LEVELED = createUnknownBoolean("it is a leveled actor, whose base is the NPC that is selected when it spawns");
const MULTIPLE_INSTANCES = createUnknownBoolean("the actor may have several instances, and only one is that reference");
const MISSING_REFERENCE = createUnknownBoolean("the reference is in a missing master");
const MISSING_LIST = createUnknownBoolean("the list is in a missing master");
const UNKNOWN_ALIAS_FILL = createUnknownBoolean("the plugins do not determine which actor fills the alias");
const FORM_LIST_AS_BASE = createUnknownBoolean("it is not known whether GetIsID searches a form list");

/** The engine's form type name for each record type that a reference can place. */
const PLACED_TYPES: Readonly<Record<string, string>> = {
  ACTI: "Activator",
  ALCH: "Potion",
  AMMO: "Ammo",
  ARMO: "Armor",
  BOOK: "Book",
  CONT: "Container",
  DOOR: "Door",
  FLOR: "Flora",
  FURN: "Furniture",
  IDLM: "IdleMarker",
  INGR: "Ingredient",
  KEYM: "Key",
  LIGH: "Light",
  MISC: "MiscItem",
  MSTT: "MovableStatic",
  NPC_: "Actor",
  SCRL: "Scroll",
  SLGM: "SoulGem",
  SOUN: "SoundMarker",
  STAT: "Static",
  TACT: "TalkingActivator",
  TREE: "Tree",
  WEAP: "Weapon",
};

/** Returns a column that assigns `match` to the speakers whose base form is in `bases`. */
function computeBaseColumn(
  bases: readonly LoadOrderFormId[],
  match: ValueRange,
  defaultRange: ValueRange,
  gameData: StaticGameData,
): Column & { cases: Case[] } {
  const cases: Case[] = [{ selector: gameData.speakerTable.any, range: UNKNOWN_BOOLEAN }];
  const placeholders: SpeakerSelector[] = [];
  for (let index = 0; index < bases.length; index++) {
    const speakerIndex = gameData.findSpeakerIndex(bases[index]);
    if (speakerIndex === undefined) continue;
    cases.push({ selector: speakerIndex, range: match });
    if (speakerIndex !== gameData.speakerTable.player)
      addMatchingPlaceholders(gameData.actors.get(bases[index]), placeholders, gameData);
  }
  for (const selector of bases.length > 1 ? new Set(placeholders) : placeholders)
    cases.push({ selector, range: UNKNOWN_BOOLEAN });
  return { defaultRange, cases };
}

/** Appends to `placeholders` those that may represent `actor`. `actor` is undefined if it is not loaded. */
function addMatchingPlaceholders(
  actor: Actor | undefined,
  placeholders: SpeakerSelector[],
  gameData: StaticGameData,
): void {
  const voice = actor && gameData.getPossibleValues(actor, "voice");
  if (!actor) placeholders.push(gameData.speakerTable.others);
  if (!voice?.complete) placeholders.push(gameData.speakerTable.voices);
  else for (const value of voice.values) if (value) placeholders.push(gameData.getVoiceSpeakerIndex(value));
}

/** Returns 1 if a leveled list selects the base of `actor`, 0 if none does, and undefined if the choices are unknown. */
function getLeveledState(actor: Actor, { actors }: StaticGameData): number | undefined {
  if (actors.usesOwnData(actor, TemplateFlag.Traits)) return 0;
  const { isLeveled, complete } = actors.findFirstSources(actor, TemplateFlag.Traits);
  return !isLeveled ? 0 : complete ? 1 : undefined;
}

function computeIdColumn(base: LoadOrderFormId, { gameData, actorSet }: FunctionContext): Column {
  const entries = gameData.forms.getListEntries(base);
  if (entries) return computeBaseColumn(entries, FORM_LIST_AS_BASE, FALSE_BY_DEFAULT, gameData);
  const actor = gameData.actors.get(base);
  const isLeveled = actor && getLeveledState(actor, gameData) !== 0;
  const column = computeBaseColumn([base], isLeveled ? LEVELED : TRUE, FALSE, gameData);
  const selections = actorSet.getCustomIndex(gameData, getLeveledState);
  if (actor && selections.findGroups(1).length > 0 && gameData.actors.usesOwnData(actor, TemplateFlag.Traits)) {
    for (const inheritor of gameData.actors.findInheritors(actor, TemplateFlag.Traits)) {
      if (getLeveledState(inheritor, gameData) !== 1) continue;
      const isOnlySelection = gameData.actors.findFirstSources(inheritor, TemplateFlag.Traits).values.length === 1;
      column.cases.push({ selector: inheritor.speakerIndex, range: isOnlySelection ? TRUE : LEVELED });
    }
  }
  if (selections.unknown !== undefined && base !== PLAYER_BASE)
    column.cases.unshift({ selector: selections.unknown, range: LEVELED });
  return column;
}

/** Returns a column of whether each speaker is `other`. */
function computeSameReferenceColumn(other: Subject, gameData: StaticGameData): Column {
  const { speakerTable, forms } = gameData;
  const match = other.isDefaultFill ? TRUE_BY_DEFAULT : TRUE;
  const defaultRange = other.isDefaultFill ? FALSE_BY_DEFAULT : FALSE;
  if (other.kind === "speaker") return createConstantColumn(TRUE);
  if (other.kind === "unknown")
    return createConstantColumn(other.name.kind === "alias" ? UNKNOWN_ALIAS_FILL : UNKNOWN_BOOLEAN);
  if (other.kind === "actor") return computeBaseColumn([other.base], match, defaultRange, gameData);
  if (other.kind !== "copy") return createConstantColumn(defaultRange);
  if (other.base && !forms.isInMissingMaster(other.base) && !gameData.forms.hasType(other.base, "LVLN")) {
    return computeBaseColumn([other.base], MULTIPLE_INSTANCES, defaultRange, gameData);
  }
  if (other.base && !other.reference) return createConstantColumn(UNKNOWN_ALIAS_FILL);

  // A reference can place only an actor of its own plugin or an earlier one.
  const earliest = gameData.actors.all[0];
  const referrer = other.base || other.reference;
  const mayBeLoaded =
    !forms.isInMissingMaster(referrer) || (earliest !== undefined && forms.canReference(referrer, earliest.id));
  const cases = [
    { selector: speakerTable.placeholders, range: MISSING_REFERENCE },
    { selector: speakerTable.player, range: defaultRange },
  ];
  return { defaultRange: mayBeLoaded ? MISSING_REFERENCE : defaultRange, cases };
}

/** Returns whether the two subjects are the same reference, or undefined if that requires the speaker column. */
function compareSubjects(subject: Subject, other: Subject): ValueRange | undefined {
  if (other.kind === "speaker") return UNKNOWN_BOOLEAN;
  const range = isSameRef(subject.name, other.name) ? TRUE : subject.reference && other.reference ? FALSE : undefined;
  return range && other.isDefaultFill ? markDefault(range) : range;
}

const negateRange = (range: ValueRange): ValueRange =>
  isExact(range) ? { ...range, low: 1 - range.low, high: 1 - range.low } : range;

const IS_REFERENCE = {
  domain: BOOLEAN,
  identifiesSpeaker: true,
  computeColumn: ({ parameter1 }, context) =>
    computeSameReferenceColumn(context.resolveSubject(parameter1 as Ref), context.gameData),
  computeSubjectRange: (subject, { parameter1 }, context) =>
    compareSubjects(subject, context.resolveSubject(parameter1 as Ref)),
} satisfies FunctionDescriptor;

const isNpc = (actor: Actor): number => Number(actor.isNpc);

function createTypeDescriptor(
  matches: (type: string, parameter: number) => boolean,
  unverified: string,
): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    computeColumn({ parameter1 }, { gameData, actorSet }) {
      const [npc, activator] = [
        fromBoolean(matches("NPC_", parameter1 as number)),
        fromBoolean(matches("TACT", parameter1 as number)),
      ];
      const column = actorSet
        .getCustomIndex(gameData, isNpc)
        .buildColumn(npc, npc === activator ? npc : UNKNOWN_BOOLEAN, (isNpcValue) => (isNpcValue ? npc : activator));
      return { defaultRange: npc, cases: [...column.cases, { selector: gameData.speakerTable.player, range: npc }] };
    },
    computeSubjectRange(subject, { parameter1 }, { gameData }) {
      if (subject.kind === "actor") return undefined;
      const type = gameData.order.typeOf(subject.base) ?? "";
      return type in PLACED_TYPES ? fromBoolean(matches(type, parameter1 as number)) : UNKNOWN_BOOLEAN;
    },
    unverified,
  };
}

export const IDENTITY_FUNCTIONS: DescriptorTable = {
  GetIsID: {
    domain: BOOLEAN,
    isExclusive: true,
    identifiesSpeaker: true,
    isImmutable: true,
    voiceSelectivity: 0,
    implications: [inferExclusiveOrListed("GetIsID")],
    computeColumn: ({ parameter1 }, context) => computeIdColumn(parameter1 as LoadOrderFormId, context),
    computeSubjectRange: ({ base, speakerIndex }, { parameter1 }, { gameData }) =>
      base &&
      speakerIndex === gameData.speakerTable.any &&
      !gameData.forms.hasType(base, "LVLN") &&
      !gameData.forms.hasType(parameter1 as LoadOrderFormId, "FLST")
        ? fromBoolean(base === parameter1)
        : undefined,
    estimateColumn: ({ parameter1 }, { gameData }) =>
      computeBaseColumn([parameter1 as LoadOrderFormId], TRUE, FALSE, gameData),
    describe: (actor, _, { forms }) => `it is ${forms.getLabel(actor.id)}`,
  },
  IsInList: {
    domain: BOOLEAN,
    isSpeakerAttribute: true,
    voiceSelectivity: 3,
    implications: [
      inferFromTrueFact("GetIsID", (base, list, { forms }) => forms.getListEntries(list)?.includes(base) || undefined),
    ],
    computeColumn({ parameter1 }, context) {
      const entries = context.gameData.forms.getListEntries(parameter1 as LoadOrderFormId);
      if (!entries) return createConstantColumn(MISSING_LIST);
      const { listed, unlisted } = getFormListRanges(parameter1 as LoadOrderFormId, entries, context);
      return computeBaseColumn(entries, listed, unlisted, context.gameData);
    },
    estimateColumn({ parameter1 }, { gameData }) {
      const entries = gameData.forms.getListEntries(parameter1 as LoadOrderFormId);
      return entries?.length ? computeBaseColumn(entries, TRUE, FALSE, gameData) : undefined;
    },
    computeSubjectRange({ base }, { parameter1 }, context) {
      const entries = context.gameData.forms.getListEntries(parameter1 as LoadOrderFormId);
      if (!base || !entries) return undefined;
      const { listed, unlisted } = getFormListRanges(parameter1 as LoadOrderFormId, entries, context);
      return entries.includes(base) ? listed : unlisted;
    },
  },
  GetIsAliasRef: {
    ...IS_REFERENCE,
    voiceSelectivity: 1,
    describe(_, { parameter1 }, { quests, forms }) {
      const { id, selector } = parameter1 as Ref;
      const quest = quests.get(id);
      const alias = quest?.aliases.get(selector);
      if (quest && !alias) return `${forms.getLabel(id)} has no alias with the ID ${selector}`;
      const filler = alias && (alias.uniqueActor || alias.form);
      return filler ? `the plugins fill the alias with ${forms.getLabel(filler)}` : undefined;
    },
  },
  GetIsReference: { ...IS_REFERENCE, unverified: "GetIsReference compares placed references." },
  Exists: {
    domain: BOOLEAN,
    computeColumn: (query, context) => mapColumn(IS_REFERENCE.computeColumn(query, context), negateRange),
    computeSubjectRange(subject, query, context) {
      const isSame = IS_REFERENCE.computeSubjectRange(subject, query, context);
      return isSame && negateRange(isSame);
    },
  },
  DoesNotExist: {
    domain: BOOLEAN,
    computeColumn: () => createConstantColumn(FALSE),
    computeSubjectRange: ({ kind }) => (kind === "unknown" ? UNKNOWN_BOOLEAN : fromBoolean(kind === "nothing")),
  },
  IsActor: createTypeDescriptor((type) => type === "NPC_", "IsActor is true only for NPCs."),
  GetIsObjectType: createTypeDescriptor(
    (type, formType) => PLACED_TYPES[type] === (FORM_TYPES as Record<number, string>)[formType],
    "GetIsObjectType tests the type of the base form.",
  ),
};
