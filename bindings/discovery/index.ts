export { EDITIONS, isOfficialMaster, LIGHT_SLOTS } from "./editions.js";
export { findDataDirectory } from "./find-data-directory.js";
export { createLoadPlan, createSinglePluginPlan } from "./plan-load-order.js";
export type { Edition, LoadOrderSource, LoadPlan, SourceOptions } from "./plan.js";
