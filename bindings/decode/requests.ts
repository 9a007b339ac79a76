// The decoder's tasks, with all that a thread needs to run them.

import type { FileWork, PluginFile, RecordIndex, TaskRequest } from "../plugin/index.js";
import { getSchema } from "./compiled-schema.js";
import { type DecodeInput, type DecodeOutput, task as decodeTask } from "./decode-task.js";
import { TASK_SCRIPT as DECODE_SCRIPT } from "./generated/decode-task.js";
import { TASK_SCRIPT as JSON_SCRIPT } from "./generated/json-task.js";
import { type JsonOutput, type JsonPartInput, task as jsonTask } from "./json-task.js";

export type DecodeRequest = TaskRequest<DecodeInput, boolean, DecodeOutput>;

export function createDecodeRequest(input: DecodeInput): DecodeRequest {
  return { task: decodeTask, script: DECODE_SCRIPT, module: getSchema().module, input };
}

/** The work of a `DecodeRequest` on the ascending `rows` of `index`, by default all records of `file`. */
export function createDecodeWork(file: PluginFile, rows?: Uint32Array, index?: RecordIndex): FileWork<boolean> {
  return { file, index, rows, createInput: () => file.header.isLocalized };
}

export function createJsonRequest(): TaskRequest<Uint8Array, JsonPartInput, JsonOutput> {
  const schema = getSchema();
  return { task: jsonTask, script: JSON_SCRIPT, module: schema.module, input: schema.selectAll() };
}
