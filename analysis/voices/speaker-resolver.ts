// Estimates the voice types that can pass a set of conditions. The Creation Kit's algorithm is not public. This
// estimate matches the Creation Kit exports that it has been compared with. The most selective OR group supplies the
// candidates, and the evaluator, in its voice estimate mode, tests them.

import type { Query, Ref } from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { getDescriptor } from "../condition-functions/index.js";
import { type AliasFill, type Comparison, type Evaluator, type ListId, splitOrGroups } from "../conditions/index.js";
import { acceptsResult, getExpectedBoolean, getFunctionName, isRunOnSpeaker } from "../dialogue/index.js";
import type { Actor, FieldValues, StaticGameData } from "../game-data/index.js";
import {
  type ActorsByVoice,
  addVoice,
  MAX_ACTORS_PER_VOICE,
  UNKNOWN_VOICE_TYPE,
  type VoiceTypeSet,
} from "./voice-set.js";

/** An OR group of conditions on the speaker's record. A group with any other condition can pass for every actor. */
type TestGroup = readonly Comparison[];

/** One actor, or a voice ID that represents every actor with that voice. */
type Candidate = Actor | LoadOrderFormId;

interface CandidateFilter {
  acceptsActor(actor: Actor): boolean;
  acceptsVoice(voice: LoadOrderFormId): boolean;
}

const ACCEPT_ALL: CandidateFilter = { acceptsActor: () => true, acceptsVoice: () => true };

/** Sources differ on the rank of an actor who is not in a faction. */
const NON_MEMBER_RANKS = [-1, -2];

function isSpeakerTest(condition: Comparison): boolean {
  if (!isRunOnSpeaker(condition) || typeof condition.comparand !== "number") return false;
  const { isStaticTrait = false, voiceSelectivity } = getDescriptor(condition.query.function);
  return isStaticTrait || voiceSelectivity !== undefined;
}

/** Whether only the actors that match the parameter of `condition` pass it. */
const requiresMatch = (condition: Comparison): boolean =>
  getFunctionName(condition) === "GetFactionRank"
    ? !NON_MEMBER_RANKS.some((rank) => acceptsResult(condition, rank))
    : getExpectedBoolean(condition) === true;

/** Returns the highest `voiceSelectivity` in `group`, or Infinity if any condition does not select speakers. */
const getSelectivity = (group: TestGroup): number =>
  group.reduce(
    (highest, condition) =>
      Math.max(
        highest,
        requiresMatch(condition) ? (getDescriptor(condition.query.function).voiceSelectivity ?? Infinity) : Infinity,
      ),
    0,
  );

export class SpeakerResolver {
  readonly #evaluator: Evaluator;
  readonly #gameData: StaticGameData;
  readonly #queryNumbers = new Map<Query, number>();
  /** Lists with the same key have the same speaker tests. */
  readonly #keysByList = new Map<ListId, string>();
  readonly #voiceSetsByKey = new Map<string, VoiceTypeSet>();
  readonly #matchesByQuery = new Map<Query, readonly Candidate[]>();
  readonly #voicesByActor = new Map<Actor, FieldValues>();
  readonly #aliasFillsByQuest = new Map<LoadOrderFormId, AliasFill[]>();
  /** The NPCs of missing masters that have been referenced so far. */
  readonly #missingMasterActors = new Set<LoadOrderFormId>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator.forVoiceEstimate();
    this.#gameData = evaluator.gameData;
  }

  resolveActor(actor: LoadOrderFormId): VoiceTypeSet {
    return { voices: this.#collectVoices([this.#toCandidate(actor)], ACCEPT_ALL), precision: "exact" };
  }

  /** Returns the voices that can pass all of `lists`. Lists with the same speaker tests give the same object. */
  resolveLists(lists: readonly ListId[]): VoiceTypeSet {
    let key = "";
    for (const list of lists) key += this.#keysByList.getOrInsertComputed(list, this.#computeKey);
    return this.#voiceSetsByKey.getOrInsertComputed(key, () =>
      this.#resolveGroups(
        lists,
        lists.flatMap((list) => this.#getTestGroups(list)),
      ),
    );
  }

  readonly #computeKey = (list: ListId): string => {
    let key = "";
    for (const { query, accepted, comparand, endsGroup } of this.#getTestGroups(list).flat()) {
      const queryNumber = this.#queryNumbers.getOrInsert(query, this.#queryNumbers.size);
      key += `${queryNumber} ${accepted} ${comparand as number}${endsGroup ? "&" : "|"}`;
    }
    return key;
  };

  #getTestGroups(list: ListId): TestGroup[] {
    return splitOrGroups(this.#evaluator.getComparisons(list)).filter((group) => group.every(isSpeakerTest));
  }

  #resolveGroups(lists: readonly ListId[], groups: readonly TestGroup[]): VoiceTypeSet {
    const selectingGroups = groups
      .filter((group) => getSelectivity(group) < Infinity)
      .sort((a, b) => getSelectivity(a) - getSelectivity(b));
    // The candidates of a group pass that group, so it needs no test if it is the only one.
    const needsFilter = groups.length > Math.min(selectingGroups.length, 1);
    const filter = needsFilter ? this.#createFilter(lists, groups) : ACCEPT_ALL;
    if (selectingGroups.length === 0) {
      const hasTraitTest = groups.some((group) => group.every(requiresMatch));
      return { voices: this.#collectVoices(this.#listAllVoices(), filter), precision: "open", hasTraitTest };
    }

    // If one group gives unknown voices, as an NPC in a missing master does, a later group may give known ones.
    let fallback: VoiceTypeSet | undefined;
    for (const group of selectingGroups) {
      const candidates =
        group.length === 1 ? this.#selectCandidates(group[0]) : group.flatMap((test) => this.#selectCandidates(test));
      const passingVoices = this.#collectVoices(candidates, filter);
      // If no candidate passes with the plugins' static data, assume that the author expects a change at runtime.
      const voices = passingVoices.size > 0 ? passingVoices : this.#collectVoices(candidates, ACCEPT_ALL);
      const areVoiceTypesLoaded = voices.keys().every((voice) => this.#gameData.forms.hasType(voice, "VTYP"));
      const isExact = areVoiceTypesLoaded && group.every(({ query }) => getDescriptor(query.function).isImmutable);
      const voiceSet: VoiceTypeSet = { voices, precision: isExact ? "exact" : "likely" };
      if (areVoiceTypesLoaded) return voiceSet;
      fallback ??= voiceSet;
    }
    return fallback!;
  }

  #createFilter(lists: readonly ListId[], groups: readonly TestGroup[]): CandidateFilter {
    const evaluator = this.#evaluator;
    const { speakers } = evaluator;
    const speakerSet = evaluator.speakersOf(lists);
    const hasVoiceTest = groups.some((group) => group.every((test) => getFunctionName(test) === "GetIsVoiceType"));
    return {
      acceptsActor: ({ speakerIndex }) => speakerSet.getVerdict(speakers.getByIndex(speakerIndex)) !== "no",
      acceptsVoice: (voice) =>
        !hasVoiceTest ||
        !this.#gameData.forms.hasType(voice, "VTYP") ||
        evaluator.verdict(lists, speakers.getByVoiceType(voice)) !== "no",
    };
  }

  #listAllVoices(): Candidate[] {
    const { order, forms } = this.#gameData;
    return [...order.winners("VTYP").ids, ...(forms.lastMissingPosition < 0 ? [] : [UNKNOWN_VOICE_TYPE])];
  }

  #selectCandidates(condition: Comparison): readonly Candidate[] {
    const candidates = this.#matchesByQuery.getOrInsertComputed(condition.query, () => this.#listMatches(condition));
    return candidates.length > 0 ? candidates : [UNKNOWN_VOICE_TYPE];
  }

  #listMatches(condition: Comparison): readonly Candidate[] {
    const { forms, actors } = this.#gameData;
    const form = condition.query.parameter1 as LoadOrderFormId;
    switch (getFunctionName(condition)) {
      case "GetIsID":
        return [this.#toCandidate(form)];
      case "GetIsVoiceType":
        return forms.getListEntries(form) ?? [form];
      case "IsInList":
        return forms.getListEntries(form)?.map((entry) => this.#toCandidate(entry)) ?? [];
      case "GetIsAliasRef":
        return this.#getAliasCandidates(condition.query.parameter1 as Ref);
      default: {
        const actorGroups = this.#gameData.getListIndex("factions").findGroups(form);
        const members = actorGroups.flatMap((group) => group.members.map((actorIndex) => actors.all[actorIndex]));
        return forms.isInMissingMaster(form) ? [...members, UNKNOWN_VOICE_TYPE] : members;
      }
    }
  }

  #getAliasCandidates({ id: quest, selector: alias }: Ref): readonly Candidate[] {
    const { forms } = this.#gameData;
    const fill = this.#aliasFillsByQuest
      .getOrInsertComputed(quest, () => this.#evaluator.aliases(quest))
      .find(({ id }) => id === alias);
    const filler = fill?.speaker && this.#toCandidate(fill.speaker.id);
    if (typeof filler === "object") return [filler];

    // An alias can specify voice types for the export: an NPC, or a form list of NPCs and voice types.
    if (fill?.voices) {
      const entries = forms.getListEntries(fill.voices) ?? [fill.voices];
      return entries.map((entry) => (forms.hasType(entry, "VTYP") ? entry : this.#toCandidate(entry)));
    }
    if (filler !== undefined) return [filler];
    if (fill?.how !== "conditions") return [];

    // GetIsAliasRef conditions can form a cycle between aliases, so they are ignored here.
    const list = this.#evaluator.aliasMatchList(quest, alias);
    const groups = this.#getTestGroups(list).filter((group) =>
      group.every((condition) => getFunctionName(condition) !== "GetIsAliasRef"),
    );
    const { voices, precision } = this.#resolveGroups([list], groups);
    return precision === "open" ? [] : [...voices.keys()];
  }

  readonly #readVoices = (actor: Actor): FieldValues => this.#gameData.getPossibleValues(actor, "voice");

  #toCandidate(base: LoadOrderFormId): Candidate {
    if (!this.#gameData.forms.isInMissingMaster(base)) return this.#gameData.actors.get(base) ?? UNKNOWN_VOICE_TYPE;
    this.#missingMasterActors.add(base);
    return base;
  }

  #collectVoices(candidates: readonly Candidate[], filter: CandidateFilter): ActorsByVoice {
    const voices = new Map<LoadOrderFormId, readonly LoadOrderFormId[]>();
    for (const candidate of candidates) {
      if (typeof candidate === "number") {
        const actors = this.#findActorsWithVoice(candidate, filter);
        if (actors && filter.acceptsVoice(candidate)) addVoice(voices, candidate, actors);
      } else if (filter.acceptsActor(candidate)) {
        const { values, complete } = this.#voicesByActor.getOrInsertComputed(candidate, this.#readVoices);
        // An actor from a leveled list passes if any of its voices does.
        for (const voice of values)
          if ((complete && values.length === 1) || filter.acceptsVoice(voice)) addVoice(voices, voice, [candidate.id]);
        if (!complete) addVoice(voices, UNKNOWN_VOICE_TYPE, [candidate.id]);
      }
    }
    return voices;
  }

  /**
   * Returns the first `MAX_ACTORS_PER_VOICE` actors with `voice` that pass. Returns undefined if actors have the voice
   * but none passes.
   */
  #findActorsWithVoice(voice: LoadOrderFormId, filter: CandidateFilter): LoadOrderFormId[] | undefined {
    const gameData = this.#gameData;
    if (this.#missingMasterActors.has(voice)) return [voice];
    const actorGroups = voice === UNKNOWN_VOICE_TYPE ? [] : gameData.getFieldIndex("voice").findGroups(voice);
    const actors: LoadOrderFormId[] = [];
    for (const { members } of actorGroups) {
      for (const actorIndex of members) {
        const actor = gameData.actors.all[actorIndex];
        if (filter.acceptsActor(actor) && actors.push(actor.id) === MAX_ACTORS_PER_VOICE) return actors;
      }
    }
    return actors.length > 0 || actorGroups.length === 0 ? actors : undefined;
  }
}
