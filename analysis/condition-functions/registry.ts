import { getParameterKind, type Query } from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { ConditionFunction } from "../../schema/conditions/index.js";
import type { FunctionDescriptor } from "./descriptor.js";
import { ANY_NUMBER, type Domain } from "./domains.js";
import { ATTRIBUTE_FUNCTIONS } from "./attributes.js";
import { IDENTITY_FUNCTIONS } from "./identity.js";
import { MEMBERSHIP_FUNCTIONS } from "./membership.js";
import { PLACEMENT_FUNCTIONS } from "./placement.js";
import { POSITION_FUNCTIONS } from "./position.js";
import { QUEST_FUNCTIONS } from "./quests.js";
import { RELATIONSHIP_FUNCTIONS } from "./relationships.js";
import { RUNTIME_FUNCTIONS } from "./runtime.js";

/** Keyed by function name. */
export const DESCRIPTORS: ReadonlyMap<string, FunctionDescriptor> = new Map(
  [
    ATTRIBUTE_FUNCTIONS,
    IDENTITY_FUNCTIONS,
    MEMBERSHIP_FUNCTIONS,
    PLACEMENT_FUNCTIONS,
    POSITION_FUNCTIONS,
    QUEST_FUNCTIONS,
    RELATIONSHIP_FUNCTIONS,
    RUNTIME_FUNCTIONS,
  ].flatMap((table) => Object.entries(table)),
);

/** Any other function can return any number, and gets its value only from stated facts. */
const DEFAULT_DESCRIPTOR: FunctionDescriptor = { domain: ANY_NUMBER };

export const getDescriptor = ({ name }: ConditionFunction): FunctionDescriptor =>
  DESCRIPTORS.get(name) ?? DEFAULT_DESCRIPTOR;

export const getDomain = (conditionFunction: ConditionFunction): Domain => getDescriptor(conditionFunction).domain;

/** Returns the sorted values that the normalized `query` can have, or undefined if only its domain limits them. */
export const listPossibleValues = (query: Query, order: LoadOrder): readonly number[] | undefined =>
  getDescriptor(query.function).listPossibleValues?.(query, order);

/** Whether the normalized `query`, if true, makes every other exclusive query of its function and run-on false. */
export function isExclusiveQuery({ function: conditionFunction, parameter1 }: Query, order: LoadOrder): boolean {
  if (!getDescriptor(conditionFunction).isExclusive) return false;
  const type = order.typeOf(parameter1 as LoadOrderFormId);
  // A voice type parameter that is not loaded may be a form list.
  return conditionFunction.parameters[0] === "voiceType" ? type === "VTYP" : type !== "FLST";
}

const OPTIONAL_FORMS: readonly string[] = ["factionOptional", "owner", "eventForm"];

/** Whether parameter 1 is a form without which the function returns 0. */
export const requiresForm = (conditionFunction: ConditionFunction): boolean =>
  getParameterKind(conditionFunction, 0, 0)?.valueType === "form" &&
  !OPTIONAL_FORMS.includes(conditionFunction.parameters[0]);
