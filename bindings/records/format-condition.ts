// Formats a decoded condition in the `record` style.

import { CONDITION_FUNCTIONS, formatCallSyntax, type Operand, SUBJECT_KEYWORD } from "../../schema/conditions/index.js";
import {
  type AnyRecord,
  type Condition,
  type ConditionParameter,
  Link,
  type Plugin,
  type RecordView,
} from "./record-types.js";
import { findKnownForm } from "./known-forms.js";
import { findOwningQuest } from "./owning-quest.js";
import { toShortestFloat } from "./float.js";

/** Alias names by the byte offset of the quest, and by alias ID. Decoding a quest again for each of its lines would take quadratic time. */
const aliasNamesByPlugin = new WeakMap<Plugin, Map<number, Map<number, string | undefined>>>();

export function formatCondition({ call, operator, value, or }: Condition): string {
  const comparisonValue = typeof value === "number" ? toShortestFloat(value) : formatLink(value);
  return `${call} ${typeof operator === "number" ? `operator${operator}` : operator} ${comparisonValue}${or ? " OR" : ""}`;
}

/** Formats the left side of `condition`. Alias names come from the quest of `owner`, the record that contains it. */
export function formatCall(condition: Condition, owner: RecordView): string {
  const parameters = [condition.parameter1, condition.parameter2].filter((parameter) => parameter !== undefined);
  const ignoresSubject =
    condition.runOn === "subject" && CONDITION_FUNCTIONS.get(condition.functionIndex)?.needsReference === false;
  const call = {
    name: condition.function,
    runOn: ignoresSubject ? undefined : toRunOnOperand(condition, owner),
    arguments: parameters.map((parameter) => toParameterOperand(parameter, owner)),
  };
  return formatCallSyntax(call, "record") + (condition.swapsSubjectAndTarget ? " [swapped]" : "");
}

function formatLink(link: Link | null | undefined): string {
  if (!link) return "None";
  const name = String(link);
  // Only a form without a loaded editor ID is printed as a key.
  return name.includes(":") ? (findKnownForm(name)?.editorId ?? name) : name;
}

function toRunOnOperand({ runOn, reference, runOnSelector }: Condition, owner: RecordView): Operand {
  switch (runOn) {
    case "subject":
      return SUBJECT_KEYWORD;
    case "target":
      return "Target";
    case "combatTarget":
      return "CombatTarget";
    case "linkedReference":
      return "LinkedReference";
    case "reference":
      return formatLink(reference);
    case "questAlias":
      return toAliasOperand(Number(runOnSelector), owner);
    case "packageData":
      return { kind: "packageData", name: String(runOnSelector) };
    case "eventData":
      return { kind: "eventMember", name: String(runOnSelector) };
    default:
      return `RunOn(${runOn})`;
  }
}

function toParameterOperand(parameter: ConditionParameter, owner: RecordView): Operand {
  if (parameter === null || parameter instanceof Link) return formatLink(parameter);
  if (typeof parameter === "number") return String(toShortestFloat(parameter));
  if (typeof parameter === "string") return parameter;
  return "alias" in parameter
    ? toAliasOperand(parameter.alias, owner)
    : { kind: "packageData", name: String(parameter.packageData) };
}

const toAliasOperand = (id: number, owner: RecordView): Operand => ({
  kind: "alias",
  name: findAliasName(id, owner) ?? String(id),
});

function findAliasName(id: number, owner: RecordView): string | undefined {
  const owningQuest = findOwningQuest(owner as AnyRecord);
  const quest = owningQuest instanceof Link ? owningQuest.target : owningQuest;
  if (!quest) return undefined;
  const namesByQuestOffset = aliasNamesByPlugin.getOrInsertComputed(quest.plugin, () => new Map());
  const names = namesByQuestOffset.getOrInsertComputed(
    quest.byteOffset,
    () => new Map(quest.aliases.map((alias) => [alias.id, alias.name])),
  );
  return names.get(id) || undefined;
}
