// Decides whether a set of clauses can hold together, by backtracking search with conflict-directed backjumping.
//
// Every variable keeps its value between calls of `solve`, and the search only repairs the clauses that the current
// values violate. Invariant: a clause is on the agenda, or decided by a frame, or satisfied by the current values and
// watching the variables of that term. A call therefore costs time for the clauses that it affects, not for all.

import { Outcome } from "../../../bindings/conditions/index.js";
import { accepts } from "../comparison.js";
import type { Clause, Literal, Term, Variable } from "./clause.js";
import { type Narrowing, ValueSet } from "./value-set.js";

/** The number of backjumps from a choice between terms after which a search is cut off. */
const MAX_BACKJUMPS = 10_000;
/** Minimizing a conflict solves it once for each of its clauses, so a larger conflict is returned as it was found. */
const MAX_MINIMIZED_CLAUSES = 32;

export type SolverResult<Input extends Clause> =
  | { readonly status: "satisfiable" | "cutOff" }
  /** The clauses of `conflict` cannot hold together. */
  | { readonly status: "unsatisfiable"; readonly conflict: Input[] };

export interface SolverOptions {
  /** If true, a variable can have any value of its domain, even a stage that its quest does not define. */
  readonly ignoresPossibleValues?: boolean;
}

interface Entry {
  readonly clause: Clause;
  readonly isAxiom: boolean;
  isRemoved: boolean;
  /** False while the clause is on the agenda or decided. */
  isWatching: boolean;
}

interface VariableState {
  readonly values: ValueSet;
  /** A member of `values`. Undefined until a clause needs one, and then satisfies no literal. */
  value: number | undefined;
  /** The frames that narrowed `values`, oldest first. */
  readonly causes: Frame[];
  /** The clauses to check when `value` changes. */
  watchers: Entry[];
  /** The clauses to check only when `value` becomes the key. */
  watchersByValue: Map<number, Entry[]> | undefined;
}

/** The choice of a term for one clause. */
interface Frame {
  readonly entry: Entry;
  /** The index of the next term to try. */
  termIndex: number;
  readonly narrowings: [VariableState, Narrowing][];
  /** Why the terms so far failed: the variables that they left without a value, and the merged deeper failures. */
  failure: { states: Set<VariableState>; choices: Set<Frame>; entries: Set<Entry> } | undefined;
}

const createFailure = (): NonNullable<Frame["failure"]> => ({
  states: new Set(),
  choices: new Set(),
  entries: new Set(),
});

export class ClauseSolver<Input extends Clause = Clause> {
  /** The axioms of every variable that the solver has used. */
  readonly axioms: Clause[] = [];
  readonly #options: SolverOptions;
  readonly #states = new Map<Variable, VariableState>();
  readonly #entries = new Map<Clause, Entry>();
  /** The agenda is two stacks. Clauses that leave no choice are repaired first. */
  readonly #forcedAgenda: Entry[] = [];
  readonly #choiceAgenda: Entry[] = [];
  readonly #frames: Frame[] = [];

  constructor(options: SolverOptions = {}) {
    this.#options = options;
  }

  /** Requires `clause` in every later call of `solve`, until it is removed. */
  add(clause: Input): void {
    this.#entries.getOrInsertComputed(clause, () => this.#createEntry(clause, false));
  }

  remove(clause: Input): void {
    const entry = this.#entries.get(clause);
    if (entry) entry.isRemoved = true;
    this.#entries.delete(clause);
  }

  /** Solves the added clauses together with `assumptions`, which hold only for this call. */
  solve(assumptions: readonly Input[] = []): SolverResult<Input> {
    const entries = assumptions.toReversed().map((clause) => this.#createEntry(clause, false));
    const result = this.#search();
    for (const entry of entries) entry.isRemoved = true;
    for (let frame = this.#frames.pop(); frame; frame = this.#frames.pop()) {
      this.#undoTerm(frame);
      if (!frame.entry.isRemoved) this.#watchTerm(frame.entry, frame.entry.clause.terms[frame.termIndex - 1]);
    }
    return result;
  }

  /** Whether the current values satisfy `term`. After a satisfiable call, they satisfy a term of every clause. */
  readonly isSatisfied = (term: Term): boolean =>
    term.every(({ variable, accepted, threshold, acceptsAbsent }) => {
      const value = this.#states.get(variable)?.value;
      return value !== undefined && (Number.isNaN(value) ? acceptsAbsent : accepts(accepted, value, threshold));
    });

  #createEntry(clause: Clause, isAxiom: boolean): Entry {
    const entry = { clause, isAxiom, isRemoved: false, isWatching: false };
    this.#schedule(entry);
    return entry;
  }

  #schedule(entry: Entry): void {
    entry.isWatching = false;
    (entry.clause.terms.length > 1 ? this.#choiceAgenda : this.#forcedAgenda).push(entry);
  }

  #getState({ variable, bounds }: Literal): VariableState {
    let state = this.#states.get(variable);
    if (state) return state;
    const possibleValues = this.#options.ignoresPossibleValues ? undefined : variable.possibleValues;
    const values = new ValueSet(variable, possibleValues, bounds);
    state = { values, value: undefined, causes: [], watchers: [], watchersByValue: undefined };
    this.#states.set(variable, state);
    for (const axiom of variable.axioms) this.axioms.push(this.#createEntry(axiom, true).clause);
    return state;
  }

  #search(): SolverResult<Input> {
    const frames = this.#frames;
    let backjumpCount = 0;
    for (let entry; (entry = this.#forcedAgenda.pop() ?? this.#choiceAgenda.pop());) {
      if (entry.isRemoved) continue;
      const satisfiedTerm = entry.clause.terms.length > 1 ? entry.clause.terms.find(this.isSatisfied) : undefined;
      if (satisfiedTerm) {
        this.#watchTerm(entry, satisfiedTerm);
        continue;
      }
      let frame: Frame = { entry, termIndex: 0, narrowings: [], failure: undefined };
      while (!this.#applyNextTerm(frame)) {
        this.#schedule(frame.entry);
        const { choices, entries } = this.#explainFailure(frame);
        if (choices.size === 0) {
          const conflict = [...entries].filter(({ isAxiom }) => !isAxiom).map(({ clause }) => clause as Input);
          return { status: "unsatisfiable", conflict };
        }
        if (++backjumpCount > MAX_BACKJUMPS) return { status: "cutOff" };
        frame = this.#backjump(choices, entries);
      }
      frames.push(frame);
    }
    return { status: "satisfiable" };
  }

  /** Narrows the variables to the next term of `frame` that leaves each a value. Returns false if there is none. */
  #applyNextTerm(frame: Frame): boolean {
    const { terms } = frame.entry.clause;
    while (frame.termIndex < terms.length) {
      const term = terms[frame.termIndex++];
      const failedLiteral = term.find((literal) => {
        const state = this.#getState(literal);
        const narrowing = state.values.narrow(literal);
        if (narrowing) {
          frame.narrowings.push([state, narrowing]);
          state.causes.push(frame);
        }
        return state.values.isEmpty;
      });
      if (!failedLiteral) {
        for (const literal of term) this.#repairValue(this.#getState(literal));
        return true;
      }
      (frame.failure ??= createFailure()).states.add(this.#getState(failedLiteral));
      this.#undoTerm(frame);
    }
    return false;
  }

  #undoTerm({ narrowings }: Frame): void {
    for (let last = narrowings.pop(); last; last = narrowings.pop()) {
      const [state, narrowing] = last;
      state.values.undo(narrowing);
      state.causes.pop();
    }
  }

  /** Returns the choices and the clauses because of which no term of `frame` is left. */
  #explainFailure({ entry, failure = createFailure() }: Frame): { choices: Set<Frame>; entries: Set<Entry> } {
    failure.entries.add(entry);
    for (const { causes } of failure.states) {
      for (const cause of causes) {
        if (cause.entry.clause.terms.length > 1) failure.choices.add(cause);
        else failure.entries.add(cause.entry);
      }
    }
    return failure;
  }

  /** Undoes all frames up to the latest of `choices`, and returns that one with the failure merged into it. */
  #backjump(choices: Set<Frame>, entries: Set<Entry>): Frame {
    for (;;) {
      const frame = this.#frames.pop()!;
      this.#undoTerm(frame);
      if (choices.delete(frame)) {
        const failure = (frame.failure ??= createFailure());
        for (const choice of choices) failure.choices.add(choice);
        for (const entry of entries) failure.entries.add(entry);
        return frame;
      }
      this.#schedule(frame.entry);
    }
  }

  #repairValue(state: VariableState): void {
    if (state.value !== undefined && state.values.has(state.value)) return;
    const value = (state.value = state.values.sample);
    const watchers = state.watchers.concat(state.watchersByValue?.get(value) ?? []);
    // An absent run-on fails even a test for inequality.
    if (Number.isNaN(value) && state.watchersByValue) watchers.push(...state.watchersByValue.values().toArray().flat());
    state.watchers = [];
    state.watchersByValue?.delete(value);
    for (const entry of watchers) if (entry.isWatching && !entry.isRemoved) this.#schedule(entry);
  }

  #watchTerm(entry: Entry, term: Term): void {
    entry.isWatching = true;
    for (const literal of term) {
      const state = this.#getState(literal);
      if (literal.accepted !== (Outcome.Less | Outcome.Greater)) state.watchers.push(entry);
      else (state.watchersByValue ??= new Map()).getOrInsert(literal.threshold, []).push(entry);
    }
  }
}

/** Returns the clauses that cannot hold together, or undefined if `clauses` can or the search is cut off. */
export function findConflict<Input extends Clause>(
  clauses: readonly Input[],
  options?: SolverOptions,
): Input[] | undefined {
  if (clauses.length === 0) return undefined;
  const result = new ClauseSolver<Input>(options).solve(clauses);
  return result.status === "unsatisfiable" ? result.conflict : undefined;
}

/** Removes each clause without which `conflict` is still unsatisfiable together with `premises`. */
export function minimizeConflict<Input extends Clause>(
  conflict: readonly Input[],
  premises: readonly Clause[] = [],
  options?: SolverOptions,
): Input[] {
  let remaining = [...conflict];
  if (conflict.length > MAX_MINIMIZED_CLAUSES || conflict.length + premises.length < 2) return remaining;
  for (const clause of conflict) {
    const others = remaining.filter((other) => other !== clause);
    if (findConflict([...premises, ...others], options)) remaining = others;
  }
  return remaining;
}
