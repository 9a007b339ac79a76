import type { FunctionFamily, ParameterType } from "./condition-parameters.js";
import { REFERENCE_FUNCTIONS } from "./reference-functions.js";
import { GLOBAL_FUNCTIONS } from "./global-functions.js";

export interface ConditionFunction {
  /** The function index that a CTDA stores. */
  readonly index: number;
  readonly name: string;
  /** The types of the parameters, at most two. */
  readonly parameters: readonly ParameterType[];
  /** Whether the result depends on the run-on reference. */
  readonly needsReference: boolean;
}

const expandFamilies = (families: readonly FunctionFamily[], needsReference: boolean): ConditionFunction[] =>
  families.flatMap(([parameters, indices]) =>
    Object.entries(indices).map(([name, index]) => ({ index, name, parameters, needsReference })),
  );

/** Every function that a condition can call, by index. */
export const CONDITION_FUNCTIONS: ReadonlyMap<number, ConditionFunction> = new Map(
  [...expandFamilies(REFERENCE_FUNCTIONS, true), ...expandFamilies(GLOBAL_FUNCTIONS, false)].map((entry) => [
    entry.index,
    entry,
  ]),
);
