import type { FormKey, LoadOrderFormId } from "../../bindings/formid/index.js";
import {
  createAmbiguousError,
  createNotFoundError,
  type FormRef,
  type LoadOrder,
  unquote,
} from "../../bindings/load-order/index.js";
import { findSimilarNames, Tes5Error } from "../../bindings/io/index.js";
import { PLAYER_REFERENCE, type Verdict } from "../../bindings/conditions/index.js";
import {
  type Actor,
  filterByName,
  findUnloadedForm,
  findUnloadedFormId,
  type SpeakerKind,
  type StaticGameData,
  TemplateFlag,
} from "../game-data/index.js";

export interface VoiceTypes {
  readonly ids: LoadOrderFormId[];
  /** False if a missing master may define more voice types. */
  readonly complete: boolean;
}

/** The subject for which conditions are evaluated. An evaluator has one object per speaker, so `===` compares them. */
export class Speaker {
  readonly #gameData: StaticGameData;
  #label: string | undefined;

  /** @internal */
  constructor(
    gameData: StaticGameData,
    /** @internal */
    readonly speakerIndex: number,
    readonly kind: SpeakerKind,
    /** The FormID of the NPC, talking activator or voice type, or else 0. */
    readonly id: LoadOrderFormId,
  ) {
    this.#gameData = gameData;
  }

  get key(): FormKey | undefined {
    return this.id ? this.#gameData.order.keyOf(this.id) : undefined;
  }

  /** The editor ID, or else the form key, or else the kind. */
  get label(): string {
    return (this.#label ??= this.id ? this.#gameData.forms.getLabel(this.id) : this.kind);
  }

  toJSON(): object {
    return { kind: this.kind, key: this.key ?? null, label: this.label };
  }
}

const SPEAKER_TYPES = ["NPC_", "TACT", "VTYP"] as const;

export class Speakers {
  readonly #gameData: StaticGameData;
  readonly #byIndex = new Map<number, Speaker>();

  /** @internal */
  constructor(gameData: StaticGameData) {
    this.#gameData = gameData;
  }

  /** The number of loaded NPCs and talking activators, excluding the player and deleted records. */
  get count(): number {
    return this.#gameData.speakerTable.loadedCount;
  }

  /** A placeholder for any speaker, with no known attributes. */
  get any(): Speaker {
    return this.getByIndex(this.#gameData.speakerTable.any);
  }

  /** A placeholder for any NPC that is not loaded. */
  get others(): Speaker {
    return this.getByIndex(this.#gameData.speakerTable.others);
  }

  /** @internal */
  getByIndex(speakerIndex: number): Speaker {
    return this.#byIndex.getOrInsertComputed(speakerIndex, () => {
      const { kind, id } = this.#gameData.speakerTable.getPlaceholder(speakerIndex) ?? {
        kind: "actor",
        id: this.#gameData.actors.all[speakerIndex].id,
      };
      return new Speaker(this.#gameData, speakerIndex, kind, id);
    });
  }

  /**
   * Returns the speaker for an NPC, a talking activator, a reference that places one, or a voice type. A form in a
   * missing master is treated as an NPC, unless a loaded actor uses it as a voice type.
   */
  findByForm(form: FormRef): Speaker | undefined {
    const gameData = this.#gameData;
    const id = gameData.order.idOf(form);
    if (id === PLAYER_REFERENCE) return this.getByIndex(gameData.speakerTable.player);
    const isVoice = gameData.forms.isInMissingMaster(id)
      ? gameData.isUsedByAnyActor(id) || findUnloadedForm(id, gameData.order)?.type === "VTYP"
      : gameData.forms.hasType(id, "VTYP");
    if (isVoice) return this.getByVoiceType(id);
    const speakerIndex = gameData.findSpeakerIndex(id) ?? gameData.findSpeakerIndex(gameData.locationIndex.getBase(id));
    return speakerIndex === undefined ? undefined : this.getByIndex(speakerIndex);
  }

  /** Returns a placeholder for any actor with `voiceType`, which may be in a missing master. */
  getByVoiceType(voiceType: LoadOrderFormId): Speaker {
    return this.getByIndex(this.#gameData.getVoiceSpeakerIndex(voiceType));
  }

  /**
   * `text` is "any", an editor ID, a form key, a FormID, or a display name or a part of one. Throws a `Tes5Error` unless exactly one
   * speaker matches.
   */
  find(text: string): Speaker {
    const { order } = this.#gameData;
    const name = unquote(text);
    if (name.toLowerCase() === "any") return this.any;
    const id = order.idOf(name);
    const exact = id ? this.findByForm(id) : undefined;
    if (exact) return exact;

    const toSpeakers = (forms: readonly FormRef[]): Speaker[] => forms.flatMap((form) => this.findByForm(form) ?? []);
    let matches = toSpeakers(order.findEditorId(name, SPEAKER_TYPES));
    if (matches.length === 0) matches = toSpeakers([findUnloadedFormId(name, ["VTYP"], order)].filter(Boolean));
    if (matches.length === 0) matches = this.#findByName(name);
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) throw this.#createNotFoundError(name, order);
    throw createAmbiguousError(name, "speaker", matches, (speaker) => [
      speaker.key,
      speaker.label === speaker.key ? undefined : speaker.label,
      this.getDisplayName(speaker),
    ]);
  }

  /** Returns the name that the game displays, which may be inherited from a template. */
  getDisplayName(speaker: Speaker): string | undefined {
    return speaker.kind === "actor"
      ? this.#readDisplayName(this.#gameData.actors.all[speaker.speakerIndex])
      : undefined;
  }

  /** Resolves the voice types of `speaker` through templates, leveled lists and the race's default. */
  getVoiceTypes(speaker: Speaker): VoiceTypes {
    if (speaker.kind === "voice") return { ids: [speaker.id], complete: true };
    if (speaker.kind !== "actor") return { ids: [], complete: false };
    const { values, complete } = this.#gameData.getPossibleValues(
      this.#gameData.actors.all[speaker.speakerIndex],
      "voice",
    );
    return { ids: values.filter((voice) => voice !== 0), complete };
  }

  /** Whether the race of `speaker` has the Allow PC Dialogue flag. A talking activator does not need it. */
  canTalkToPlayer(speaker: Speaker): Verdict {
    const gameData = this.#gameData;
    if (speaker.kind !== "actor") return "maybe";
    const actor = gameData.actors.all[speaker.speakerIndex];
    if (!actor.isNpc) return "yes";
    const { values, complete } = gameData.getPossibleValues(actor, "race");
    const flags = new Set(values.map((race) => gameData.races.get(race)?.allowsPlayerDialogue));
    return !complete || flags.size > 1 || flags.has(undefined) ? "maybe" : flags.has(true) ? "yes" : "no";
  }

  /** A whole display name takes precedence over the editor ID of a reference, and that over a part of a name. */
  #findByName(name: string): Speaker[] {
    const { order, actors } = this.#gameData;
    const named = filterByName(actors.all, (actor) => this.#readDisplayName(actor), name).map(({ speakerIndex }) =>
      this.getByIndex(speakerIndex),
    );
    const isWholeName = named.length > 0 && this.getDisplayName(named[0])!.length === name.length;
    const placed = isWholeName ? [] : order.findEditorId(name, ["ACHR"]).flatMap((form) => this.findByForm(form) ?? []);
    return placed.length > 0 ? placed : named;
  }

  #readDisplayName(actor: Actor): string | undefined {
    const sources = this.#gameData.actors.findFirstSources(actor, TemplateFlag.BaseData).values;
    return (sources.length === 1 ? sources[0] : actor).name;
  }

  #createNotFoundError(name: string, order: LoadOrder): Tes5Error {
    const deleted = order.get(name, ...SPEAKER_TYPES);
    if (deleted) return new Tes5Error("unknown-record", `${name} is deleted by ${deleted.plugin.name}.`);
    const names = new Set(this.#gameData.actors.all.flatMap((actor) => this.#readDisplayName(actor) ?? []));
    const suggestions = findSimilarNames(name, names);
    const error = createNotFoundError(order, name, SPEAKER_TYPES);
    return suggestions.length === 0
      ? error
      : new Tes5Error(error.code, `${error.message} There are NPCs named ${suggestions.join(", ")}.`);
  }
}
