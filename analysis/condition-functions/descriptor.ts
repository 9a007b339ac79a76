import type { Interval, Query } from "../../bindings/conditions/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { Actor, Column, StaticGameData, ValueRange } from "../game-data/index.js";
import type { FunctionContext, Subject } from "./context.js";
import type { Domain } from "./domains.js";

/** The assertion that the value of `query` is in an interval. */
export interface Premise extends Interval {
  readonly query: Query;
}

/** A rule by which a fact on another query with the same run-on determines a query's value. */
export interface Implication {
  /** The name of the fact's function. */
  readonly from: string;
  /** If set, the rule applies only to a fact with the same first argument as the query. */
  readonly sharesParameter1?: boolean;
  /** Describes the rule if it has not been confirmed in the game. */
  readonly unverified?: string;
  /** Returns the value of `query` that `fact` implies, or undefined if it implies none. */
  infer(fact: Premise, query: Query, gameData: StaticGameData): boolean | Interval | undefined;
}

/** Computes a function from the plugins. The resolver applies the stated facts to the result. */
export interface FunctionHandler {
  /** Returns the range for each speaker as the run-on, or undefined if it is unknown for all speakers. */
  computeColumn?(query: Query, context: FunctionContext): Column | undefined;
  /** Returns the range for a run-on other than the speaker, or undefined to use its entry in `computeColumn`. */
  computeSubjectRange?(subject: Subject, query: Query, context: FunctionContext): ValueRange | undefined;
  /** Returns another query that has the same value, given the current alias fills. */
  findEquivalentQuery?(query: Query, context: FunctionContext): Query | undefined;
  /** Returns the reason that an explanation gives for the value of a loaded actor. */
  describe?(actor: Actor, query: Query, gameData: StaticGameData): string | undefined;
  /** Describes the assumed behavior of the function if it has not been confirmed in the game. */
  readonly unverified?: string;
}

/** Everything that the analysis knows about one condition function. */
export interface FunctionDescriptor extends FunctionHandler {
  readonly domain: Domain;
  /** Returns the sorted values that `query` can have, if the plugins enumerate them. */
  listPossibleValues?(query: Query, order: LoadOrder): readonly number[] | undefined;
  /** Returns the canonical form of `query`, which all equivalent queries share. */
  normalize?(query: Query): Query;
  readonly implications?: readonly Implication[];
  /** Replaces `computeColumn` in the voice estimate, where any other function but a static trait is unknown. */
  estimateColumn?(query: Query, context: FunctionContext): Column | undefined;
  /** Set if the function selects speakers in the voice estimate. Lower values select fewer. */
  readonly voiceSelectivity?: number;
  /** True for one argument at a time. `isExclusiveQuery` also checks the argument. */
  readonly isExclusive?: boolean;
  /** Tests for one actor or one voice type. */
  readonly identifiesSpeaker?: boolean;
  /** Selects a class of speakers, such as a faction. */
  readonly isSpeakerAttribute?: boolean;
  /** Reads a field of the actor's record that scripts rarely change. */
  readonly isStaticTrait?: boolean;
  /** The result for an actor never changes. */
  readonly isImmutable?: boolean;
  /** Sources differ on whether the condition fails if its run-on does not exist. */
  readonly mayPassWithoutRunOn?: boolean;
  /** Each evaluation draws a new value. */
  readonly isRandom?: boolean;
}

/** Keyed by function name. */
export type DescriptorTable = Readonly<Record<string, FunctionDescriptor>>;
