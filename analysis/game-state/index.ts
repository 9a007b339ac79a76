export { FactIndex, type StatedFact } from "./fact-index.js";
export { Fact } from "./fact.js";
export { formatFloat, formatFormName, formatQuery, hasWrongParameterType } from "./format-query.js";
export { GameState } from "./game-state.js";
export { getQueryKey, normalizeQuery, normalizeVariableName } from "./normalize-query.js";
export type { ActorState, QuestState, StateInput } from "./state-input.js";
