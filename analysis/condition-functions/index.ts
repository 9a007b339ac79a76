export type { FunctionContext, Subject } from "./context.js";
export type { FunctionDescriptor, Implication } from "./descriptor.js";
export { ANY_NUMBER, BOOLEAN, createIntegerDomain, type Domain, getAdjacentValue } from "./domains.js";
export { getDescriptor, getDomain, isExclusiveQuery, listPossibleValues, requiresForm } from "./registry.js";
