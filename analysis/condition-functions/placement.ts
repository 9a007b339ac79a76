// Descriptors for the editor data of placed references: initial state, editor location and reference types. An actor has
// the values of all the references that place it. For an actor without references, they are unknown.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { createQuery, getFunction, type Query, type Ref } from "../../bindings/conditions/index.js";
import {
  type Actor,
  type Column,
  createConstantColumn,
  createExactRange,
  createUnknownBoolean,
  FALSE,
  FALSE_BY_DEFAULT,
  fromBoolean,
  fromDefaultBoolean,
  type PossibleValues,
  type StaticGameData,
  UNKNOWN_BOOLEAN,
  type ValueRange,
} from "../game-data/index.js";
import type { FunctionContext, Subject } from "./context.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { BOOLEAN } from "./domains.js";
import { orderSymmetricQuery } from "./implications.js";
import { hasLocationKeyword } from "./position.js";

const NOT_PLACED = createUnknownBoolean("no loaded reference places it");
const CHANGES_AT_RUNTIME = createUnknownBoolean("the value can change during play");

type ReadReference = (reference: LoadOrderFormId, gameData: StaticGameData) => number | undefined;

/** Lifts a reader of one reference to a reader of all the references that place an actor. */
const mapReferences =
  (getValue: ReadReference) =>
  (actor: Actor, gameData: StaticGameData): PossibleValues<number> => {
    const values = new Set(
      gameData.locationIndex.getReferences(actor.id).map((reference) => getValue(reference, gameData)),
    );
    if (values.size === 0 || values.has(undefined)) return undefined;
    return values.size === 1 ? values.values().next().value : ([...values] as number[]);
  };

const readStartsDead: ReadReference = (reference, { locationIndex, order }) => {
  const placed = locationIndex.getPlacedRecord(reference);
  return placed && Number(placed.startsDead && order.typeOf(reference) === "ACHR");
};

/** An enable parent overrides the reference's own Initially Disabled flag. */
const readStartsDisabled: ReadReference = (reference, { locationIndex }) => {
  let isOpposite = false;
  const chain = new Set([reference]);
  for (const current of chain) {
    const placed = locationIndex.getPlacedRecord(current);
    if (!placed) return undefined;
    if (!placed.enableParent) return Number(placed.startsDisabled !== isOpposite);
    isOpposite = isOpposite !== placed.isOppositeOfParent;
    chain.add(placed.enableParent);
  }
  return undefined;
};

function createStartingStateDescriptor(getValue: ReadReference, assumedState: string): FunctionDescriptor {
  const getValues = mapReferences(getValue);
  const speakerRange = createExactRange(0, "default", `the speaker is assumed to be ${assumedState}`);
  return {
    domain: BOOLEAN,
    computeColumn: (_, context) =>
      context.newGame
        ? context.actorSet
            .getCustomIndex(context.gameData, getValues)
            .buildColumn(speakerRange, speakerRange, (value) => fromDefaultBoolean(value === 1))
        : createConstantColumn(speakerRange),
    computeSubjectRange({ kind, reference, speakerIndex }, _, { gameData, newGame }) {
      if (!newGame) return CHANGES_AT_RUNTIME;
      if (speakerIndex === gameData.speakerTable.player) return FALSE_BY_DEFAULT;
      const actor = gameData.actors.all[speakerIndex] as Actor | undefined;
      const value = reference
        ? getValue(reference, gameData)
        : kind === "actor" && actor
          ? getValues(actor, gameData)
          : undefined;
      return typeof value === "number" ? fromDefaultBoolean(value === 1) : UNKNOWN_BOOLEAN;
    },
  };
}

const getEditorLocations = mapReferences((reference, { locationIndex }) => locationIndex.getEditorLocation(reference));
/** References without a location reference type map to 0, so that they form one group. */
const getTypedReferences = mapReferences((reference, { locationIndex }) =>
  locationIndex.getReferenceTypes(reference).length > 0 ? reference : 0,
);

function findEditorLocation(
  { kind, reference, speakerIndex }: Subject,
  gameData: StaticGameData,
): LoadOrderFormId | undefined {
  if (reference) return gameData.locationIndex.getEditorLocation(reference);
  const actor = gameData.actors.all[speakerIndex] as Actor | undefined;
  const locations = kind === "actor" && actor ? getEditorLocations(actor, gameData) : undefined;
  return typeof locations === "number" ? locations : undefined;
}

function evaluateIsInside(
  location: LoadOrderFormId,
  ancestor: LoadOrderFormId,
  { locationIndex }: StaticGameData,
): ValueRange {
  const { locations, complete } = locationIndex.getAncestry(location);
  return locations.includes(ancestor) || complete ? fromBoolean(locations.includes(ancestor)) : UNKNOWN_BOOLEAN;
}

/**
 * Returns the nearest of `location` and its ancestors that has `keyword`: 0 for none, undefined if unknown. A null
 * `keyword` returns `location`.
 */
function findAncestorWithKeyword(
  location: LoadOrderFormId,
  keyword: LoadOrderFormId,
  { locationIndex }: StaticGameData,
): LoadOrderFormId | undefined {
  if (!keyword) return location;
  for (const ancestor of locationIndex.getAncestry(location).locations) {
    const hasKeyword = locationIndex.hasKeyword(ancestor, keyword);
    if (hasKeyword !== false) return hasKeyword && ancestor;
  }
  return 0;
}

/** `createTest` returns the query's test of an editor location, or undefined if the test cannot be determined. */
function createEditorLocationDescriptor(
  createTest: (query: Query, context: FunctionContext) => ((location: LoadOrderFormId) => ValueRange) | undefined,
  unverified: string,
): FunctionDescriptor {
  return {
    domain: BOOLEAN,
    computeColumn(query, context): Column | undefined {
      const test = createTest(query, context);
      return (
        test &&
        context.actorSet.getCustomIndex(context.gameData, getEditorLocations).buildColumn(FALSE, NOT_PLACED, test)
      );
    },
    computeSubjectRange(subject, query, context) {
      const location = findEditorLocation(subject, context.gameData);
      return (location !== undefined && createTest(query, context)?.(location)) || UNKNOWN_BOOLEAN;
    },
    unverified,
  };
}

function getAliasLocation(alias: Query["parameter1"], context: FunctionContext): LoadOrderFormId {
  const { kind, base } = context.resolveSubject(alias as Ref);
  return kind === "location" ? base : 0;
}

const createLocationAliasDescriptor = (name: string): FunctionDescriptor => ({
  domain: BOOLEAN,
  findEquivalentQuery({ parameter1, runOn }, context) {
    const location = getAliasLocation(parameter1, context);
    return location ? createQuery(getFunction(name), location, 0, runOn) : undefined;
  },
});

export const PLACEMENT_FUNCTIONS: DescriptorTable = {
  GetDead: createStartingStateDescriptor(readStartsDead, "alive"),
  GetDisabled: createStartingStateDescriptor(readStartsDisabled, "enabled"),
  HasRefType: {
    domain: BOOLEAN,
    isSpeakerAttribute: true,
    computeColumn({ parameter1 }, { gameData, actorSet }) {
      const locationIndex = gameData.locationIndex;
      const index = actorSet.getCustomIndex(gameData, getTypedReferences, (reference) =>
        locationIndex.getReferenceTypes(reference),
      );
      const getValue = (reference: LoadOrderFormId): ValueRange =>
        fromBoolean(locationIndex.getReferenceTypes(reference).includes(parameter1 as LoadOrderFormId));
      return {
        defaultRange: FALSE,
        cases: index.addCases(
          index.createUnknownCases(NOT_PLACED),
          index.findGroups(parameter1 as LoadOrderFormId),
          FALSE,
          getValue,
        ),
      };
    },
    computeSubjectRange: ({ kind, reference }, { parameter1 }, { gameData: { locationIndex } }) =>
      locationIndex.getPlacedRecord(reference)
        ? fromBoolean(locationIndex.getReferenceTypes(reference).includes(parameter1 as LoadOrderFormId))
        : kind === "actor"
          ? undefined
          : UNKNOWN_BOOLEAN,
    unverified: "HasRefType tests the location reference types that the editor gave the reference.",
  },
  GetIsEditorLocation: createEditorLocationDescriptor(
    ({ parameter1 }, { gameData }) =>
      (location) =>
        evaluateIsInside(location, parameter1 as LoadOrderFormId, gameData),
    "GetIsEditorLocation tests the reference's persistent location, or else its cell's, and their parents.",
  ),
  HasSameEditorLocAsRef: {
    normalize: orderSymmetricQuery,
    ...createEditorLocationDescriptor(({ parameter1, parameter2 }, context) => {
      const { gameData } = context;
      const otherLocation = findEditorLocation(context.resolveSubject(parameter1 as Ref), gameData);
      const otherAncestor =
        otherLocation === undefined
          ? undefined
          : findAncestorWithKeyword(otherLocation, parameter2 as LoadOrderFormId, gameData);
      if (otherAncestor === undefined) return undefined;
      return (location) => {
        const ancestor = findAncestorWithKeyword(location, parameter2 as LoadOrderFormId, gameData);
        return ancestor === undefined ? UNKNOWN_BOOLEAN : fromBoolean(ancestor === otherAncestor && ancestor !== 0);
      };
    }, "A reference's editor location is its persistent location, or else its cell's."),
  },
  HasSameEditorLocAsRefAlias: {
    domain: BOOLEAN,
    findEquivalentQuery: ({ parameter1, parameter2, runOn }) =>
      createQuery(getFunction("HasSameEditorLocAsRef"), parameter1, parameter2, runOn),
  },
  GetIsEditorLocAlias: createLocationAliasDescriptor("GetIsEditorLocation"),
  GetInCurrentLocAlias: createLocationAliasDescriptor("GetInCurrentLoc"),
  LocAliasIsLocation: {
    domain: BOOLEAN,
    implications: [
      {
        from: "LocAliasIsLocation",
        sharesParameter1: true,
        infer: ({ low, query }, { parameter2 }) => (low === 1 ? query.parameter2 === parameter2 : undefined),
      },
    ],
    computeColumn({ parameter1, parameter2 }, context) {
      const location = getAliasLocation(parameter1, context);
      return location ? createConstantColumn(fromDefaultBoolean(location === parameter2)) : undefined;
    },
  },
  LocAliasHasKeyword: {
    domain: BOOLEAN,
    computeColumn({ parameter1, parameter2 }, context) {
      const location = getAliasLocation(parameter1, context);
      const hasKeyword = location
        ? hasLocationKeyword(location, parameter2 as LoadOrderFormId, context.gameData)
        : undefined;
      return hasKeyword === undefined ? undefined : createConstantColumn(fromDefaultBoolean(hasKeyword));
    },
  },
};
