// Descriptors for an actor's attributes: voice type, race, sex, class, flags and level.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import {
  type Actor,
  type ActorFieldName,
  ActorFlag,
  type ActorSet,
  type Column,
  createConstantColumn,
  createExactRange,
  createUnknownBoolean,
  FALSE,
  FALSE_BY_DEFAULT,
  fromBoolean,
  isExact,
  type Race,
  SCALED_LEVEL,
  TRUE,
  TRUE_BY_DEFAULT,
  type ValueRange,
} from "../game-data/index.js";
import { createQuery, getFunction, PLAYER, type Ref } from "../../bindings/conditions/index.js";
import { findScriptedRange, getFormListRanges, type ListingRanges } from "./scripted.js";
import type { FunctionContext } from "./context.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { BOOLEAN, LEVELS } from "./domains.js";
import {
  createPlayerSynonym,
  inferExclusive,
  inferExclusiveOrListed,
  inferFromRace,
  orderSymmetricQuery,
} from "./implications.js";

export const NOT_LOADED = createUnknownBoolean();
export const MISSING_RACE = createUnknownBoolean("its race is in a missing master");
const MAY_BE_LIST = createUnknownBoolean("the parameter is in a missing master, and may be a list of voice types");
const SCRIPTED_FLAG = createUnknownBoolean("scripts can set and clear the flag");
const SCRIPTED_RACE = createUnknownBoolean("no actor starts with the race, and a script may assign it");
const CONSTANT_RANGES: ListingRanges = { listed: TRUE, unlisted: FALSE };
const INITIAL_RANGES: ListingRanges = { listed: TRUE_BY_DEFAULT, unlisted: FALSE_BY_DEFAULT };
const SCALES_WITH_PLAYER = { ...LEVELS, reason: "its level scales with the player's" };

/** Returns a `describe` function that reports the field's value, and the template if the value is inherited. */
function describeField(
  name: ActorFieldName,
  noun: string,
  format?: (value: number) => string,
): FunctionDescriptor["describe"] {
  return (actor, _, gameData) => {
    const { values, complete } = gameData.getPossibleValues(actor, name);
    if (!complete) return undefined;
    const labels = values.slice(0, 3).map(format ?? ((value) => gameData.forms.getLabel(value)));
    const choices =
      labels.join(" or ") + (values.length > labels.length ? ` or ${values.length - labels.length} more` : "");
    const source = gameData.isInherited(actor, name)
      ? `, from the template ${gameData.forms.getLabel(actor.template)}`
      : "";
    return `its ${noun} is ${choices}${source}`;
  };
}

function createEqualityDescriptor(
  name: ActorFieldName,
  noun: string,
  getRanges: (parameter: LoadOrderFormId, context: FunctionContext) => ListingRanges = () => CONSTANT_RANGES,
  format?: (value: number) => string,
): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    isExclusive: true,
    isSpeakerAttribute: true,
    computeColumn({ parameter1 }, context) {
      const index = context.actorSet.getFieldIndex(name);
      const { listed, unlisted } = getRanges(parameter1 as LoadOrderFormId, context);
      const groups = index.findGroups(parameter1 as LoadOrderFormId);
      const getRange = (value: number): ValueRange => (value === parameter1 ? listed : unlisted);
      return {
        defaultRange: unlisted,
        cases: index.addCases(index.createUnknownCases(NOT_LOADED), groups, unlisted, getRange),
      };
    },
    describe: describeField(name, noun, format),
  };
}

function createRaceDescriptor(predicate: (race: Race) => boolean): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    isSpeakerAttribute: true,
    isStaticTrait: true,
    implications: [inferFromRace(predicate)],
    computeColumn: (_, { gameData, actorSet }) =>
      actorSet.getFieldIndex("race").buildColumn(FALSE, NOT_LOADED, (id) => {
        const race = gameData.races.get(id);
        return race ? fromBoolean(predicate(race)) : MISSING_RACE;
      }),
    describe: describeField("race", "race"),
  };
}

function computeFlagColumn(flag: ActorFlag, set: ValueRange, unset: ValueRange, actorSet: ActorSet): Column {
  return actorSet.getFieldIndex("flags").buildColumn(unset, NOT_LOADED, (flags) => (flags & flag ? set : unset));
}

/** A script needs no property to set or clear such a flag, so the record decides only in a new game. */
export function computeInitialFlagColumn(
  flag: ActorFlag,
  unset: ValueRange,
  { actorSet, newGame }: FunctionContext,
): Column {
  return newGame ? computeFlagColumn(flag, TRUE_BY_DEFAULT, unset, actorSet) : createConstantColumn(SCRIPTED_FLAG);
}

/** A race that no actor starts with and that a script references is a transformation, such as the werewolf's. */
function getRaceRanges(race: LoadOrderFormId, context: FunctionContext): ListingRanges {
  const { gameData, newGame } = context;
  const isTransformation =
    !newGame &&
    gameData.races.get(race)?.isPlayable === false &&
    gameData.getFieldIndex("race").findGroups(race).length === 0 &&
    gameData.runtimeChanges.isScripted(race);
  return isTransformation ? { listed: TRUE_BY_DEFAULT, unlisted: SCRIPTED_RACE } : INITIAL_RANGES;
}

function getCrimeFactionRanges(faction: LoadOrderFormId, context: FunctionContext): ListingRanges {
  const scripted = findScriptedRange(faction, context);
  return scripted ? { listed: scripted, unlisted: scripted } : INITIAL_RANGES;
}

function computeVoiceColumn(parameter: LoadOrderFormId, context: FunctionContext): Column {
  const { gameData, actorSet } = context;
  const { forms, speakerTable } = gameData;
  const index = actorSet.getFieldIndex("voice");
  const entries = forms.getListEntries(parameter);
  const voiceTypes = new Set(entries ?? [parameter]);
  const mayBeList = forms.isInMissingMaster(parameter) && !gameData.isUsedByAnyActor(parameter);

  const { listed: match, unlisted: defaultRange } = entries
    ? getFormListRanges(parameter, entries, context)
    : { listed: TRUE, unlisted: mayBeList ? FALSE_BY_DEFAULT : FALSE };
  const getRange = (voice: LoadOrderFormId): ValueRange =>
    voiceTypes.has(voice)
      ? match
      : mayBeList && voice && forms.canReference(parameter, voice)
        ? MAY_BE_LIST
        : defaultRange;

  const cases = index.createUnknownCases(NOT_LOADED);
  const groups = mayBeList ? index.groups : [...new Set([...voiceTypes].flatMap((voice) => index.findGroups(voice)))];
  index.addCases(cases, groups, defaultRange, getRange);
  cases.push({ selector: speakerTable.voices, range: defaultRange });
  if (mayBeList) cases.push({ selector: speakerTable.missingVoices, range: MAY_BE_LIST });
  for (const voice of voiceTypes) {
    if (gameData.forms.hasType(voice, "VTYP") || forms.isInMissingMaster(voice)) {
      cases.push({ selector: gameData.getVoiceSpeakerIndex(voice), range: match });
    }
  }
  return { defaultRange, cases };
}

/** Describes a function that compares the field `name` of two actors, by the function `testName` that tests it. */
function createSameFieldDescriptor(name: "race" | "sex", testName: string, other?: Ref): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    normalize: other ? undefined : orderSymmetricQuery,
    findEquivalentQuery({ parameter1, runOn }, context) {
      const [test, otherRef] = [getFunction(testName), other ?? (parameter1 as Ref)];
      const { kind, speakerIndex } = context.resolveSubject(otherRef);
      if (kind === "speaker") return undefined;
      const actor = context.gameData.actors.all[speakerIndex] as Actor | undefined;
      const candidates =
        name === "sex"
          ? [0, 1]
          : [
              ...context.listStatedArguments(test),
              ...(actor ? context.gameData.getPossibleValues(actor, name).values : []),
            ];
      const value = candidates.find(
        (candidate) => context.getRange(createQuery(test, candidate, 0, otherRef)).low === 1,
      );
      return value === undefined ? undefined : createQuery(test, value, 0, runOn);
    },
  };
}

export const ATTRIBUTE_FUNCTIONS: DescriptorTable = {
  GetIsVoiceType: {
    domain: BOOLEAN,
    isExclusive: true,
    identifiesSpeaker: true,
    isImmutable: true,
    isStaticTrait: true,
    voiceSelectivity: 2,
    implications: [inferExclusiveOrListed("GetIsVoiceType")],
    computeColumn: ({ parameter1 }, context) => computeVoiceColumn(parameter1 as LoadOrderFormId, context),
    describe: describeField("voice", "voice type"),
  },
  GetIsRace: {
    ...createEqualityDescriptor("race", "race", getRaceRanges),
    isStaticTrait: true,
    implications: [inferExclusive("GetIsRace")],
  },
  GetIsSex: {
    ...createEqualityDescriptor("sex", "sex", undefined, (sex) => ["male", "female"][sex] ?? "none"),
    isStaticTrait: true,
    implications: [
      {
        from: "GetIsSex",
        infer: (fact, { parameter1 }) =>
          isExact(fact) ? (fact.query.parameter1 === parameter1) === (fact.low === 1) : undefined,
      },
    ],
  },
  GetIsClass: {
    ...createEqualityDescriptor("class", "class"),
    isStaticTrait: true,
    implications: [inferExclusive("GetIsClass")],
  },
  SameRace: createSameFieldDescriptor("race", "GetIsRace"),
  SameSex: createSameFieldDescriptor("sex", "GetIsSex"),
  SameRaceAsPC: createSameFieldDescriptor("race", "GetIsRace", PLAYER),
  SameSexAsPC: createSameFieldDescriptor("sex", "GetIsSex", PLAYER),
  GetPCIsRace: createPlayerSynonym("GetIsRace"),
  GetPCIsSex: createPlayerSynonym("GetIsSex"),
  GetPCIsClass: createPlayerSynonym("GetIsClass"),
  GetIsCrimeFaction: {
    ...createEqualityDescriptor("crimeFaction", "crime faction", getCrimeFactionRanges),
    implications: [inferExclusive("GetIsCrimeFaction")],
    unverified: "GetIsCrimeFaction tests the actor's crime faction.",
  },
  GetIsPlayableRace: createRaceDescriptor((race) => race.isPlayable),
  IsChild: createRaceDescriptor((race) => race.isChild),
  IsUnique: {
    domain: BOOLEAN,
    computeColumn: (_, { actorSet }) => computeFlagColumn(ActorFlag.Unique, TRUE, FALSE, actorSet),
    unverified: "IsUnique tests the actor's Unique flag.",
  },
  GetIsGhost: {
    domain: BOOLEAN,
    computeColumn: (_, context) => computeInitialFlagColumn(ActorFlag.Ghost, FALSE_BY_DEFAULT, context),
    unverified: "GetIsGhost starts from the actor's Ghost flag.",
  },
  GetLevel: {
    domain: LEVELS,
    computeColumn: (_, { actorSet }) =>
      actorSet
        .getFieldIndex("level")
        .buildColumn(LEVELS, LEVELS, (level) =>
          level === SCALED_LEVEL ? SCALES_WITH_PLAYER : createExactRange(level, "default"),
        ),
  },
};
