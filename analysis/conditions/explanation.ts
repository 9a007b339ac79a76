// Formats the core's result for each condition, with its value, its reason and the assumptions that it depends on.

import { type EvaluatedCondition, formatComparison, splitOrGroups, getOperator } from "./comparison.js";
import { getDescriptor, getDomain } from "../condition-functions/index.js";
import type { QueryResolver } from "./query-resolver.js";
import { orVerdicts, type Query, UNREADABLE, type Verdict, VERDICTS } from "../../bindings/conditions/index.js";
import { formatFloat, formatFormName, formatQuery, normalizeQuery } from "../game-state/index.js";
import { type Actor, isExact, type ValueRange, type ValueSource } from "../game-data/index.js";
import type { Speaker } from "./speakers.js";
import type { ClauseEncoder } from "./solver/clause-encoder.js";
import { suggestFactsToPass, suggestFactToPass } from "./solver/suggest-facts.js";

export interface ExplainedVerdict {
  readonly verdict: Verdict;
  /** Facts, in the syntax of `--set`, that would make a `maybe` pass. */
  readonly dependsOn: string[];
  /** One sentence for each default value that the verdict depends on and that can change during play. */
  readonly defaults: string[];
  /** One sentence for each engine rule that the verdict depends on and that has not been confirmed in the game. */
  readonly unverified: string[];
}

export interface ConditionResult {
  /** The zero-based index of the condition in its list. */
  readonly index: number;
  /** Such as `GetStage(MQ101) >= 20`. */
  readonly text: string;
  readonly verdict: Verdict;
  /** The function's value: "20", "10 to 30", "unknown" or "nothing to run on". */
  readonly found: string;
  /** The function's value, if it is a single number. */
  readonly value: number | undefined;
  readonly basis: ValueSource;
  readonly reason: string | undefined;
  readonly unverified: string | undefined;
  /** A fact that makes the condition pass. Set only for a `maybe`, or for a `no` whose basis is `default`. */
  readonly fact: string | undefined;
}

export interface GroupResult {
  readonly verdict: Verdict;
  readonly conditions: ConditionResult[];
}

export interface ListExplanation extends ExplainedVerdict {
  /** The OR groups. The list passes if every group does, and a group passes if any of its conditions does. */
  readonly groups: GroupResult[];
}

const UNDEFINED_OPERATOR = "An operator that the format does not define always passes.";

function formatValueRange(range: ValueRange, query: Query): string {
  if (Number.isNaN(range.low)) return "nothing to run on";
  if (isExact(range)) return formatFloat(range.low);
  if (range.excluded !== undefined) return `not ${formatFloat(range.excluded)}`;
  const domain = getDomain(normalizeQuery(query).function);
  const [hasLow, hasHigh] = [range.low > domain.low, range.high < domain.high];
  const [low, high] = [formatFloat(range.low), formatFloat(range.high)];
  return hasLow && hasHigh ? `${low} to ${high}` : hasLow ? `${low} or more` : hasHigh ? `${high} or less` : "unknown";
}

export class Explainer {
  constructor(
    private readonly resolver: QueryResolver,
    private readonly encoder: ClauseEncoder,
    private readonly speaker: Speaker,
  ) {}

  explainList(verdictCode: number, conditions: readonly EvaluatedCondition[]): ListExplanation {
    const verdict = VERDICTS[verdictCode];
    const evaluated = splitOrGroups(conditions);
    let index = 0;
    const groups = evaluated.map((group) => {
      const results = group.map((condition) => this.#explainCondition(condition, index++));
      return { verdict: orVerdicts(results.map((result) => result.verdict)), conditions: results };
    });
    const findDecisive = (isAssumption: (result: ConditionResult) => boolean): ConditionResult[] =>
      findDecisiveAssumptions(verdict, groups, isAssumption);
    const defaults = findDecisive(({ basis }) => basis === "default").map((result) =>
      this.#describeDefault(conditions[result.index], result),
    );
    const unverified = findDecisive((result) => result.unverified !== undefined).map((result) => result.unverified!);
    return {
      verdict,
      groups,
      dependsOn: verdict === "maybe" ? suggestFactsToPass(this.encoder, conditions) : [],
      defaults: [...new Set(defaults)],
      unverified: [...new Set(unverified)],
    };
  }

  #explainCondition(condition: EvaluatedCondition, index: number): ConditionResult {
    const { query, range, comparandRange, accepted } = condition;
    const verdict = VERDICTS[condition.verdict];
    const dependsOnGlobalDefault = range.basis !== "default" && comparandRange.basis === "default";
    const basis =
      verdict === "maybe"
        ? "unknown"
        : dependsOnGlobalDefault
          ? "default"
          : range.basis === "unknown"
            ? "plugins"
            : range.basis;
    const isFromPlugins = range.basis === "plugins" || range.basis === "default";
    const assumption =
      range.unverified ??
      comparandRange.unverified ??
      (isFromPlugins || normalizeQuery(query).function !== query.function
        ? getDescriptor(query.function).unverified
        : undefined);
    const isFixable = verdict === "maybe" || (verdict === "no" && basis === "default");
    return {
      index,
      text: formatComparison(condition, this.encoder.order),
      verdict,
      found: formatValueRange(range, query),
      value: isExact(range) ? range.low : undefined,
      basis,
      reason: this.#formatReason(condition),
      unverified:
        verdict === "maybe" ? undefined : getOperator(accepted) === "always" ? UNDEFINED_OPERATOR : assumption,
      fact: isFixable ? suggestFactToPass(this.encoder, condition) : undefined,
    };
  }

  #formatReason({ query, range, comparand, comparandRange }: EvaluatedCondition): string | undefined {
    const reasons = [
      range.reason ?? (range.basis === "stated" ? undefined : this.#describeRange(normalizeQuery(query), range)),
    ];
    if (typeof comparand !== "number" && comparandRange.basis !== "unknown") {
      const global = formatFormName(comparand.parameter1 as number, this.resolver.gameData.order);
      reasons.push(`${global} is ${formatValueRange(comparandRange, comparand)}`);
    }
    return reasons.filter(Boolean).join("; ") || undefined;
  }

  /** Returns a reason for a `range` that has no `reason` of its own. */
  #describeRange(query: Query, range: ValueRange): string | undefined {
    const { gameData } = this.resolver;
    const { forms, actors, speakerTable } = gameData;
    const descriptor = getDescriptor(query.function);
    const isComputed = descriptor.computeColumn !== undefined || descriptor.findEquivalentQuery !== undefined;
    const subject = query.runOn && this.resolver.resolveSubject(query.runOn);
    if (subject?.kind === "nothing")
      return subject.name.kind === "alias" ? "the alias is empty" : "the reference does not exist";
    if (subject?.kind === "unknown")
      return isComputed ? `${subject.name.kind === "alias" ? "the alias fill" : "the run-on"} is unknown` : undefined;

    const speakerIndex = subject?.kind === "speaker" ? this.speaker.speakerIndex : (subject?.speakerIndex ?? -1);
    const actor = actors.all[speakerIndex] as Actor | undefined;
    if (range.basis !== "unknown") return actor && descriptor.describe?.(actor, query, gameData);
    if ((!isComputed && query.function !== UNREADABLE) || speakerIndex === speakerTable.player) return undefined;
    const candidates = [
      actor?.template,
      speakerTable.getPlaceholder(speakerIndex)?.id,
      subject?.reference,
      subject ? 0 : query.parameter1,
    ];
    const missingForm = candidates.find((form) => typeof form === "number" && forms.isInMissingMaster(form)) as
      number | undefined;
    if (missingForm && missingForm === actor?.template)
      return `its template is not loaded: ${forms.describeMissingMaster(missingForm)}`;
    return missingForm ? forms.describeMissingMaster(missingForm) : undefined;
  }

  #describeDefault({ query, range, comparand, comparandRange }: EvaluatedCondition, result: ConditionResult): string {
    const { order } = this.resolver.gameData;
    if (range.basis !== "default")
      return `${formatQuery(comparand as Query, order)} starts at ${formatFloat(comparandRange.low)}.`;
    const value = Number.isNaN(range.low) ? "has no run-on" : `is ${result.found}`;
    return `${formatQuery(query, order)} ${value} by default${result.reason ? ` (${result.reason})` : ""}.`;
  }
}

/** Returns the conditions that match `isAssumption` and without which `verdict` would not hold. */
function findDecisiveAssumptions(
  verdict: Verdict,
  groups: readonly GroupResult[],
  isAssumption: (result: ConditionResult) => boolean,
): ConditionResult[] {
  if (verdict === "no") {
    const failing = groups
      .filter((group) => group.verdict === "no")
      .map(({ conditions }) => conditions.filter(isAssumption));
    return failing.some((results) => results.length === 0) ? [] : failing.flat();
  }
  return groups.flatMap(({ conditions }) => {
    const passing = conditions.filter((result) => result.verdict === "yes");
    return passing.every(isAssumption) ? passing : [];
  });
}
