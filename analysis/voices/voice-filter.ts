import { findSimilarNames, formatSuggestions, Tes5Error } from "../../bindings/io/index.js";
import { type Dialogue, VOICE_ROOT } from "../dialogue/index.js";
import { equalsIgnoreCase } from "./recordings.js";
import type { RequiredVoiceFile } from "./required-voice-files.js";

/**
 * Returns a predicate for files of the voice type `name`: an editor ID, a form key or the name of an audio directory.
 * Throws a `Tes5Error` if `name` matches none.
 */
export function createVoiceTypeMatcher(
  { order, files }: Dialogue,
  name: string,
): (requiredFile: RequiredVoiceFile) => boolean {
  const record = order.find(name, "VTYP");
  const id = record ? order.idOf(record) : order.ownerOf(name)?.missing ? order.idOf(name) : undefined;
  const directoryName = record?.editorId ?? name.trim();
  if (id === undefined) {
    const directoryNames =
      files.voices?.folders(VOICE_ROOT).flatMap((plugin) => files.voices!.folders(`${VOICE_ROOT}/${plugin}`)) ?? [];
    if (!directoryNames.some((other) => equalsIgnoreCase(other, directoryName))) {
      const knownNames = [...Array.from(order.records("VTYP"), ({ editorId }) => editorId ?? ""), ...directoryNames];
      const hint = formatSuggestions(findSimilarNames(directoryName, knownNames));
      const missingMasterHint = order.plugins.some(({ missing }) => missing)
        ? " For a voice type in a missing master, pass its form key."
        : "";
      throw new Tes5Error("unknown-record", `No voice type is named "${name}".${hint}${missingMasterHint}`);
    }
  }
  return ({ voice, voiceType }) => voice === id || (voiceType !== null && equalsIgnoreCase(voiceType, directoryName));
}
