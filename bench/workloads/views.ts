// The workloads as plain loops over record views, which is what most programs start with.

import type { RecordOf } from "tes5";
import { type Answer, createAnswer, getObjectId, hashText, type WorkloadInput } from "./answer.js";
import { importAndOpenLoadOrder, importAndOpenPlugin } from "./open.js";

function sumRecords<View>(records: Iterable<View>, hashRecord: (record: View) => number): Answer {
  let recordCount = 0;
  let sum = 0;
  for (const record of records) {
    recordCount++;
    sum += hashRecord(record);
  }
  return createAnswer(recordCount, sum);
}

function hashNpc({ editorId, name, race, factions }: RecordOf<"NPC_">): number {
  let sum = hashText(editorId) + hashText(name) + getObjectId(race?.formId);
  for (const { faction } of factions) sum += getObjectId(faction?.formId);
  return sum;
}

export async function readFormIds(input: WorkloadInput): Promise<Answer> {
  const plugin = await importAndOpenPlugin(input);
  return sumRecords(plugin.records(), ({ fileFormId }) => getObjectId(fileFormId));
}

export async function findWinners(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  return sumRecords(order.records(), (record) => order.getPluginOfRecord(record).position);
}

export async function readEditorIds(input: WorkloadInput): Promise<Answer> {
  const plugin = await importAndOpenPlugin(input);
  return sumRecords(plugin.records(), ({ editorId }) => hashText(editorId));
}

/** Decodes the records of `types`, or all records. The answer has only editor IDs: the tests compare the fields. */
export async function readFields(input: WorkloadInput, types?: readonly string[]): Promise<Answer> {
  const plugin = await importAndOpenPlugin(input);
  const records = types ? types.values().flatMap((type) => plugin.records(type)) : plugin.records();
  return sumRecords(records, ({ fields, editorId }) => (fields ? hashText(editorId) : 0));
}

export async function readPlacements(input: WorkloadInput): Promise<Answer> {
  const plugin = await importAndOpenPlugin(input);
  return sumRecords(plugin.records("REFR"), ({ base, position }) => {
    const coordinateSum = position ? (position.x | 0) + (position.y | 0) + (position.z | 0) : 0;
    return getObjectId(base?.fileFormId) + coordinateSum;
  });
}

export async function readOneNpc(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  return createAnswer(1, hashNpc(order.require(input.key, "NPC_")));
}

export async function readLines(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  return sumRecords(order.records("INFO"), ({ responses, conditions }) => {
    let sum = 0;
    for (const { text } of responses) sum += hashText(text);
    for (const { functionIndex } of conditions) sum += functionIndex;
    return sum;
  });
}

export async function readWinningNpcs(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  return sumRecords(order.records("NPC_"), hashNpc);
}
