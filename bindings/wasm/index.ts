export { acquireArena, Arena, getCoreModule, setCoreModule } from "./arena.js";
export type { Exports } from "./generated/exports.js";
export { INFLATE_FAILURES, inflateZlib } from "./inflate.js";
export { compileCore, instantiateCore } from "./instantiate.js";
export { setThreads, type Threads, threads, type WorkerHandle } from "./threads.js";
