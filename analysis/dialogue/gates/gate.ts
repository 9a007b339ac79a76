import type { ConditionResult, ExplainedVerdict, ListExplanation } from "../../conditions/index.js";
import type { Verdict } from "../../../bindings/conditions/index.js";
import type { PackageHolder } from "../model/package-index.js";
import type { ConflictingConditions } from "./conflict.js";
import type { LineSummary, NamedRef } from "../model/summaries.js";

export type GateName =
  | "record"
  | "quest-running"
  | "seq"
  | "aliases"
  | "branch"
  | "reachability"
  | "quest-conditions"
  | "conditions"
  | "order"
  | "response"
  | "speaker"
  | "audio";

/** The result of one check that a line must pass to be spoken. */
export interface Gate extends ExplainedVerdict {
  readonly gate: GateName;
  /** The verdict that this gate contributes to. A "warning" contributes to neither. */
  readonly counts: "conditions" | "reachable" | "warning";
  readonly detail: string;
  /** The suggested fix. Null if the gate passes or depends only on unknown game state. */
  readonly fix: string | null;
  /** The name of the plugin that the fix applies to. */
  readonly plugin: string | null;
  /** The conditions with the values found, as an AND of OR groups. */
  readonly groups: ListExplanation["groups"];
  /** The lines that are or may be selected instead. */
  readonly rivals: readonly (LineSummary & { readonly verdict: Verdict })[];
  /** If the gate fails because conditions on the path to the line cannot hold together: those conditions. */
  readonly conflict: readonly ConflictingConditions[];
  /** The AI package that starts the conversation, such as a force greet. `groups` then has its conditions. */
  readonly package: PackageSummary | null;
}

export interface PackageSummary extends NamedRef {
  /** Whether the speaker runs the package. */
  readonly verdict: Verdict;
  /** The records that have the package: an NPC, the quest of an alias, a scene or a form list. */
  readonly holders: readonly (NamedRef & { readonly kind: PackageHolder["kind"]; readonly alias: string | null })[];
  /** One entry for each OR group. */
  readonly conditions: readonly string[];
}

/** The return value of a check function. `createGate` adds defaults for the omitted fields. */
export type GateResult = Pick<Gate, "verdict" | "detail"> & Partial<Omit<Gate, "gate">>;

export const createPassResult = (detail: string): GateResult => ({ verdict: "yes", detail });

export const createFailResult = (detail: string, fix: string, plugin: string | undefined): GateResult => ({
  verdict: "no",
  detail,
  fix,
  plugin: plugin ?? null,
});

/** Creates a "maybe" result that has no fix. */
export const createUnknownResult = (detail: string): GateResult => ({ verdict: "maybe", detail });

export const toWarning = (result: GateResult): GateResult => ({ ...result, counts: "warning" });

export function createGate(gate: GateName, counts: Gate["counts"], { verdict, detail, ...rest }: GateResult): Gate {
  const emptyLists = { dependsOn: [], defaults: [], unverified: [], groups: [], rivals: [], conflict: [] };
  return { gate, verdict, counts, detail, fix: null, plugin: null, ...emptyLists, package: null, ...rest };
}

/** Omits the optional keys that are `undefined`, so that the result is unchanged by JSON serialization. */
export function toPlainGroups(groups: ListExplanation["groups"]): ListExplanation["groups"] {
  const omitUndefined = (condition: ConditionResult): ConditionResult =>
    Object.fromEntries(Object.entries(condition).filter(([, value]) => value !== undefined)) as ConditionResult;
  return groups.map((group) => ({ ...group, conditions: group.conditions.map(omitUndefined) }));
}
