// Constructors for the inference rules and normalizations that several descriptors share.

import {
  createQuery,
  getFunction,
  type Interval,
  isPlayer,
  PLAYER,
  type Query,
  type Ref,
} from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { Race, StaticGameData } from "../game-data/index.js";
import type { FunctionDescriptor, Implication, Premise } from "./descriptor.js";
import { BOOLEAN } from "./domains.js";

export const createLowerBound = (low: number): Interval => ({ low, high: Infinity });

/** Creates a rule for a fact whose value is 1. `infer` receives the first arguments of the fact and of the query. */
export const inferFromTrueFact = (
  from: string,
  infer: (stated: LoadOrderFormId, queried: LoadOrderFormId, gameData: StaticGameData) => boolean | undefined,
): Implication => ({
  from,
  infer: ({ low, query }, { parameter1 }, gameData) =>
    low === 1 ? infer(query.parameter1 as LoadOrderFormId, parameter1 as LoadOrderFormId, gameData) : undefined,
});

/** Creates a rule for a function that is true for only one argument at a time. */
export const inferExclusive = (from: string): Implication =>
  inferFromTrueFact(from, (stated, queried) => stated === queried);

const isFormList = (form: LoadOrderFormId, { order }: StaticGameData): boolean => order.typeOf(form) === "FLST";

/** Like `inferExclusive`, for a function that also accepts a form list. */
export const inferExclusiveOrListed = (from: string): Implication =>
  inferFromTrueFact(from, (stated, queried, gameData) =>
    isFormList(stated, gameData) ? undefined : (gameData.forms.getListEntries(queried) ?? [queried]).includes(stated),
  );

export const inferFromRace = (read: (race: Race, queried: LoadOrderFormId) => boolean | undefined): Implication =>
  inferFromTrueFact("GetIsRace", (stated, queried, { races }) => {
    const race = races.get(stated);
    return race && read(race, queried);
  });

export const inferSameValue = (from: string, applies: (fact: Premise, query: Query) => boolean): Implication => ({
  from,
  infer: (fact, query) => (applies(fact, query) ? fact : undefined),
});

/** Describes a function that is the boolean function `name`, run on the player. */
export const createPlayerSynonym = (name: string): FunctionDescriptor => ({
  domain: BOOLEAN,
  normalize: ({ parameter1 }) => createQuery(getFunction(name), parameter1, 0, PLAYER),
});

const getOperandRank = (operand: Ref): number =>
  operand.kind === "speaker" ? 0 : operand.kind === "target" ? 2 : isPlayer(operand) ? 3 : 1;

/** Orders the operands of a symmetric function: the speaker becomes the run-on, and the player or target the argument. */
export function orderSymmetricQuery(query: Query): Query {
  const [runOn, other] = [query.runOn!, query.parameter1 as Ref];
  return getOperandRank(runOn) > getOperandRank(other)
    ? createQuery(query.function, runOn, query.parameter2, other)
    : query;
}
