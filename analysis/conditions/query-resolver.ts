// Computes the value ranges of a query in one game state: first from the plugins, then narrowed by the stated facts.
// Every fact lookup is recorded, so that a change of state invalidates only the queries that it can affect.

import type { ConditionFunction } from "../../schema/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import {
  ANY_NUMBER,
  type FunctionContext,
  type FunctionDescriptor,
  getDescriptor,
  type Implication,
  requiresForm,
  type Subject,
} from "../condition-functions/index.js";
import { isStoppedByAlias } from "./alias-fills.js";
import {
  type Argument,
  getFunction,
  getParameterKind,
  type Interval,
  isSameRef,
  type Query,
  type Ref,
} from "../../bindings/conditions/index.js";
import {
  type Fact,
  FactIndex,
  type GameState,
  hasWrongParameterType,
  normalizeQuery,
  normalizeVariableName,
  type StatedFact,
} from "../game-state/index.js";
import {
  type ActorSet,
  type Column,
  createConstantColumn,
  createExactRange,
  createRange,
  isExact,
  mapColumn,
  markDefault,
  narrowRange,
  type StaticGameData,
  type ValueRange,
} from "../game-data/index.js";
import { SubjectResolver } from "./subject.js";

/** `voiceEstimate` evaluates only what the Creation Kit tests when it lists the voice types of a line. */
export type EvaluationMode = "game" | "voiceEstimate";

/** The cached lookups for one condition function. */
interface FunctionInfo {
  readonly descriptor: FunctionDescriptor;
  readonly unknown: Column;
  /** Parameter 1 is a form that must exist. */
  readonly needsForm: boolean;
  readonly implications: readonly { readonly from: ConditionFunction; readonly implication: Implication }[];
}

/** The range that one fact implies for a query, on the fact's run-on. */
interface FactConstraint {
  readonly stated: StatedFact;
  readonly range: ValueRange;
}

export const UNKNOWN_COLUMN = createConstantColumn(ANY_NUMBER);
const NO_RUN_ON = createExactRange(
  NaN,
  "plugins",
  undefined,
  "A condition whose run-on does not exist fails, regardless of its operator.",
);
const ABSENT_FORM = createConstantColumn(
  createExactRange(
    0,
    "plugins",
    "the form in its parameter does not exist",
    "A function returns 0 for a form that does not exist.",
  ),
);
const WRONG_TYPE = createConstantColumn(
  createExactRange(
    0,
    "plugins",
    "the form in its parameter has the wrong type",
    "A function returns 0 for a form of the wrong type.",
  ),
);

const functionInfos = new WeakMap<ConditionFunction, FunctionInfo>();

const getFunctionInfo = (conditionFunction: ConditionFunction): FunctionInfo =>
  functionInfos.getOrInsertComputed(conditionFunction, createFunctionInfo);

function createFunctionInfo(conditionFunction: ConditionFunction): FunctionInfo {
  const descriptor = getDescriptor(conditionFunction);
  return {
    descriptor,
    unknown: createConstantColumn(descriptor.domain),
    needsForm: requiresForm(conditionFunction),
    implications: (descriptor.implications ?? []).map((implication) => ({
      from: getFunction(implication.from),
      implication,
    })),
  };
}

export class QueryResolver implements FunctionContext {
  readonly facts = new FactIndex();
  newGame = false;
  #mode: EvaluationMode = "game";
  /** Whether the last resolved column read `actorSet`. If not, it is valid for all speakers. */
  usedActorSet = false;
  readonly #subjects: SubjectResolver;
  #actorSet: ActorSet;
  #isResolvingComparand = false;

  constructor(readonly gameData: StaticGameData) {
    this.#subjects = new SubjectResolver(gameData, this.facts);
    this.#actorSet = gameData.allActors;
  }

  get actorSet(): ActorSet {
    this.usedActorSet = true;
    return this.#actorSet;
  }

  /** Returns the indexes of the invalidated queries, or undefined if all queries are invalidated. */
  setState(state: GameState, mode: EvaluationMode): Set<number> | undefined {
    const stale = this.facts.replaceFacts(state.typedFacts);
    if (state.newGame === this.newGame && mode === this.#mode) return stale;
    this.#mode = mode;
    this.newGame = state.newGame;
    return undefined;
  }

  /** Computes the column of `query` for `actorSet`. `setState` reports the query by `queryIndex`. */
  resolve(query: Query, queryIndex: number, actorSet: ActorSet): Column {
    this.facts.currentQuery = queryIndex;
    this.#actorSet = actorSet;
    this.usedActorSet = false;
    const column = this.#mode === "game" ? this.#computeColumn(query) : this.#estimateColumn(query);
    this.facts.currentQuery = undefined;
    return column;
  }

  getRange(query: Query): ValueRange {
    return this.#computeColumn(query).defaultRange;
  }

  getStatedRange(query: Query): ValueRange | undefined {
    return intersectConstraints(this.#findConstraints(query, getFunctionInfo(query.function)));
  }

  resolveSubject(name: Ref): Subject {
    return this.#subjects.resolve(name, this.newGame);
  }

  listStatedArguments(conditionFunction: ConditionFunction): Argument[] {
    return this.facts
      .findFacts(conditionFunction, undefined)
      .flatMap(({ fact: { query } }) => (query.function === conditionFunction ? [query.parameter1] : []));
  }

  isStoppedByAlias(quest: LoadOrderFormId): boolean {
    return isStoppedByAlias(quest, this);
  }

  #estimateColumn(query: Query): Column {
    if (query.runOn?.kind !== "speaker") return UNKNOWN_COLUMN;
    const descriptor = getDescriptor(query.function);
    const column = descriptor.isStaticTrait
      ? descriptor.computeColumn?.(query, this)
      : descriptor.estimateColumn?.(query, this);
    return column ?? UNKNOWN_COLUMN;
  }

  #computeColumn(originalQuery: Query): Column {
    const query = normalizeQuery(originalQuery);
    const info = getFunctionInfo(query.function);
    const subject = query.runOn && this.resolveSubject(query.runOn);
    const equivalent = info.descriptor.findEquivalentQuery?.(query, this);
    const column = equivalent
      ? mapColumn(this.#computeColumn(equivalent), markDefault)
      : this.#computeStaticColumn(query, subject, info);
    const constraints = this.#findConstraints(query, info);
    return constraints.length === 0 ? column : this.#applyConstraints(column, constraints, query.runOn, subject);
  }

  #computeStaticColumn(
    query: Query,
    subject: Subject | undefined,
    { descriptor, unknown, needsForm }: FunctionInfo,
  ): Column {
    const { needsReference } = query.function;
    if (needsReference && subject!.kind === "nothing") {
      if (descriptor.mayPassWithoutRunOn) return UNKNOWN_COLUMN;
      return createConstantColumn(subject!.isDefaultFill ? markDefault(NO_RUN_ON) : NO_RUN_ON);
    }
    // The run-on may be absent, so even a comparison that accepts the whole domain is only `maybe`.
    if (needsReference && subject!.kind === "unknown") return UNKNOWN_COLUMN;
    if (
      needsForm &&
      (descriptor.computeColumn || query.parameter1 !== 0) &&
      this.gameData.forms.isAbsent(query.parameter1 as number)
    )
      return ABSENT_FORM;
    // The type lists may lack a base form that a reference can place, but never the type of an actor's data.
    const isActor = subject?.kind === "speaker" || subject?.kind === "actor";
    if (isActor && descriptor.isExclusive && hasWrongParameterType(query, this.gameData.order)) return WRONG_TYPE;
    if (!subject || subject.kind === "speaker") return descriptor.computeColumn?.(query, this) ?? unknown;

    const range =
      descriptor.computeSubjectRange?.(subject, query, this) ??
      this.#computeSpeakerRange(subject.speakerIndex, query, descriptor) ??
      descriptor.domain;
    return createConstantColumn(subject.isDefaultFill ? markDefault(range) : range);
  }

  #computeSpeakerRange(speakerIndex: number, query: Query, descriptor: FunctionDescriptor): ValueRange | undefined {
    const actorSet = this.#actorSet;
    const { usedActorSet } = this;
    this.#actorSet = this.gameData.getSingleActorSet(speakerIndex);
    const column = descriptor.computeColumn?.(query, this);
    this.#actorSet = actorSet;
    this.usedActorSet = usedActorSet;
    return column && this.gameData.speakerTable.getRange(column, speakerIndex);
  }

  /** Returns the constraints that the facts put on `query`, in fact order. */
  #findConstraints(query: Query, { implications, descriptor: { domain } }: FunctionInfo): FactConstraint[] {
    const constraints: FactConstraint[] = [];
    for (const stated of this.facts.findFacts(query.function, query.parameter1)) {
      const { function: conditionFunction, parameter1, parameter2 } = stated.fact.query;
      if (
        conditionFunction === query.function &&
        this.#isSameArgument(query, 0, parameter1) &&
        this.#isSameArgument(query, 1, parameter2)
      ) {
        const { low, high, excluded } = this.#resolveInterval(stated.fact);
        constraints.push({ stated, range: { ...createRange(low, high, "stated"), excluded } });
      }
    }
    for (const { from, implication } of implications) {
      for (const stated of this.facts.findFacts(from, implication.sharesParameter1 ? query.parameter1 : undefined)) {
        if (implication.sharesParameter1 && !this.#isSameArgument(query, 0, stated.fact.query.parameter1)) continue;
        if (constraints.some((constraint) => constraint.stated === stated)) continue;
        const inferred = implication.infer(stated.fact, query, this.gameData);
        if (inferred === undefined) continue;
        const { low, high } =
          typeof inferred === "boolean" ? { low: Number(inferred), high: Number(inferred) } : inferred;
        const reason = `implied by ${stated.fact.text}`;
        constraints.push({
          stated,
          range: createRange(
            Math.max(low, domain.low),
            Math.min(high, domain.high),
            "stated",
            reason,
            implication.unverified,
          ),
        });
      }
    }
    return constraints.length > 1
      ? constraints.sort((left, right) => left.stated.position - right.stated.position)
      : constraints;
  }

  /** A comparison with a global narrows its query only once the global has a single value. */
  #resolveInterval(fact: Fact): Interval {
    // Facts that compare two globals with each other would recurse.
    if (typeof fact.value === "number" || this.#isResolvingComparand) return fact;
    this.#isResolvingComparand = true;
    const comparand = this.getRange(fact.value);
    this.#isResolvingComparand = false;
    return (isExact(comparand) && fact.compareWith(comparand.low)) || fact;
  }

  #isSameArgument(query: Query, position: 0 | 1, stated: Argument): boolean {
    const queried = position === 0 ? query.parameter1 : query.parameter2;
    if (typeof queried === "string") return normalizeVariableName(queried) === normalizeVariableName(stated as string);
    if (typeof queried === "number" || typeof stated !== "object") return queried === stated;
    if (isSameRef(queried, stated) || (queried.kind === "target" && stated.kind === "target")) return true;
    const isReference = getParameterKind(query.function, position, query.parameter1)?.valueType === "reference";
    return isReference && isSameRef(this.resolveSubject(queried).name, this.resolveSubject(stated).name);
  }

  #applyConstraints(
    column: Column,
    constraints: FactConstraint[],
    runOn: Ref | undefined,
    subject: Subject | undefined,
  ): Column {
    const applyToColumn = (base: Column, applicable: FactConstraint[]): Column => {
      const stated = intersectConstraints(applicable);
      return stated ? mapColumn(base, (range) => narrowRange(range, stated)) : base;
    };
    if (!subject) return applyToColumn(column, constraints);

    const general: FactConstraint[] = [];
    const bySpeaker = new Map<number, FactConstraint[]>();
    for (const constraint of constraints) {
      const factRunOn = constraint.stated.fact.query.runOn!;
      const factSubject = this.#subjects.resolveInFact(factRunOn, this.newGame);
      const hasSameBase = factSubject.kind === "actor" && factSubject.base === subject.base;
      if (
        isSameRef(factSubject.name, subject.name) ||
        hasSameBase ||
        (factRunOn.kind === "target" && runOn!.kind === "target")
      ) {
        general.push(constraint);
        for (const speakerEntries of bySpeaker.values()) speakerEntries.push(constraint);
      } else if (subject.kind === "speaker" && factSubject.kind === "actor") {
        bySpeaker.set(factSubject.speakerIndex, [...(bySpeaker.get(factSubject.speakerIndex) ?? general), constraint]);
      }
    }
    const { defaultRange, cases } = applyToColumn(column, general);
    const speakerEntries = [...bySpeaker].map(([speakerIndex, applicable]) => ({
      selector: speakerIndex,
      range: narrowRange(this.gameData.speakerTable.getRange(column, speakerIndex), intersectConstraints(applicable)!),
    }));
    return { defaultRange, cases: cases.concat(speakerEntries) };
  }
}

/** Intersects the ranges of `constraints`. If two are disjoint, the later takes precedence. */
function intersectConstraints(constraints: readonly FactConstraint[]): ValueRange | undefined {
  let range: ValueRange | undefined;
  for (const constraint of constraints) range = range ? narrowRange(range, constraint.range) : constraint.range;
  return range;
}
