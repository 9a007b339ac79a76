// A query is a condition without its comparison: a function, its arguments and its run-on. Conditions and facts both
// contain a query, which is how facts are matched to conditions.

import { UNREADABLE_FUNCTION } from "../../assembly/conditions/layout.js";
import type { LoadOrderFormId } from "../formid/index.js";
import {
  CONDITION_FUNCTIONS,
  type ConditionFunction,
  PARAMETER_TYPES,
  type ParameterKind,
  VATS_VALUES,
} from "../../schema/conditions/index.js";
import { PLAYER_REFERENCE } from "./engine-forms.js";

/** A symbolic reference to a game object, used as a run-on or an argument. */
export interface Ref {
  readonly kind:
    | "speaker"
    | "target"
    | "form"
    | "alias"
    | "combatTarget"
    | "linkedReference"
    | "packageData"
    | "eventMember"
    /** Parameter 1 of GetEventData: a function and the event member that it is applied to. */
    | "eventQuery";
  /** The form, or the quest that owns the alias or event. For `target`, the player's reference if known, or else 0. */
  readonly id: LoadOrderFormId;
  /** The alias ID, package input or event member. For a combat target or linked reference, 1 if it is the target's. */
  readonly selector: number;
}

/** A reference or alias is a `Ref`, and any other form is its load-order FormID. An absent argument is 0. */
export type Argument = number | string | Ref;

export interface Query {
  readonly function: ConditionFunction;
  /** Undefined if the function ignores its run-on. */
  readonly runOn: Ref | undefined;
  readonly parameter1: Argument;
  readonly parameter2: Argument;
  /** Set for a GetQuestRunning query on the quest that owns the condition. */
  readonly isOwningQuest?: true;
}

export const createRef = (kind: Ref["kind"], id: LoadOrderFormId = 0, selector = 0): Ref => ({ kind, id, selector });

export const SPEAKER = createRef("speaker");
export const TARGET = createRef("target");
export const PLAYER = createRef("form", PLAYER_REFERENCE);
export const PLAYER_AS_TARGET = createRef("target", PLAYER_REFERENCE);

/** A pseudo-function for conditions that are malformed or are in a missing master. */
export const UNREADABLE: ConditionFunction = {
  index: UNREADABLE_FUNCTION,
  name: "Unreadable",
  parameters: [],
  needsReference: false,
};

let functionsByName: Map<string, ConditionFunction> | undefined;

/** Looks up a condition function by `name`, ignoring case. */
export function findFunction(name: string): ConditionFunction | undefined {
  functionsByName ??= new Map(
    [...CONDITION_FUNCTIONS.values()].flatMap((entry) =>
      [entry.name, entry.name.toLowerCase()].map((name) => [name, entry]),
    ),
  );
  return functionsByName.get(name.toLowerCase());
}

/** Like `findFunction`, but throws if `name` is unknown. Use it for literal names, not for user input. */
export function getFunction(name: string): ConditionFunction {
  const conditionFunction = functionsByName?.get(name) ?? findFunction(name);
  if (!conditionFunction) throw new Error(`No condition function is named ${name}.`);
  return conditionFunction;
}

export function createQuery(
  conditionFunction: ConditionFunction,
  parameter1: Argument = 0,
  parameter2: Argument = 0,
  runOn?: Ref,
): Query {
  return { function: conditionFunction, runOn, parameter1, parameter2 };
}

/** Functions that use their run-on although the engine does not require one. */
const RUN_ON_OPTIONAL = new Set(["DoesNotExist", "HasLoaded3D"]);

export function usesRunOn(conditionFunction: ConditionFunction): boolean {
  return conditionFunction.needsReference || RUN_ON_OPTIONAL.has(conditionFunction.name);
}

/** Returns undefined if the function has no parameter at `position`. */
export function getParameterKind(
  conditionFunction: ConditionFunction,
  position: 0 | 1,
  parameter1: Argument,
): ParameterKind | undefined {
  if (position >= conditionFunction.parameters.length) return undefined;
  const kind: ParameterKind = PARAMETER_TYPES[conditionFunction.parameters[position]];
  return kind.valueType === "vatsValue" ? (VATS_VALUES[parameter1 as number] ?? PARAMETER_TYPES.int) : kind;
}

export function isSameRef(left: Ref, right: Ref): boolean {
  return left.kind === right.kind && left.id === right.id && left.selector === right.selector;
}

export function isPlayer({ kind, id }: Ref): boolean {
  return id === PLAYER_REFERENCE && (kind === "form" || kind === "target");
}
