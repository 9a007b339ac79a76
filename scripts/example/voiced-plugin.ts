// Builds a plugin together with the SEQ file and the voice files that its dialogue needs.

import {
  encodeAscii,
  toBytes,
  buildFuzFile,
  buildLine,
  buildPlugin,
  buildSeqFile,
  buildTopic,
  encodeUint16,
  encodeUint32,
} from "../builder/index.js";
import type { BuiltPlugin, LineOptions, PluginOptions, RecordNode, TopicOptions } from "../builder/index.js";

export interface VoicedLine extends LineOptions {
  /** The voice types for which the line has audio files. */
  recordedBy: readonly string[];
}

export interface VoicedTopic extends TopicOptions {
  lines: Record<string, VoicedLine>;
}

export interface VoicedPluginParts {
  name: string;
  options: PluginOptions;
  records: RecordNode[];
  /** The Start Game Enabled quest, among `records`, that owns all topics. */
  quest: string;
  topics: Record<string, VoicedTopic>;
}

const WMA_V2 = 0x161;
const EMPTY_XWMA_CHUNKS = [
  [
    encodeAscii("XWMA"),
    encodeAscii("fmt "),
    encodeUint32(18),
    encodeUint16(WMA_V2, 1),
    encodeUint32(44_100, 6000),
    encodeUint16(2230, 16, 0),
  ],
  [encodeAscii("dpds"), encodeUint32(0), encodeAscii("data"), encodeUint32(0)],
];
/** A valid FUZ file with placeholder lip data and no audio samples. */
const VOICE_FILE = buildFuzFile(
  toBytes(encodeAscii("RIFF"), encodeUint32(toBytes(EMPTY_XWMA_CHUNKS).length), EMPTY_XWMA_CHUNKS),
  new Uint8Array(4),
);

/** The Creation Kit truncates the quest and topic editor IDs to a total of 25 characters. */
function formatVoiceFileStem(quest: string, topicId: string, formId: number): string {
  const shortQuest = quest.length + topicId.length > 25 ? quest.slice(0, 10) : quest;
  const objectId = (formId & 0xffffff).toString(16).toUpperCase().padStart(8, "0");
  return `${shortQuest}_${topicId.slice(0, 25 - shortQuest.length)}_${objectId}`;
}

export function buildVoicedPlugin({ name, options, records, quest, topics }: VoicedPluginParts): BuiltPlugin {
  const topicRecords = Object.entries(topics).map(([topicId, spec]) => {
    const ids = Object.keys(spec.lines);
    const lines = ids.map((id, index) => buildLine(id, { previous: ids[index - 1] ?? 0, ...spec.lines[id] }));
    return buildTopic(topicId, { quest, ...spec }, lines);
  });
  const built = buildPlugin(name, [...records, ...topicRecords], { author: "tes5", ...options });

  const files = { ...built.files, [`Seq/${name.replace(/\.es.$/, "")}.seq`]: buildSeqFile(built, [quest]) };
  for (const [topicId, { lines }] of Object.entries(topics)) {
    for (const [id, { recordedBy, responses }] of Object.entries(lines)) {
      const stem = formatVoiceFileStem(quest, topicId, built.getFormId(id));
      for (const voice of recordedBy) {
        for (let number = 1; number <= (responses?.length ?? 1); number++) {
          files[`Sound/Voice/${name}/${voice}/${stem}_${number}.fuz`] = VOICE_FILE;
        }
      }
    }
  }
  return { ...built, files };
}
