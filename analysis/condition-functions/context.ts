import type { Argument, Query, Ref } from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { ConditionFunction } from "../../schema/conditions/index.js";
import type { ActorSet, StaticGameData, ValueRange } from "../game-data/index.js";

/** The game object that a run-on or a reference parameter denotes. */
export interface Subject {
  readonly kind:
    /** The current speaker, so the result varies by speaker index. */
    | "speaker"
    /** The only instance of `base`, or the player. */
    | "actor"
    /** A reference that is not known to be the only instance of its base, or is not an actor. */
    | "copy"
    | "location"
    | "unknown"
    | "nothing";
  /** The canonical `Ref`, equal for all refs that resolve to this subject. */
  readonly name: Ref;
  /** `base` and `reference` are 0 if unknown. */
  readonly base: LoadOrderFormId;
  readonly reference: LoadOrderFormId;
  /** The speaker whose column entries apply to this subject, or -1 for the current speaker. */
  readonly speakerIndex: number;
  /** The subject is the initial fill of an alias, which scripts can replace. */
  readonly isDefaultFill: boolean;
}

/** A descriptor reads the game state only through this interface, which records the dependencies that invalidate it. */
export interface FunctionContext {
  readonly gameData: StaticGameData;
  readonly newGame: boolean;
  /** The loaded actors for which the column must be valid. It must also be valid for every placeholder. */
  readonly actorSet: ActorSet;
  resolveSubject(name: Ref): Subject;
  /** Returns the range of a query that does not run on the speaker, from both the plugins and the facts. */
  getRange(query: Query): ValueRange;
  /** Returns the range of `query` from the facts alone, or undefined if no fact applies. */
  getStatedRange(query: Query): ValueRange | undefined;
  /** Returns the first argument of every fact on `conditionFunction`. */
  listStatedArguments(conditionFunction: ConditionFunction): Argument[];
  /** Whether a required alias of `quest` cannot fill. */
  isStoppedByAlias(quest: LoadOrderFormId): boolean;
}
