// Assigns each speaker an index, which is its bit position in the core's masks. The loaded actors come first. They are
// followed by placeholders for speakers without a loaded record, which are appended on first use.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { Column, ValueRange } from "./value-range.js";
import type { SpeakerSelector } from "../../bindings/conditions/index.js";

export type SpeakerKind =
  /** A loaded NPC or talking activator. */
  | "actor"
  /** A specific NPC in a missing master. */
  | "missing"
  /** Any actor with one voice type. */
  | "voice"
  /** Any NPC that is not loaded. */
  | "others"
  | "any"
  | "player";

interface Placeholder {
  readonly kind: SpeakerKind;
  readonly id: LoadOrderFormId;
}

export class SpeakerTable {
  /** The sorted speaker indexes of each group, by group index. */
  readonly groups: number[][] = [];
  /** The indexes of the groups that have changed since they were last copied into the core. */
  readonly changedGroups = new Set<number>();
  readonly #placeholders: Placeholder[] = [];
  readonly #indexByMissingNpc = new Map<LoadOrderFormId, number>();
  readonly #indexByVoiceType = new Map<LoadOrderFormId, number>();

  readonly loaded: SpeakerSelector;
  /** Selects all placeholders, including the player. */
  readonly placeholders = this.#createGroup([]);
  readonly voices = this.#createGroup([]);
  /** Selects the members of `voices` whose voice type is in a missing master. */
  readonly missingVoices = this.#createGroup([]);
  readonly any: number;
  readonly others: number;
  readonly player: number;

  constructor(readonly loadedCount: number) {
    this.loaded = this.#createGroup(Array.from({ length: loadedCount }, (_, speakerIndex) => speakerIndex));
    this.any = this.#addPlaceholder("any", 0);
    this.others = this.#addPlaceholder("others", 0);
    this.player = this.#addPlaceholder("player", 0);
  }

  get count(): number {
    return this.loadedCount + this.#placeholders.length;
  }

  getPlaceholder(speakerIndex: number): Placeholder | undefined {
    return speakerIndex < this.loadedCount ? undefined : this.#placeholders[speakerIndex - this.loadedCount];
  }

  internMissingNpc(npc: LoadOrderFormId): number {
    return this.#indexByMissingNpc.getOrInsertComputed(npc, () => this.#addPlaceholder("missing", npc));
  }

  internVoiceType(voiceType: LoadOrderFormId, isInMissingMaster: boolean): number {
    return this.#indexByVoiceType.getOrInsertComputed(voiceType, () => {
      const speakerIndex = this.#addPlaceholder("voice", voiceType);
      this.#addToGroup(this.voices, speakerIndex);
      if (isInMissingMaster) this.#addToGroup(this.missingVoices, speakerIndex);
      return speakerIndex;
    });
  }

  /** `members` must be in ascending order. */
  createSelector(members: number[]): SpeakerSelector {
    return members.length === 1 ? members[0] : this.#createGroup(members);
  }

  getMembers(selector: SpeakerSelector): readonly number[] {
    return selector >= 0 ? [selector] : this.groups[~selector];
  }

  /** Returns the range that the column assigns to `speakerIndex`. */
  getRange({ defaultRange, cases }: Column, speakerIndex: number): ValueRange {
    return (
      cases.findLast(({ selector }) =>
        selector >= 0 ? selector === speakerIndex : includesSorted(this.groups[~selector], speakerIndex),
      )?.range ?? defaultRange
    );
  }

  #addPlaceholder(kind: SpeakerKind, id: LoadOrderFormId): number {
    const speakerIndex = this.count;
    this.#placeholders.push({ kind, id });
    this.#addToGroup(this.placeholders, speakerIndex);
    return speakerIndex;
  }

  #createGroup(members: number[]): SpeakerSelector {
    this.changedGroups.add(this.groups.length);
    return ~(this.groups.push(members) - 1);
  }

  #addToGroup(group: SpeakerSelector, speakerIndex: number): void {
    this.groups[~group].push(speakerIndex);
    this.changedGroups.add(~group);
  }
}

function includesSorted(sorted: readonly number[], value: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
