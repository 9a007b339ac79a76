// Voice file paths: Sound/Voice/<plugin>/<voice type>/<quest>_<topic>_<object ID>_<response number>.fuz.

import { parseFormKey } from "../../../bindings/formid/index.js";
import { formatFormId } from "../../../bindings/io/index.js";
import type { Line } from "./types.js";

export const VOICE_ROOT = "Sound/Voice";
/** The audio formats that the game supports. */
export const AUDIO_EXTENSIONS = ["fuz", "xwm", "wav"] as const;

const MAX_EDITOR_IDS_LENGTH = 25;
const SHORT_QUEST_LENGTH = 10;

/** The file of one response, for any voice type. */
export interface VoiceFile {
  /** The line that owns the audio: the shared info, if one is used. */
  readonly line: Line;
  /** The zero-based index of the response. */
  readonly response: number;
  readonly number: number;
  /** The plugin's voice directory, which has one subdirectory per voice type. */
  readonly folder: string;
  /** The file name without extension. Undefined if the editor ID of the quest or topic is in a missing master. */
  readonly name: string | undefined;
  /** The object ID and response number, which do not change when the quest or topic is renamed. */
  readonly suffix: string;
}

export function formatVoiceFilePrefix(questEditorId: string, topicEditorId: string): string {
  const fits = questEditorId.length + topicEditorId.length <= MAX_EDITOR_IDS_LENGTH;
  const quest = fits ? questEditorId : questEditorId.slice(0, SHORT_QUEST_LENGTH);
  return `${quest}_${topicEditorId.slice(0, MAX_EDITOR_IDS_LENGTH - quest.length)}`;
}

/**
 * Returns one file per response, except for responses that play a sound record. Returns an empty array if the line's
 * shared info is not loaded.
 */
export function voiceFilesOf(user: Line): VoiceFile[] {
  const line = user.responseSource;
  if (!line) return [];
  const { topic, quest } = line;
  const prefix =
    topic.isUnknown || quest?.isUnknown
      ? undefined
      : formatVoiceFilePrefix(quest?.editorId ?? "", topic.editorId ?? "");
  const objectId = formatFormId(parseFormKey(line.key)!.objectId);
  const folder = `${VOICE_ROOT}/${line.origin}`;
  return line.record.responses.flatMap(({ sound, number = 0 }, response) => {
    const suffix = `_${objectId}_${number}`;
    return sound ? [] : { line, response, number, folder, name: prefix && prefix + suffix, suffix };
  });
}

interface VoiceFileParts {
  readonly plugin: string | undefined;
  readonly voiceType: string | undefined;
  readonly prefix: string;
  readonly objectId: number;
  readonly number: number;
  readonly extension: string | undefined;
}

/** Parses a file name or path. Editor IDs can contain underscores, so the name is matched from the right. */
export function parseVoiceFile(path: string): VoiceFileParts | undefined {
  const [name, voiceType, plugin] = path.split(/[\\/]/).reverse() as [string, string?, string?];
  const match = /^(.*)_([0-9a-f]{8})_(\d+)(?:\.(\w+))?$/i.exec(name);
  if (!match) return undefined;
  const [, prefix, objectId, number, extension] = match as unknown as [string, string, string, string, string?];
  return { plugin, voiceType, prefix, objectId: parseInt(objectId, 16), number: Number(number), extension };
}
