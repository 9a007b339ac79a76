import type { LoadOrderFormId } from "../../bindings/formid/index.js";

/**
 * Actor IDs by voice, at most `MAX_ACTORS_PER_VOICE` each. A voice is the ID of a voice type; or the ID of an NPC or
 * form list in a missing master, as a placeholder for its unknown voice type; or `UNKNOWN_VOICE_TYPE`.
 */
export type ActorsByVoice = ReadonlyMap<LoadOrderFormId, readonly LoadOrderFormId[]>;

/** The voice of a speaker that the loaded plugins do not identify. */
export const UNKNOWN_VOICE_TYPE: LoadOrderFormId = 0;
export const MAX_ACTORS_PER_VOICE = 4;

export interface VoiceTypeSet {
  readonly voices: ActorsByVoice;
  /**
   * "exact": no other voice can pass. "likely": runtime changes can add voices. "open": no condition selects specific
   * speakers.
   */
  readonly precision: "exact" | "likely" | "open";
  /**
   * True if `precision` is "open" but a condition requires a race, sex or class. Allow Default Dialog then does not
   * apply.
   */
  readonly hasTraitTest?: boolean;
}

/** Adds `actors` to the entry for `voice`, up to `MAX_ACTORS_PER_VOICE`. Returns true if `voices` changed. */
export function addVoice(
  voices: Map<LoadOrderFormId, readonly LoadOrderFormId[]>,
  voice: LoadOrderFormId,
  actors: readonly LoadOrderFormId[],
): boolean {
  const existing = voices.get(voice);
  if (existing && existing.length >= MAX_ACTORS_PER_VOICE) return false;
  const added = existing ? actors.filter((actor) => !existing.includes(actor)) : actors;
  if (existing && added.length === 0) return false;
  voices.set(voice, existing ? existing.concat(added.slice(0, MAX_ACTORS_PER_VOICE - existing.length)) : actors);
  return true;
}
