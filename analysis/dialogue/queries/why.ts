import type { ExplainedVerdict } from "../../conditions/index.js";
import { MAYBE, type Verdict, VERDICTS } from "../../../bindings/conditions/index.js";
import type { FormKey } from "../../../bindings/formid/index.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { checkAudio } from "../gates/audio.js";
import { checkDecidingGate } from "../gates/deciding-gates.js";
import { type FiringState, findFiringState } from "../gates/firing-state.js";
import { type Gate, createGate } from "../gates/gate.js";
import { type DecidingGateName, evaluateGates, type GateCodes, getWorstCode } from "../gates/gate-verdicts.js";
import { checkResponse } from "../gates/response.js";
import { checkSeq } from "../gates/seq.js";
import { checkSpeaker } from "../gates/speaker.js";
import { describeUnresolved } from "../gates/unresolved.js";
import type { Line } from "../model/types.js";
import { type LineSummary, type SpeakerSummary, summarizeLine, summarizeSpeaker } from "../model/summaries.js";
import { deduplicate } from "../gates/format.js";

export interface LineVerdict {
  readonly key: FormKey;
  /** The three-valued AND of `conditions` and `reachable`. */
  readonly verdict: Verdict;
  /** Whether the line's conditions and its quest's dialogue conditions pass. */
  readonly conditions: Verdict;
  /** Whether the player can reach the line, assuming that the conditions pass. */
  readonly reachable: Verdict;
}

export interface WhyResult extends LineVerdict, ExplainedVerdict {
  readonly line: LineSummary;
  /** `chosenBecause` is null if the `speaker` option was given. */
  readonly speaker: SpeakerSummary & { readonly chosenBecause: string | null };
  /** All gates, in the order in which the game applies them. */
  readonly gates: readonly Gate[];
  /** What `dependsOn` leaves open, because no fact can state it. Empty if stating `dependsOn` gives "yes". */
  readonly unresolved: readonly string[];
  /** The `detail` of each warning gate that has a `fix`. */
  readonly warnings: readonly string[];
}

function toLineVerdict({ key }: Line, codes: GateCodes): LineVerdict {
  const [conditions, reachable] = [getWorstCode(codes.conditions), getWorstCode(codes.reachable)];
  return {
    key,
    verdict: VERDICTS[Math.min(conditions, reachable)],
    conditions: VERDICTS[conditions],
    reachable: VERDICTS[reachable],
  };
}

export function computeLineVerdict(evaluation: SpeakerEvaluation, line: Line): LineVerdict {
  return toLineVerdict(line, evaluateGates(evaluation, line));
}

function checkGates(evaluation: SpeakerEvaluation, line: Line, codes: GateCodes): Gate[] {
  const { order, files } = evaluation.context;
  const check = (name: DecidingGateName): Gate => checkDecidingGate(evaluation, line, name, codes);
  return [
    check("record"),
    check("quest-running"),
    createGate("seq", "warning", checkSeq(files, evaluation.isSharedInfo(line) ? undefined : line.quest)),
    check("aliases"),
    check("branch"),
    check("reachability"),
    check("quest-conditions"),
    check("conditions"),
    check("order"),
    createGate("response", "warning", checkResponse(order, line)),
    createGate("speaker", "warning", checkSpeaker(evaluation, line)),
    createGate("audio", "warning", checkAudio(evaluation, line)),
  ];
}

const formatFacts = (facts: FiringState["facts"]): string[] => deduplicate(facts.map(({ fact }) => fact.text));

export function explainLine(evaluation: SpeakerEvaluation, line: Line, chosenBecause: string | null): WhyResult {
  const codes = evaluateGates(evaluation, line);
  const verdicts = toLineVerdict(line, codes);
  const checkedGates = checkGates(evaluation, line, codes);
  const firingState = verdicts.verdict === "maybe" ? findFiringState(evaluation, line) : undefined;
  const gates = checkedGates.map((gate) =>
    firingState
      ? { ...gate, dependsOn: formatFacts(firingState.facts.filter((item) => item.gate === gate.gate)) }
      : gate,
  );
  // A "no" depends only on the gates that fail.
  const relevantGates = gates.filter(({ verdict }) => verdicts.verdict !== "no" || verdict === "no");
  return {
    ...verdicts,
    line: summarizeLine(line),
    speaker: { ...summarizeSpeaker(evaluation.evaluator, evaluation.speaker), chosenBecause },
    gates,
    dependsOn: formatFacts(firingState?.facts ?? []),
    unresolved: firingState?.verdictCode === MAYBE ? describeUnresolved(firingState, line) : [],
    warnings: gates.filter(({ counts, fix }) => counts === "warning" && fix !== null).map(({ detail }) => detail),
    defaults: deduplicate(relevantGates.flatMap(({ defaults }) => defaults)),
    unverified: deduplicate(relevantGates.flatMap(({ unverified }) => unverified)),
  };
}
