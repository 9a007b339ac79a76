export { findLowerBound, readChunksSync } from "./batch.js";
export { createDataView, type RecordBody } from "./body.js";
export { type DeepScan, runDeepScan } from "./deep-scan.js";
export { toProblems } from "./error-messages.js";
export { type PluginHeader, readHeader } from "./header.js";
export { type BatchTask, runJob, type TaskRequest } from "./job.js";
export { type ParseErrors, takeParseErrors } from "./parse-errors.js";
export type { FileWork } from "./plan-jobs.js";
export { needsCellGroups, type PluginFile, readPluginFile, readPluginFileUnbuffered } from "./plugin-file.js";
export { ProblemList } from "./problem-list.js";
export type { GroupIndex, RecordIndex } from "./record-index.js";
export {
  type FinishedJob,
  type Progress,
  runBatches,
  runBatchesSync,
  streamBatches,
  type WorkOptions,
} from "./run-batches.js";
export { SharedResult } from "./shared-result.js";
export { serializeError, type WorkerReply, type WorkerRequest } from "./worker-protocol.js";
