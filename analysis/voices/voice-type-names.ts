// Names the voice types of lines. Where the plugins do not determine them, the audio directories are the only evidence.
// A file shows that its voice type is needed. The absence of a file never shows that one is not.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type Dialogue, type Line, type Quest, voiceFilesOf } from "../dialogue/index.js";
import type { LineVoiceResolver } from "./line-voice-resolver.js";
import { equalsIgnoreCase, type Recording, type RecordingIndex } from "./recordings.js";
import { type ActorsByVoice, UNKNOWN_VOICE_TYPE } from "./voice-set.js";

/** Directory names by their lower-case form. */
export type DirectoryNames = ReadonlyMap<string, string>;

const toDirectoryEntry = ({ voiceKey, voiceType }: Recording): [string, string] => [voiceKey, voiceType];

export class VoiceTypeNames {
  readonly #names = new Map<LoadOrderFormId, string | null>();
  #inferredNames: Map<LoadOrderFormId, string | null> | undefined;
  readonly #directoriesByQuest = new Map<Quest, Map<ActorsByVoice, Map<string, string>>>();

  constructor(
    private readonly dialogue: Dialogue,
    private readonly lineVoices: LineVoiceResolver,
    private readonly recordings: RecordingIndex,
  ) {}

  /** Returns null if neither the plugins nor the audio directories determine the name of `voice`. */
  getName(voice: LoadOrderFormId): string | null {
    return this.#names.getOrInsertComputed(voice, this.#findName);
  }

  /**
   * Returns the voice type directories that have any response of `line`, or of a line of its quest with the same speaker
   * tests. All those responses have the same speakers.
   */
  listRecordedDirectories(line: Line): DirectoryNames {
    const { voices, precision } = this.lineVoices.resolveLine(line);
    const peerDirectories =
      line.quest && precision !== "open"
        ? this.#directoriesByQuest.getOrInsertComputed(line.quest, this.#collectDirectories).get(voices)
        : undefined;
    return new Map([...(peerDirectories ?? []), ...this.#listAudio(line).map(toDirectoryEntry)]);
  }

  readonly #findName = (voice: LoadOrderFormId): string | null => {
    const { order } = this.dialogue;
    if (voice === UNKNOWN_VOICE_TYPE) return null;
    if (order.typeOf(voice)) return order.get(voice, "VTYP")?.editorId || null;
    return (this.#inferredNames ??= this.#inferNames()).get(voice) ?? null;
  };

  #listAudio(line: Line): Recording[] {
    return voiceFilesOf(line).flatMap((file) => this.recordings.findAudio(file));
  }

  /** The audio of a shared info serves several lines, so it says nothing about the speakers of one. */
  #listOwnAudio(line: Line): Recording[] {
    return line.isDeleted || line.topic.kind === "shared" || line.sharedInfoId !== 0 ? [] : this.#listAudio(line);
  }

  readonly #collectDirectories = ({ topics }: Quest): Map<ActorsByVoice, Map<string, string>> => {
    const directoriesByVoices = new Map<ActorsByVoice, Map<string, string>>();
    for (const line of topics.flatMap(({ lines }) => lines)) {
      for (const { voiceKey, voiceType } of this.#listOwnAudio(line)) {
        const { voices } = this.lineVoices.resolveLine(line);
        directoriesByVoices.getOrInsert(voices, new Map<string, string>()).set(voiceKey, voiceType);
      }
    }
    return directoriesByVoices;
  };

  /**
   * Infers the name of a voice in a missing master from the directory that has the audio of its lines. The name is null
   * if several directories do.
   */
  #inferNames(): Map<LoadOrderFormId, string | null> {
    const names = new Map<LoadOrderFormId, string | null>();
    for (const line of this.dialogue.model.lines) {
      const recordings = this.#listOwnAudio(line);
      const [voice, secondVoice] = recordings.length > 0 ? this.lineVoices.resolveLine(line).voices.keys() : [];
      if (voice === undefined || secondVoice !== undefined) continue;
      for (const { voiceType } of recordings) {
        const name = names.getOrInsert(voice, voiceType);
        if (name !== null && !equalsIgnoreCase(name, voiceType)) names.set(voice, null);
      }
    }
    return names;
  }
}
