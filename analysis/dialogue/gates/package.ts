// Describes an AI package that makes its actor say a topic, such as a force greet.

import { NO, VERDICTS, YES } from "../../../bindings/conditions/index.js";
import type { AnyRecord, RecordOf } from "../../../bindings/records/index.js";
import { formatComparison, splitOrGroups } from "../../conditions/index.js";
import type { PackageHolder } from "../model/package-index.js";
import { createNamedRef, toNamedRef } from "../model/summaries.js";
import type { DialogueContext } from "../selection/context.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { deduplicate, formatList } from "./format.js";
import { type GateResult, createFailResult, type PackageSummary, toPlainGroups } from "./gate.js";

function summarizeHolder({ order }: DialogueContext, holder: PackageHolder): PackageSummary["holders"][number] {
  const { kind } = holder;
  if (holder.kind === "scene")
    return { ...toNamedRef(holder.scene), kind, alias: holder.scene.getAliasName(holder.alias) };
  if (holder.kind !== "alias") return { ...createNamedRef(order, holder.id), kind, alias: null };
  const name = holder.quest.record?.aliases.find(({ id }) => id === holder.alias)?.name;
  return { ...toNamedRef(holder.quest), kind, alias: name || String(holder.alias) };
}

export function summarizePackage(evaluation: SpeakerEvaluation, record: AnyRecord): PackageSummary {
  const { context, evaluator } = evaluation;
  const { order } = context;
  const id = order.idOf(record);
  const groups = splitOrGroups(evaluator.getComparisons(context.lists.getPackageList(record as RecordOf<"PACK">)));
  return {
    ...createNamedRef(order, id),
    verdict: VERDICTS[evaluation.edges.evaluateStandalone({ kind: "package", record })],
    holders: context.packages.getHolders(id).map((holder) => summarizeHolder(context, holder)),
    conditions: groups.map((group) => group.map((condition) => formatComparison(condition, order)).join(" OR ")),
  };
}

function formatHolder({ kind, label, alias }: PackageSummary["holders"][number]): string {
  if (kind === "npc") return label;
  if (kind === "list") return `the form list ${label}`;
  return `the alias ${alias} ${kind === "scene" ? "in the scene" : "of"} ${label}`;
}

/** `subject` names the topic that the package starts. */
export function checkPackage(
  evaluation: SpeakerEvaluation,
  record: AnyRecord,
  subject: string,
): Omit<GateResult, "verdict"> {
  const { context, evaluator, speaker, entryPoints } = evaluation;
  const summary = summarizePackage(evaluation, record);
  const { label, verdict } = summary;
  const { holderCode, conditionsCode, mayBeDeferred } = entryPoints.evaluatePackage(record as RecordOf<"PACK">);
  const { groups, defaults, unverified } = evaluator.explain(
    context.lists.getPackageList(record as RecordOf<"PACK">),
    speaker,
  );
  const holders = formatList(deduplicate(summary.holders.map(formatHolder)));
  const edgeDetail = `The package ${label}${holders && `, on ${holders},`} starts ${subject}${groups.length > 0 ? " if its conditions pass" : ""}.`;
  const result = { groups: toPlainGroups(groups), package: summary, defaults, unverified };

  if (verdict === "no") {
    const [cause, fix] =
      holderCode === NO
        ? [
            `${speaker.label} does not have it in this state.`,
            `Give ${label} to ${speaker.label}, or use the actor that has it as the speaker.`,
          ]
        : conditionsCode === NO
          ? ["They fail.", `Change the game state, or the conditions of ${label}.`]
          : [`The stated facts say that ${speaker.label} does not run it.`, "Change the stated facts."];
    return { ...result, ...createFailResult(`${edgeDetail} ${cause}`, fix, record.plugin.name) };
  }
  if (verdict === "yes") {
    const isStated = evaluation.evaluateList(evaluator.getCurrentPackageList(context.order.idOf(record))) === YES;
    const assumption = `No package of another alias or scene takes precedence over ${label}.`;
    return { ...result, detail: edgeDetail, defaults: isStated ? defaults : [...defaults, assumption] };
  }
  const sentences = [
    edgeDetail,
    holders === "" && "No loaded NPC, alias or scene has it.",
    mayBeDeferred && "Its schedule or an earlier package may keep it from running.",
  ];
  return { ...result, detail: sentences.filter(Boolean).join(" ") };
}
