import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { detectEncoding, type ErrorCode, Tes5Error } from "../../bindings/io/index.js";
import { isExact } from "../game-data/index.js";
import { createQuery, getFunction } from "../../bindings/conditions/index.js";
import { listPossibleValues } from "../condition-functions/index.js";
import { formatFormName } from "./format-query.js";
import type { Fact } from "./fact.js";
import { type AnyRecord, findOwningQuest } from "../../bindings/records/index.js";
import { NameResolver } from "./name-resolver.js";
import { parseFact } from "./parse-fact.js";
import { expandState, type KeyedFact, listNameChecks, type StateInput, validateState } from "./state-input.js";

const MAX_QUOTED_LENGTH = 120;
const MAX_JSON_BYTES = 16 * 1024 * 1024;

/** Runs `action`, and rethrows any `Tes5Error` with `code` and with `context` prefixed to its message. */
function withErrorContext<Result>(code: ErrorCode, context: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Tes5Error)) throw error;
    throw new Tes5Error(code, `${context}: ${error.message}`);
  }
}

/** An exact value supersedes all earlier facts on the same query. Bounds such as `>=` accumulate. */
function removeSupersededFacts(facts: readonly Fact[]): Fact[] {
  const laterFacts = new Map<string, Fact[]>();
  const kept = facts.toReversed().filter((fact) => {
    const later = laterFacts.getOrInsert(fact.key, []);
    return !later.some((other) => isExact(other) || other.equals(fact)) && later.push(fact);
  });
  return kept.reverse();
}

/** Rejects a stage that the quest lacks. A state file is not checked: it may be from another version of the quest. */
function validatePossibleValue({ query, low, high }: Fact, order: LoadOrder): void {
  const values = listPossibleValues(query, order);
  if (!values || values.some((value) => value >= low && value <= high)) return;
  const stages = listPossibleValues(createQuery(getFunction("GetStage"), query.parameter1), order)!;
  const quest = formatFormName(query.parameter1 as number, order);
  throw new Tes5Error("bad-fact", `${quest} has no such stage. Its stages are ${stages.join(", ")}.`);
}

/** Facts about one playthrough, in addition to what the plugins define. Immutable: its methods return a new state. */
export class GameState {
  private constructor(
    /** @internal */
    readonly order: LoadOrder,
    /** If true, every quest, stage, global and faction has its initial value. */
    readonly newGame: boolean,
    /** @internal */
    readonly typedFacts: readonly Fact[],
  ) {}

  /** Throws a `Tes5Error` that names the key if `input` has the wrong shape or a name that is not in `order`. */
  static of(order: LoadOrder, input?: StateInput): GameState {
    if (input === undefined) return new GameState(order, false, []);
    const state = validateState(input);
    const names = new NameResolver(order);
    const parseKeyedFact = ([key, fact]: KeyedFact): Fact =>
      withErrorContext("bad-state", key, () => parseFact(fact, names));
    const facts = Array.from(expandState(state), parseKeyedFact);
    listNameChecks(state).forEach(parseKeyedFact);
    return new GameState(order, state.newGame ?? false, removeSupersededFacts(facts));
  }

  /** Throws a `Tes5Error` if `fromJson` would refuse a file of `byteLength`, so that a caller need not read it. */
  static validateJsonSize(byteLength: number, fileName: string): void {
    if (byteLength > MAX_JSON_BYTES)
      throw new Tes5Error("file-too-large", `A state file can have at most ${MAX_JSON_BYTES} bytes.`, {
        file: fileName,
      });
  }

  /** Parses the contents of a state file. Error messages name `fileName`. */
  static fromJson(order: LoadOrder, json: string | Uint8Array, fileName: string): GameState {
    GameState.validateJsonSize(json.length, fileName);
    const text = typeof json === "string" ? json.replace(/^\uFEFF/, "") : legacyHookDecode(json, detectEncoding(json));
    return withErrorContext("bad-state", fileName, () => GameState.of(order, parseJson(text)));
  }

  /** The facts in the order in which they were added, in the syntax of `--set`. */
  get facts(): string[] {
    return this.typedFacts.map(({ text }) => text);
  }

  /** Returns a state with `facts` appended. Of two contradictory facts, the later takes precedence. */
  with(...facts: string[]): GameState {
    return this.withInRecord(undefined, ...facts);
  }

  /** Like `with`. An alias or event data that is written without a quest belongs to the owning quest of `record`. */
  withInRecord(record: AnyRecord | undefined, ...facts: string[]): GameState {
    const names = new NameResolver(this.order, this.order.idOf(findOwningQuest(record)));
    return this.withFacts(facts.map((fact) => this.#parseFact(fact, names, validatePossibleValue)));
  }

  /** @internal Like `with`, for facts that are not text. */
  withFacts(facts: Iterable<Fact>): GameState {
    return new GameState(this.order, this.newGame, removeSupersededFacts([...this.typedFacts, ...facts]));
  }

  /** Returns a state without any fact on the query of `fact`. The value in `fact` is ignored. */
  without(fact: string): GameState {
    const { key } = this.#parseFact(fact, new NameResolver(this.order));
    return new GameState(
      this.order,
      this.newGame,
      this.typedFacts.filter((other) => other.key !== key),
    );
  }

  withNewGame(newGame: boolean): GameState {
    return new GameState(this.order, newGame, this.typedFacts);
  }

  toJSON(): StateInput {
    return { newGame: this.newGame, facts: this.facts };
  }

  #parseFact(text: string, names: NameResolver, validate?: (fact: Fact, order: LoadOrder) => void): Fact {
    return withErrorContext("bad-fact", `In the fact "${text.slice(0, MAX_QUOTED_LENGTH)}"`, () => {
      const fact = parseFact(text, names);
      validate?.(fact, this.order);
      return fact;
    });
  }
}

function parseJson(text: string): StateInput {
  try {
    return JSON.parse(text) as StateInput;
  } catch (error) {
    const formatLineNumber = (_: string, position: string): string =>
      `on line ${text.slice(0, Number(position)).split("\n").length}`;
    const cause = (error as Error).message.replace(/\s+/g, " ").replace(/at position (\d+).*/, formatLineNumber);
    throw new Tes5Error("bad-state", `It is not valid JSON. ${cause}.`);
  }
}
