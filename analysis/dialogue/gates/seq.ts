import type { DialogueFiles } from "../model/dialogue-files.js";
import type { Quest } from "../model/types.js";
import { type GateResult, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

export function checkSeq(files: DialogueFiles, quest: Quest | undefined): GateResult {
  if (!quest?.record)
    return quest?.isUnknown
      ? createUnknownResult("Not checked: the quest is not loaded.")
      : createPassResult("Not needed.");
  const seq = files.getSeqStatus(quest);
  if (seq.status === "not-needed") return createPassResult("Not needed: no mod makes the quest Start Game Enabled.");

  const { path, plugin } = seq;
  const createSeqFailure = (cause: string): GateResult =>
    createFailResult(
      `${cause} Without an entry, the quest's dialogue does not work until the game is saved and loaded.`,
      `Generate the file with tes5 seq, and distribute it as ${path}.`,
      plugin.name,
    );
  switch (seq.status) {
    case "listed":
      return createPassResult(`${path} lists the quest.`);
    case "unknown":
      return createUnknownResult(
        files.seqFiles
          ? `Not checked: whether it needs an entry depends on ${quest.missingMaster}, which is missing.`
          : "Not checked: the plugins were opened without their Data directory.",
      );
    case "no-file":
      return createSeqFailure(`${path} does not exist.`);
    case "damaged":
      return createSeqFailure(`${path} is damaged.`);
    case "omitted":
      return createSeqFailure(`${path} does not list ${quest.label}.`);
    case "stale":
      return createSeqFailure(`${path} is stale: it was generated for a different master list.`);
  }
}
