// Descriptors for factions, keywords, perks and spells. Scripts and aliases change these during play, so an actor's
// record decides only in a new game, or if nothing in the plugins could change it.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { createQuery, createRef, getFunction, PLAYER_BASE } from "../../bindings/conditions/index.js";
import {
  type Actor,
  ActorFlag,
  type Case,
  type Column,
  createConstantColumn,
  createExactRange,
  createRange,
  createUnknownBoolean,
  ESSENTIAL,
  FALSE_BY_DEFAULT,
  fromDefaultBoolean,
  isExact,
  mapColumn,
  markUnverified,
  type StaticGameData,
  TemplateFlag,
  TRUE_BY_DEFAULT,
  type ValueRange,
} from "../game-data/index.js";
import type { FunctionContext } from "./context.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { findScriptedRange, type ListingRanges } from "./scripted.js";
import { BOOLEAN, FACTION_RANKS } from "./domains.js";
import { createLowerBound, createPlayerSynonym, inferFromRace } from "./implications.js";
import { computeInitialFlagColumn, MISSING_RACE, NOT_LOADED } from "./attributes.js";

const ALIAS_MAY_ADD = createUnknownBoolean("an alias adds it to the actor that fills the alias");
const ALIAS_ADDS = createExactRange(1, "default", "the actor fills an alias that adds it");
const UNUSED_BY_ACTORS = createUnknownBoolean("no loaded actor has it, so it is probably added during play");
const LEVELED_SPELLS = createUnknownBoolean("it has a leveled list of spells");

const createUnknownRank = (reason?: string): ValueRange =>
  createRange(FACTION_RANKS.low, FACTION_RANKS.high, "unknown", reason);

const NON_MEMBER = createRange(FACTION_RANKS.low, -1, "default");
const LISTED_NON_MEMBER = createExactRange(-1, "default", "it lists the faction at rank -1, which is not membership");
const LISTED_FOR_SCRIPT = createUnknownRank("it lists the faction at rank -1, which a script may raise");

const RANKS: ValueRange[] = [];

/** The speakers to which an alias adds a form. `defaultRange` is set only if an alias could add it to any speaker. */
interface Grants {
  defaultRange: ValueRange | undefined;
  readonly cases: Case[];
}

function findGrants(form: LoadOrderFormId, context: FunctionContext): Grants {
  const { gameData, newGame } = context;
  const grants: Grants = { defaultRange: undefined, cases: [] };
  const aliases = gameData.quests.getGrantingAliases(form);
  for (let index = 0; index < aliases.length; index++) {
    const alias = aliases[index];
    const running = context.getRange({
      ...createQuery(getFunction("GetQuestRunning"), alias.quest),
      isOwningQuest: true,
    });
    if (running.high === 0) continue;
    const { kind, speakerIndex } = context.resolveSubject(createRef("alias", alias.quest, alias.id));
    const range = running.low === 1 && kind !== "copy" ? ALIAS_ADDS : ALIAS_MAY_ADD;
    if (kind === "speaker") {
      if (range === ALIAS_ADDS) return { defaultRange: ALIAS_ADDS, cases: [] };
      grants.defaultRange = ALIAS_MAY_ADD;
    } else if (speakerIndex !== gameData.speakerTable.any) {
      grants.cases.push({ selector: speakerIndex, range });
    }
    if (!newGame || (speakerIndex === gameData.speakerTable.any && kind !== "nothing"))
      grants.defaultRange = ALIAS_MAY_ADD;
  }
  return grants;
}

/** Returns the ranges for an actor whose record lists `form`, and for one whose record does not. */
function getListingRanges(form: LoadOrderFormId, grants: Grants, context: FunctionContext): ListingRanges {
  const { gameData, newGame } = context;
  const isUnused = !newGame && !gameData.forms.isInMissingMaster(form) && !gameData.isUsedByAnyActor(form);
  const scripted = isUnused ? UNUSED_BY_ACTORS : findScriptedRange(form, context);
  return { listed: scripted ?? TRUE_BY_DEFAULT, unlisted: grants.defaultRange ?? scripted ?? FALSE_BY_DEFAULT };
}

const compareCases = ({ range: left }: Case, { range: right }: Case): number =>
  left.low - right.low || left.high - right.high;

/** An actor has a form if any source adds it, so the highest ranges are sorted last, where they take precedence. */
function createMaximumColumn(defaultRange: ValueRange, cases: Case[]): Column {
  return { defaultRange, cases: cases.filter(({ range }) => range.low >= defaultRange.low).sort(compareCases) };
}

const hasLeveledSpells = (actor: Actor, { fields, forms }: StaticGameData): number =>
  Number(
    fields
      .resolveListSources(actor, "spells")
      .values.some(({ spells }) => spells.some((spell) => forms.hasType(spell, "LVSP"))),
  );

const FROM_RACE = {
  keywords: { field: "raceByKeywords", range: TRUE_BY_DEFAULT },
  spells: { field: "raceBySpells", range: markUnverified("HasSpell counts a race's spells.", TRUE_BY_DEFAULT) },
} as const;

function computeListColumn(
  name: "keywords" | "perks" | "spells",
  form: LoadOrderFormId,
  context: FunctionContext,
): Column {
  const { gameData, actorSet } = context;
  const listIndex = actorSet.getListIndex(name);
  const grants = findGrants(form, context);
  const { listed, unlisted: defaultRange } = getListingRanges(form, grants, context);
  const cases = listIndex.createUnknownCases(NOT_LOADED);
  listIndex.addCases(cases, listIndex.findGroups(form), defaultRange, (source) =>
    source[name].includes(form) ? listed : defaultRange,
  );
  if (name !== "perks") {
    const { field, range } = FROM_RACE[name];
    const races = actorSet.getFieldIndex(field);
    if (races.unknown !== undefined) cases.push({ selector: races.unknown, range: MISSING_RACE });
    races.addCases(cases, races.findGroups(form), defaultRange, (race) =>
      gameData.races.get(race)![name].includes(form) ? range : defaultRange,
    );
  }
  if (name === "spells") {
    const leveled = actorSet.getCustomIndex(gameData, hasLeveledSpells);
    leveled.addCases(cases, leveled.findGroups(1), defaultRange, () => LEVELED_SPELLS);
  }
  return createMaximumColumn(defaultRange, cases.concat(grants.cases));
}

function createListDescriptor(name: "keywords" | "perks" | "spells"): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    computeColumn: ({ parameter1 }, context) => computeListColumn(name, parameter1 as LoadOrderFormId, context),
  };
}

/** Converts a membership range to a rank range. An alias adds a faction at rank 0. */
function toRank({ low, high, reason }: ValueRange): ValueRange {
  return high === 0 ? NON_MEMBER : low === 1 ? createExactRange(0, "default", reason) : createUnknownRank(reason);
}

/** Converts a rank range to a membership range. */
function toMembership({ low, high, reason }: ValueRange): ValueRange {
  if (low < 0 && high >= 0) return createUnknownBoolean(reason);
  return reason ? createExactRange(Number(low >= 0), "default", reason) : fromDefaultBoolean(low >= 0);
}

function computeRankColumn(faction: LoadOrderFormId, context: FunctionContext): Column {
  const { gameData, actorSet, newGame } = context;
  const factionIndex = actorSet.getListIndex("factions");
  const grants = findGrants(faction, context);
  const { listed, unlisted } = getListingRanges(faction, grants, context);
  const defaultRange = toRank(unlisted);
  const scriptedRank = isExact(listed) ? undefined : toRank(listed);
  const readRank = ({ factions, ranks }: Actor): ValueRange => {
    const index = factions.indexOf(faction);
    if (index < 0) return defaultRange;
    if (ranks[index] >= 0) return scriptedRank ?? (RANKS[ranks[index]] ??= createExactRange(ranks[index], "default"));
    return !newGame
      ? LISTED_FOR_SCRIPT
      : defaultRange === NON_MEMBER && ranks[index] === -1
        ? LISTED_NON_MEMBER
        : defaultRange;
  };

  const cases = factionIndex.createUnknownCases(FACTION_RANKS);
  const player = newGame ? gameData.actors.get(PLAYER_BASE) : undefined;
  for (const { selector, range } of grants.cases) cases.push({ selector, range: toRank(range) });
  const column = createMaximumColumn(
    defaultRange,
    factionIndex.addCases(cases, factionIndex.findGroups(faction), defaultRange, readRank),
  );
  if (!player || grants.cases.some(({ selector }) => selector === gameData.speakerTable.player)) return column;
  return {
    defaultRange,
    cases: [...column.cases, { selector: gameData.speakerTable.player, range: readRank(player) }],
  };
}

/**
 * The Creation Kit exports a line for every actor that lists the faction, at any rank. Such an actor can also leave the
 * faction, so its rank is unknown, and it passes a test for either membership or its absence.
 */
function estimateRankColumn(faction: LoadOrderFormId, { gameData, actorSet }: FunctionContext): Column {
  if (gameData.forms.isInMissingMaster(faction) || !gameData.isUsedByAnyActor(faction))
    return createConstantColumn(FACTION_RANKS);
  const index = actorSet.getListIndex("factions");
  const cases = index.createUnknownCases(FACTION_RANKS);
  return {
    defaultRange: NON_MEMBER,
    cases: index.addCases(cases, index.findGroups(faction), NON_MEMBER, () => FACTION_RANKS),
  };
}

function findGuardFaction({ order }: StaticGameData): LoadOrderFormId {
  const objects = [...order.records("DOBJ")].flatMap((record) => record.objects);
  return order.idOf(objects.findLast(({ use }) => use === "GFAC")?.form);
}

const describeFactions: FunctionDescriptor["describe"] = (actor, _, gameData) =>
  gameData.actors.usesOwnData(actor, TemplateFlag.Factions)
    ? undefined
    : `its factions are those of the template ${gameData.forms.getLabel(actor.template)}`;

export const MEMBERSHIP_FUNCTIONS: DescriptorTable = {
  GetFactionRank: {
    domain: FACTION_RANKS,
    isSpeakerAttribute: true,
    voiceSelectivity: 4,
    implications: [
      {
        from: "GetInFaction",
        sharesParameter1: true,
        infer: ({ low, high }) => (low === 1 ? createLowerBound(0) : high === 0 ? NON_MEMBER : undefined),
      },
    ],
    estimateColumn: ({ parameter1 }, context) => estimateRankColumn(parameter1 as LoadOrderFormId, context),
    computeColumn: ({ parameter1 }, context) => computeRankColumn(parameter1 as LoadOrderFormId, context),
    describe: describeFactions,
  },
  GetInFaction: {
    domain: BOOLEAN,
    isSpeakerAttribute: true,
    voiceSelectivity: 4,
    implications: [
      {
        from: "GetFactionRank",
        sharesParameter1: true,
        infer: ({ low, high }) => (low >= 0 || high < 0 ? low >= 0 : undefined),
      },
    ],
    estimateColumn: ({ parameter1 }, context) =>
      mapColumn(estimateRankColumn(parameter1 as LoadOrderFormId, context), toMembership),
    computeColumn: ({ parameter1 }, context) =>
      mapColumn(computeRankColumn(parameter1 as LoadOrderFormId, context), toMembership),
    describe: describeFactions,
  },
  GetPCInFaction: createPlayerSynonym("GetInFaction"),
  HasKeyword: {
    ...createListDescriptor("keywords"),
    isSpeakerAttribute: true,
    implications: [inferFromRace((race, keyword) => race.keywords.includes(keyword) || undefined)],
    computeSubjectRange({ base, speakerIndex }, { parameter1 }, context) {
      const { gameData } = context;
      const record = speakerIndex === gameData.speakerTable.any && base ? gameData.order.get(base) : undefined;
      const keywords = record && "keywords" in record ? record.keywords : [];
      return keywords.some((keyword) => gameData.order.idOf(keyword) === parameter1)
        ? (findScriptedRange(parameter1 as LoadOrderFormId, context) ?? TRUE_BY_DEFAULT)
        : undefined;
    },
  },
  HasPerk: createListDescriptor("perks"),
  HasSpell: createListDescriptor("spells"),
  HasShout: createListDescriptor("spells"),
  IsEssential: {
    domain: BOOLEAN,
    computeColumn(_, context) {
      const grants = findGrants(ESSENTIAL, context);
      const { defaultRange, cases } = computeInitialFlagColumn(
        ActorFlag.Essential,
        grants.defaultRange ?? FALSE_BY_DEFAULT,
        context,
      );
      return createMaximumColumn(defaultRange, cases.concat(grants.cases));
    },
    unverified: "IsEssential starts from the actor's Essential flag.",
  },
  IsGuard: {
    domain: BOOLEAN,
    isSpeakerAttribute: true,
    findEquivalentQuery({ runOn }, { gameData }) {
      const faction = findGuardFaction(gameData);
      return faction ? createQuery(getFunction("GetInFaction"), faction, 0, runOn) : undefined;
    },
    unverified: "IsGuard tests membership in the faction that the default object GFAC names.",
  },
};
