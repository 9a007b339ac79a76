// The plugin data that conditions use, independent of game state. Actors are read eagerly, and the rest on first use.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { type Actor, Actors } from "./actors.js";
import { PLAYER_BASE } from "../../bindings/conditions/index.js";
import {
  ACTOR_FIELDS,
  type ActorFieldName,
  ActorFieldResolver,
  type FieldValues,
  type ListName,
} from "./actor-fields.js";
import { Forms } from "./forms.js";
import { SpeakerTable } from "./speaker-table.js";
import { LocationIndex } from "./location-index.js";
import { getQuests, type Quests } from "./quests.js";
import { Races } from "./races.js";
import { type Relationship, readRelationships } from "./relationships.js";
import { ActorSet } from "./actor-set.js";
import { ActorPlacements } from "./actor-placements.js";
import { RuntimeChanges } from "./runtime-changes.js";
import { ScriptedForms } from "./scripted-forms.js";
import type { AttributeIndex } from "./attribute-index.js";

export type { ActorFieldName };

export class StaticGameData {
  readonly forms: Forms;
  readonly scriptedForms: ScriptedForms;
  readonly actors: Actors;
  readonly speakerTable: SpeakerTable;
  readonly races: Races;
  readonly fields: ActorFieldResolver;
  readonly locationIndex: LocationIndex;
  readonly allActors: ActorSet;
  readonly runtimeChanges: RuntimeChanges;
  readonly placements: ActorPlacements;
  readonly #singleActorSets = new Map<number, ActorSet>();
  #raceForms: Set<LoadOrderFormId> | undefined;
  #relationships: ReadonlyMap<LoadOrderFormId, readonly Relationship[]> | undefined;

  constructor(readonly order: LoadOrder) {
    this.forms = new Forms(order);
    this.actors = new Actors(order, this.forms);
    this.scriptedForms = new ScriptedForms(order, this.actors.columns);
    this.speakerTable = new SpeakerTable(this.actors.all.length);
    this.races = new Races(order, this.forms);
    this.fields = new ActorFieldResolver(this.actors, this.races);
    this.locationIndex = new LocationIndex(order, this.forms);
    this.allActors = this.#createActorSet(this.actors.all);
    this.runtimeChanges = new RuntimeChanges(order, this.forms, this.scriptedForms);
    this.placements = new ActorPlacements(order, this.locationIndex);
  }

  get quests(): Quests {
    return getQuests(this.order);
  }

  get relationships(): ReadonlyMap<LoadOrderFormId, readonly Relationship[]> {
    return (this.#relationships ??= readRelationships(this.order));
  }

  /** Returns undefined if `base` is not an actor. A form in a missing master is treated as an NPC. */
  findSpeakerIndex(base: LoadOrderFormId): number | undefined {
    if (base === PLAYER_BASE) return this.speakerTable.player;
    return (
      this.actors.get(base)?.speakerIndex ??
      (this.forms.isInMissingMaster(base) ? this.speakerTable.internMissingNpc(base) : undefined)
    );
  }

  getVoiceSpeakerIndex(voiceType: LoadOrderFormId): number {
    return this.speakerTable.internVoiceType(voiceType, this.forms.isInMissingMaster(voiceType));
  }

  isInherited(actor: Actor, name: ActorFieldName): boolean {
    return !this.actors.usesOwnData(actor, ACTOR_FIELDS[name].templateFlag);
  }

  /** Returns the values that the field `name` of `actor` can have after templates are applied. */
  getPossibleValues(actor: Actor, name: ActorFieldName): FieldValues {
    return this.fields.resolveField(actor, name);
  }

  getFieldIndex(name: ActorFieldName): AttributeIndex<number> {
    return this.allActors.getFieldIndex(name);
  }

  getListIndex(name: ListName): AttributeIndex<Actor> {
    return this.allActors.getListIndex(name);
  }

  /** Returns a set with only the loaded actor at `speakerIndex`, or an empty set for a placeholder. */
  getSingleActorSet(speakerIndex: number): ActorSet {
    const { all } = this.actors;
    return this.#singleActorSets.getOrInsertComputed(Math.min(speakerIndex, all.length), () =>
      this.#createActorSet(all.slice(speakerIndex, speakerIndex + 1)),
    );
  }

  /** Whether any loaded actor or its race has `form` as a voice type, faction, keyword, perk or spell. */
  isUsedByAnyActor(form: LoadOrderFormId): boolean {
    return this.actors.isListedByAnyActor(form) || (this.#raceForms ??= this.#collectRaceForms()).has(form);
  }

  #collectRaceForms(): Set<LoadOrderFormId> {
    const raceIds = [...new Set(this.actors.all.map(({ race }) => race))];
    const races = raceIds.flatMap((id) => this.races.get(id) ?? []);
    return new Set(races.flatMap((race) => [race.maleVoice, race.femaleVoice, ...race.keywords, ...race.spells]));
  }

  #createActorSet(members: readonly Actor[]): ActorSet {
    return new ActorSet(members, this.actors, this.races, this.fields, this.speakerTable);
  }
}
