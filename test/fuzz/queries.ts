import * as tes5 from "../../entries/index.node.js";
import { checkColumns, checkJson, checkViews } from "../bindings/columns/agreement.js";
import { captureOutcome } from "./outcome.js";
import { master, mod } from "./seeds.js";

/** Runs every output of the decoder on every record, and throws if two of them disagree. */
export async function readAllFields(order) {
  checkViews(order);
  // A nested path decodes the same subrecords as its top-level field.
  await checkColumns(order, (paths) => paths.filter((path) => !path.includes(".")));
  await checkJson(order);
  return [...order.records()].map((record) => [
    record,
    record.conditions?.map(String),
    [...record.plugin.fieldIds(record.row)],
  ]);
}

/** Opens `files` as a load order, and returns the outcome of every dialogue query on every line and topic. */
export async function runAllQueries(files, newGame: boolean) {
  const order = await tes5.openLoadOrder(files);
  const dialogue = await tes5.openDialogue(order);
  const state = { newGame };
  const queries = [
    ...["any", "Bram", "Ivo", "Soft"].map((speaker) => () => dialogue.say(speaker, { state })),
    ...dialogue.model.lines.flatMap((line) => [
      () => dialogue.why(line, { state }),
      () => dialogue.who(line, { state }),
    ]),
    ...dialogue.model.topics.map((topic) => () => dialogue.topic(topic)),
    () => order.referencesTo(master.getFormKey("Bram")),
    () => tes5.lintDialogue(dialogue),
    () => tes5.auditVoices(dialogue),
    () => tes5.recordingScript(dialogue),
    () => tes5.searchDialogue(dialogue, { text: "e" }),
    () => tes5.makeSeq(order, { plugin: mod.name }),
  ];
  const outcomes = [];
  for (const query of queries) outcomes.push(await captureOutcome(query));
  return [outcomes, await readAllFields(order), order.problems];
}
