// The game evaluates each line of a conversation at a different moment. A value that can change between two moments
// gets a separate variable at each, so that the solver proves a conflict only if no such change can resolve it.

import { GAME_HOUR } from "../../../bindings/conditions/index.js";
import { getDescriptor } from "../../condition-functions/index.js";
import type { Clause, Variable } from "../../conditions/index.js";

/** The functions, besides those for the speaker's identity and traits, whose result only a script changes. */
const SCRIPT_CONTROLLED_FUNCTIONS = new Set([
  "GetStage",
  "GetStageDone",
  "GetQuestRunning",
  "GetQuestCompleted",
  "GetGlobalValue",
  "GetVMQuestVariable",
  "GetVMScriptVariable",
  "GetInFaction",
  "GetFactionRank",
]);
/** The globals GameYear, GameMonth, GameDay, GameHour and GameDaysPassed, which the engine advances. */
const [FIRST_TIME_GLOBAL, LAST_TIME_GLOBAL] = [GAME_HOUR - 3, GAME_HOUR + 1];

function isConstant({ kind, query }: Variable, hasScriptRun: boolean): boolean {
  if (kind === "opaque" || kind === "difference") return false;
  const { function: conditionFunction, runOn, parameter1 } = query;
  const { isImmutable, isStaticTrait, identifiesSpeaker } = getDescriptor(conditionFunction);
  if (isImmutable && runOn?.kind === "speaker") return true;
  if (hasScriptRun || (runOn && runOn.kind !== "speaker" && runOn.kind !== "form" && runOn.id === 0)) return false;
  const isTime = typeof parameter1 === "number" && parameter1 >= FIRST_TIME_GLOBAL && parameter1 <= LAST_TIME_GLOBAL;
  return (
    Boolean(isStaticTrait ?? identifiesSpeaker) || (SCRIPT_CONTROLLED_FUNCTIONS.has(conditionFunction.name) && !isTime)
  );
}

/**
 * Returns `clauses` for a moment other than the start of the conversation. `hasScriptRun` is true if a script has run
 * since the start. Its effect can be delayed, so it can fall between any two later lines.
 */
export function moveToOtherMoment<Input extends Clause>(clauses: readonly Input[], hasScriptRun: boolean): Input[] {
  const copies = new Map<Variable, Variable>();
  const copyVariable = (variable: Variable): Variable =>
    isConstant(variable, hasScriptRun) ? variable : { ...variable, axioms: [] };
  return clauses.map((clause) => ({
    ...clause,
    terms: clause.terms.map((term) =>
      term.map((literal) => ({ ...literal, variable: copies.getOrInsertComputed(literal.variable, copyVariable) })),
    ),
  }));
}
