// Descriptors for relationships. Those with the player often change during play, so they are known only in a new game.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { PLAYER_BASE, type Ref } from "../../bindings/conditions/index.js";
import {
  type Actor,
  type Case,
  type Column,
  createExactRange,
  createRange,
  FALSE,
  type Relationship,
  type StaticGameData,
  TRUE,
  UNKNOWN_BOOLEAN,
  type ValueRange,
} from "../game-data/index.js";
import { findScriptedRange } from "./scripted.js";
import type { FunctionContext } from "./context.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { BOOLEAN, RELATIONSHIP_RANKS } from "./domains.js";
import { orderSymmetricQuery } from "./implications.js";

const NO_RELATIONSHIP = createExactRange(0, "default", "no relationship record links them");

const hasKnownRelationships = (id: LoadOrderFormId, { runtimeChanges }: StaticGameData): boolean =>
  !runtimeChanges.isVisibleToMissingMaster(id);

const groupByKnownRelationships = ({ id }: Actor, gameData: StaticGameData): number | undefined =>
  hasKnownRelationships(id, gameData) ? 0 : undefined;

/** Selects the placeholders, and the actors whose relationships may be in a missing master. */
const createUnknownCases = ({ gameData, actorSet }: FunctionContext, unknown: ValueRange): Case[] =>
  actorSet.getCustomIndex(gameData, groupByKnownRelationships).createUnknownCases(unknown);

/** Whether a script can pass `other` to SetRelationshipRank. Scripts reach an alias fill through the alias. */
function isRankScripted(other: Ref, context: FunctionContext): boolean {
  if (context.newGame) return false;
  const { base, reference, isDefaultFill } = context.resolveSubject(other);
  return isDefaultFill || [base, reference].some((form) => form !== 0 && findScriptedRange(form, context));
}

/** Returns a column of `getRange` applied to each speaker's relationship with `other`. */
function computePairColumn(
  other: Ref,
  context: FunctionContext,
  defaultRange: ValueRange,
  unknown: ValueRange,
  getRange: (relationship: Relationship) => ValueRange,
): Column | undefined {
  const { gameData, newGame } = context;
  const { base } = context.resolveSubject(other);
  if (!base || (base === PLAYER_BASE && !newGame)) return undefined;
  const cases = gameData.runtimeChanges.isVisibleToMissingMaster(base)
    ? createUnknownCases(context, unknown)
    : [{ selector: gameData.speakerTable.placeholders, range: unknown }];
  for (const relationship of gameData.relationships.get(base) ?? []) {
    const speakerIndex =
      relationship.other !== PLAYER_BASE || newGame ? gameData.findSpeakerIndex(relationship.other) : undefined;
    const range = getRange(relationship);
    if (speakerIndex !== undefined && range !== defaultRange) cases.push({ selector: speakerIndex, range });
  }
  return { defaultRange, cases };
}

/** Returns a column of `getRange` applied to all the relationships of each speaker. */
function computeAggregateColumn(
  context: FunctionContext,
  unknown: ValueRange,
  getRange: (relationships: readonly Relationship[]) => ValueRange,
): Column {
  const { gameData, actorSet } = context;
  const defaultRange = getRange([]);
  const cases = createUnknownCases(context, unknown);
  for (const { id, speakerIndex } of actorSet.members) {
    const relationships = gameData.relationships.get(id);
    const range = relationships ? getRange(relationships) : defaultRange;
    // A missing master may add relationships, which cannot undo a test that already passes.
    if (range !== defaultRange && (range === TRUE || hasKnownRelationships(id, gameData)))
      cases.push({ selector: speakerIndex, range });
  }
  return { defaultRange, cases };
}

function evaluateIsFamily({ association }: Relationship, { forms, order }: StaticGameData): ValueRange {
  if (forms.isInMissingMaster(association)) return UNKNOWN_BOOLEAN;
  return order.get(association, "ASTP")?.associationFlags.includes("family") ? TRUE : FALSE;
}

const orRanges = (ranges: readonly ValueRange[]): ValueRange =>
  [TRUE, UNKNOWN_BOOLEAN].find((best) => ranges.includes(best)) ?? FALSE;

function createExtremeRankDescriptor(pick: (rank: number, other: number) => number, name: string): FunctionDescriptor {
  return {
    domain: RELATIONSHIP_RANKS,
    computeColumn: (_, context) =>
      computeAggregateColumn(context, RELATIONSHIP_RANKS, (relationships) => {
        const { newGame } = context;
        const ranks = relationships.filter(({ other }) => newGame || other !== PLAYER_BASE).map(({ rank }) => rank);
        if (ranks.length === 0) return newGame ? NO_RELATIONSHIP : RELATIONSHIP_RANKS;
        const extreme = ranks.reduce((rank, other) => pick(rank, other));
        if (newGame) return createExactRange(extreme, "default");
        // The unknown rank with the player may exceed `extreme`.
        const [low, high] = [pick(extreme, RELATIONSHIP_RANKS.low), pick(extreme, RELATIONSHIP_RANKS.high)];
        return createRange(low, high, "default");
      }),
    unverified: `${name} reads the actor's relationship records.`,
  };
}

export const RELATIONSHIP_FUNCTIONS: DescriptorTable = {
  GetRelationshipRank: {
    domain: RELATIONSHIP_RANKS,
    isSpeakerAttribute: true,
    normalize: orderSymmetricQuery,
    computeColumn: ({ parameter1 }, context) =>
      isRankScripted(parameter1 as Ref, context)
        ? undefined
        : computePairColumn(parameter1 as Ref, context, NO_RELATIONSHIP, RELATIONSHIP_RANKS, ({ rank }) =>
            createExactRange(rank, "default"),
          ),
    unverified: "GetRelationshipRank reads the relationship record that links the two actors, in either direction.",
  },
  GetHighestRelationshipRank: createExtremeRankDescriptor(Math.max, "GetHighestRelationshipRank"),
  GetLowestRelationshipRank: createExtremeRankDescriptor(Math.min, "GetLowestRelationshipRank"),
  HasAssociationType: {
    domain: BOOLEAN,
    normalize: orderSymmetricQuery,
    computeColumn: ({ parameter1, parameter2 }, context) =>
      computePairColumn(parameter1 as Ref, context, FALSE, UNKNOWN_BOOLEAN, ({ association }) =>
        association === parameter2 ? TRUE : FALSE,
      ),
    unverified: "HasAssociationType reads the relationship record that links the two actors, in either direction.",
  },
  HasFamilyRelationship: {
    domain: BOOLEAN,
    normalize: orderSymmetricQuery,
    computeColumn: ({ parameter1 }, context) =>
      computePairColumn(parameter1 as Ref, context, FALSE, UNKNOWN_BOOLEAN, (relationship) =>
        evaluateIsFamily(relationship, context.gameData),
      ),
    unverified: "HasFamilyRelationship reads the relationship record that links the two actors, in either direction.",
  },
  HasParentRelationship: {
    domain: BOOLEAN,
    computeColumn: ({ parameter1 }, context) =>
      computePairColumn(parameter1 as Ref, context, FALSE, UNKNOWN_BOOLEAN, () => UNKNOWN_BOOLEAN),
    unverified: "HasParentRelationship is false for two actors that no relationship record links.",
  },
  HasAssociationTypeAny: {
    domain: BOOLEAN,
    computeColumn: ({ parameter1 }, context) =>
      computeAggregateColumn(context, UNKNOWN_BOOLEAN, (relationships) =>
        relationships.some(({ association }) => association === (parameter1 as LoadOrderFormId)) ? TRUE : FALSE,
      ),
    unverified: "HasAssociationTypeAny reads the actor's relationship records.",
  },
  HasFamilyRelationshipAny: {
    domain: BOOLEAN,
    computeColumn: (_, context) =>
      computeAggregateColumn(context, UNKNOWN_BOOLEAN, (relationships) =>
        orRanges(relationships.map((relationship) => evaluateIsFamily(relationship, context.gameData))),
      ),
    unverified: "HasFamilyRelationshipAny reads the actor's relationship records.",
  },
};
