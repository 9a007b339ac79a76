// Maps equivalent queries to one canonical form, so that a fact applies to every condition that tests the same value.

import { type Argument, isPlayer, PLAYER, type Query, type Ref } from "../../bindings/conditions/index.js";
import { getDescriptor } from "../condition-functions/index.js";

/** Papyrus ignores case, and compiles the property `Name` to the variable `::Name_var`. */
export function normalizeVariableName(text: string): string {
  return text.toLowerCase().replace(/^::(.*)_var$/, "$1");
}

const getArgumentKey = (argument: Argument | undefined): string | number | undefined =>
  typeof argument === "object"
    ? `${isPlayer(argument) ? "form" : argument.kind}:${argument.id}:${argument.selector}`
    : typeof argument === "string"
      ? normalizeVariableName(argument)
      : argument;

/** Returns a string that is equal for queries that have the same value in every game state. */
export function getQueryKey(query: Query): string {
  const { function: conditionFunction, runOn, parameter1, parameter2 } = normalizeQuery(query);
  return `${conditionFunction.index} ${getArgumentKey(runOn)} ${getArgumentKey(parameter1)} ${getArgumentKey(parameter2)}`;
}

/** Returns the canonical form of `query`, which all equivalent queries share. */
export function normalizeQuery(query: Query): Query {
  return getDescriptor(query.function).normalize?.(query) ?? query;
}

/** A target that is known to be the player becomes the player, so that the fact does not depend on a list's target. */
const normalizePlayerRef = <Value extends Argument | undefined>(argument: Value): Value | Ref =>
  typeof argument === "object" && isPlayer(argument) ? PLAYER : argument;

export function normalizeFactQuery(originalQuery: Query): Query {
  const query = normalizeQuery(originalQuery);
  return { ...query, runOn: normalizePlayerRef(query.runOn), parameter1: normalizePlayerRef(query.parameter1) };
}
