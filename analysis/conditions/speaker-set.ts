import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { SpeakerMasks, Verdict } from "../../bindings/conditions/index.js";
import type { Speaker, Speakers, VoiceTypes } from "./speakers.js";
import type { StaticGameData } from "../game-data/index.js";

const MAX_SPEAKERS_FOR_DIRECT_SCAN = 16;

const hasBit = (mask: Uint32Array, speakerIndex: number): boolean =>
  ((mask[speakerIndex >>> 5] >>> (speakerIndex & 31)) & 1) === 1;

/** A snapshot of every speaker's verdict on some lists. Later changes of the game state do not affect it. */
export class SpeakerSet {
  /** `yesCount` and `maybeCount` count only loaded actors. */
  readonly yesCount: number;
  readonly maybeCount: number;
  readonly #masks: SpeakerMasks;
  readonly #speakerCount: number;
  readonly #gameData: StaticGameData;
  readonly #speakers: Speakers;
  readonly #namedPlaceholders: readonly number[];

  /** @internal `namedPlaceholders` has the speaker indexes of the placeholders that the conditions test for. */
  constructor(masks: SpeakerMasks, namedPlaceholders: readonly number[], speakers: Speakers, gameData: StaticGameData) {
    this.yesCount = masks.mustPassCount;
    this.maybeCount = masks.mayPassCount - masks.mustPassCount;
    this.#masks = masks;
    this.#speakerCount = gameData.speakerTable.count;
    this.#gameData = gameData;
    this.#speakers = speakers;
    this.#namedPlaceholders = namedPlaceholders;
  }

  /** The verdict for an NPC that is not loaded. */
  get others(): Verdict {
    return this.#getVerdictByIndex(this.#gameData.speakerTable.others);
  }

  getVerdict(speaker: Speaker): Verdict {
    const { speakerIndex } = speaker;
    return this.#getVerdictByIndex(speakerIndex < this.#speakerCount ? speakerIndex : this.#gameData.speakerTable.any);
  }

  /**
   * Returns the speakers with the verdict `yes`: loaded actors, then missing masters' NPCs that the conditions name.
   */
  yes(): Speaker[] {
    return this.#listSpeakers("yes");
  }

  maybe(): Speaker[] {
    return this.#listSpeakers("maybe");
  }

  /**
   * Returns the voice types of the `yes` and `maybe` speakers, and any that the conditions name, even if no actor has
   * them.
   */
  getVoiceTypes(): VoiceTypes {
    const gameData = this.#gameData;
    const { mayPass } = this.#masks;
    const canSpeak = (speakerIndex: number): boolean => hasBit(mayPass, speakerIndex);
    const namedPlaceholders = this.#getNamedPlaceholders("voice").filter(({ speakerIndex }) => canSpeak(speakerIndex));
    const ids = new Set<LoadOrderFormId>(namedPlaceholders.map(({ id }) => id));
    let complete = namedPlaceholders.length > 0 || gameData.forms.lastMissingPosition < 0 || this.others === "no";

    const addVoiceTypes = (speakerIndex: number): void => {
      const voices = gameData.getPossibleValues(gameData.actors.all[speakerIndex], "voice");
      for (const voice of voices.values) ids.add(voice);
      complete &&= voices.complete || namedPlaceholders.length > 0;
    };
    // With many speakers, finding one member for each voice type is faster than resolving each speaker's voice type.
    const { groups, unknown } = gameData.getFieldIndex("voice");
    if (this.yesCount + this.maybeCount <= MAX_SPEAKERS_FOR_DIRECT_SCAN) {
      this.#visitLoadedActors((word) => mayPass[word], addVoiceTypes);
    } else {
      for (const { values, members } of groups) if (members.some(canSpeak)) for (const voice of values) ids.add(voice);
      if (unknown !== undefined) gameData.speakerTable.getMembers(unknown).filter(canSpeak).forEach(addVoiceTypes);
    }
    ids.delete(0);
    return { ids: [...ids].sort((left, right) => left - right), complete };
  }

  #getVerdictByIndex(speakerIndex: number): Verdict {
    return hasBit(this.#masks.mustPass, speakerIndex)
      ? "yes"
      : hasBit(this.#masks.mayPass, speakerIndex)
        ? "maybe"
        : "no";
  }

  #getNamedPlaceholders(kind: Speaker["kind"]): Speaker[] {
    return this.#namedPlaceholders
      .map((speakerIndex) => this.#speakers.getByIndex(speakerIndex))
      .filter((speaker) => speaker.kind === kind);
  }

  #listSpeakers(verdict: Verdict): Speaker[] {
    const { mustPass, mayPass } = this.#masks;
    const speakers: Speaker[] = [];
    this.#visitLoadedActors(
      (word) => (verdict === "yes" ? mustPass[word] : mayPass[word] & ~mustPass[word]),
      (speakerIndex) => speakers.push(this.#speakers.getByIndex(speakerIndex)),
    );
    return speakers.concat(
      this.#getNamedPlaceholders("missing").filter(
        ({ speakerIndex }) => this.#getVerdictByIndex(speakerIndex) === verdict,
      ),
    );
  }

  #visitLoadedActors(getWord: (word: number) => number, visit: (speakerIndex: number) => void): void {
    const { loadedCount } = this.#gameData.speakerTable;
    for (let word = 0; word * 32 < loadedCount; word++) {
      for (let bits = getWord(word); bits !== 0; bits &= bits - 1) {
        const speakerIndex = word * 32 + 31 - Math.clz32(bits & -bits);
        if (speakerIndex < loadedCount) visit(speakerIndex);
      }
    }
  }
}
