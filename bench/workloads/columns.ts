// The workloads on the bulk interfaces: the index, winners, the reference index and `readColumns`.
// Text is read with `get`, so that it becomes a string, as it does in Mutagen.

import { type Answer, createAnswer, getObjectId, hashText, type WorkloadInput } from "./answer.js";
import { importAndOpenLoadOrder, importAndOpenPlugin } from "./open.js";

function sumObjectIds(formIds: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < formIds.length; index++) sum = (sum + getObjectId(formIds[index])) | 0;
  return sum;
}

function sumIntegerParts(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum = (sum + (values[index] | 0)) | 0;
  return sum;
}

function sumTextHashes(column: { length: number; get(index: number): unknown }): number {
  let sum = 0;
  for (let index = 0; index < column.length; index++) sum += hashText(column.get(index));
  return sum;
}

export async function readFormIds({ master }: WorkloadInput): Promise<Answer> {
  const { openPlugin } = await import("tes5/scan");
  const { index } = await openPlugin(master);
  return createAnswer(index.count, sumObjectIds(index.formIds));
}

/** Sums the load order position of each form's winner. */
export async function findWinners(input: WorkloadInput): Promise<Answer> {
  const { RECORD_TYPES } = await import("tes5");
  const order = await importAndOpenLoadOrder(input);
  let recordCount = 0;
  let sum = 0;
  for (const type of RECORD_TYPES) {
    const winners = order.winners(type);
    recordCount += winners.count;
    sum += sumIntegerParts(winners.plugins);
  }
  return createAnswer(recordCount, sum);
}

/** Indexes every link, and sums the object IDs of the records that link to `input.key`. */
export async function findReferrers(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  const referrers = await order.referencesTo(input.key);
  return createAnswer(referrers.length, sumObjectIds(referrers.map(({ fileFormId }) => fileFormId)));
}

export async function readEditorIds(input: WorkloadInput): Promise<Answer> {
  const { RECORD_TYPES } = await import("tes5");
  const plugin = await importAndOpenPlugin(input);
  const table = await plugin.readColumns(RECORD_TYPES, ["editorId"]);
  return createAnswer(table.rowCount, sumTextHashes(table.getColumn("editorId")));
}

export async function readPlacements(input: WorkloadInput): Promise<Answer> {
  const plugin = await importAndOpenPlugin(input);
  const table = await plugin.readColumns("REFR", ["base", "position.x", "position.y", "position.z"]);
  const sum =
    sumObjectIds(table.getColumn("base").values) +
    sumIntegerParts(table.getColumn("position.x").values) +
    sumIntegerParts(table.getColumn("position.y").values) +
    sumIntegerParts(table.getColumn("position.z").values);
  return createAnswer(table.rowCount, sum);
}

export async function readLines(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  const table = await order.readColumns("INFO", ["responses.text", "conditions.functionIndex"]);
  const sum =
    sumTextHashes(table.getColumn("responses.text").items) +
    sumIntegerParts(table.getColumn("conditions.functionIndex").items.values);
  return createAnswer(table.rowCount, sum);
}

export async function readWinningNpcs(input: WorkloadInput): Promise<Answer> {
  const order = await importAndOpenLoadOrder(input);
  const table = await order.readColumns("NPC_", ["editorId", "name", "race", "factions.faction"]);
  const sum =
    sumTextHashes(table.getColumn("editorId")) +
    sumTextHashes(table.getColumn("name")) +
    sumObjectIds(table.getColumn("race").values) +
    sumObjectIds(table.getColumn("factions.faction").items.values);
  return createAnswer(table.rowCount, sum);
}
