import { deduplicate, formatList, VOICE_ROOT } from "../../dialogue/index.js";
import { getFileName, isAudioMissing, isPlayable, needsRecording, VoiceFileResolver } from "../../voices/index.js";
import type { Rule } from "../rule.js";

const CONSEQUENCE = "Without audio, the game shows the subtitle too briefly to read.";

const FIX = "Run tes5 voices to list missing and misnamed files, or tes5 export --missing to write a recording script.";

export const voiceMissing: Rule = {
  code: "voice-missing",
  severity: "warning",
  summary: "A response has no audio for a voice type that can say it",
  *check(context) {
    const { focusLines, dialogue } = context;
    if (!dialogue.files.voices) return;
    const voiceFileResolver = new VoiceFileResolver(dialogue);
    for (const [plugin, pluginLines] of Map.groupBy(focusLines, (line) => line.responseSource?.origin)) {
      if (plugin === undefined) continue;
      if (!voiceFileResolver.recordings.listRecordings(`${VOICE_ROOT}/${plugin}`).some(isPlayable)) {
        // If the lines only use shared infos of a master, the audio of that master may not be installed.
        const ownedLines = pluginLines.filter((line) => line.origin === plugin && context.usesConditions(line.topic));
        const message = `${plugin} has no voice files. ${CONSEQUENCE}`;
        for (const [quest, questLines] of Map.groupBy(ownedLines, (line) => line.quest)) {
          const line = questLines.find((questLine) => needsRecording(questLine));
          if (line) yield { form: quest?.record ? quest : line, plugin, message, fix: FIX, cause: "unvoiced" };
        }
        continue;
      }
      for (const [line, missingFiles] of Map.groupBy(
        voiceFileResolver.resolveLines(pluginLines).filter(isAudioMissing),
        ({ referringLine }) => referringLine,
      )) {
        const voiceTypes = deduplicate(missingFiles.flatMap(({ voiceType }) => voiceType ?? []));
        const voices = voiceTypes.length > 0 ? formatList(voiceTypes) : "any voice type";
        const message = `There is no ${getFileName(missingFiles[0]) ?? "audio"} for ${voices}. ${CONSEQUENCE}`;
        yield { form: line, message, fix: FIX, cause: voices };
      }
    }
  },
};
