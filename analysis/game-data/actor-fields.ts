// The attributes of an actor.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type Actor, ActorFlag, type Actors, TemplateFlag } from "./actors.js";
import type { Races } from "./races.js";
import type { InheritedValues, ValueSelector } from "./template-graph.js";

/** The value of `level` for an actor whose level scales with the player's. */
export const SCALED_LEVEL = -1;
/** The value of `sex` for a talking activator. */
const NO_SEX = -1;

export interface ActorField {
  /** The flag that makes an actor inherit this field from its template. */
  readonly templateFlag: TemplateFlag;
  /** Returns undefined if the value is in a missing master. */
  read(actor: Actor, races: Races): number | undefined;
  /** Returns the keys under which `AttributeIndex.findGroups` finds `value`. The default is `value` itself. */
  getIndexKeys?(value: number, races: Races): readonly LoadOrderFormId[];
}

const readLoadedRace: ActorField["read"] = ({ race }, races) => races.get(race) && race;

export const ACTOR_FIELDS = {
  voice: { templateFlag: TemplateFlag.Traits, read: (actor, races) => races.getVoiceType(actor) },
  race: { templateFlag: TemplateFlag.Traits, read: ({ race }) => race },
  raceByKeywords: {
    templateFlag: TemplateFlag.Traits,
    read: readLoadedRace,
    getIndexKeys: (race, races) => races.get(race)!.keywords,
  },
  raceBySpells: {
    templateFlag: TemplateFlag.Traits,
    read: readLoadedRace,
    getIndexKeys: (race, races) => races.get(race)!.spells,
  },
  sex: { templateFlag: TemplateFlag.Traits, read: ({ isNpc, flags }) => (isNpc ? flags & ActorFlag.Female : NO_SEX) },
  class: { templateFlag: TemplateFlag.Stats, read: (actor) => actor.class },
  level: {
    templateFlag: TemplateFlag.Stats,
    read: ({ flags, level }) => (flags & ActorFlag.LevelsWithPlayer ? SCALED_LEVEL : level),
  },
  crimeFaction: { templateFlag: TemplateFlag.Factions, read: ({ crimeFaction }) => crimeFaction },
  flags: {
    templateFlag: TemplateFlag.BaseData,
    read: ({ flags }) => flags & (ActorFlag.Essential | ActorFlag.Unique | ActorFlag.Ghost),
  },
} satisfies Record<string, ActorField>;

export type ActorFieldName = keyof typeof ACTOR_FIELDS;

/** The list attributes, each with the flag that makes an actor inherit it from its template. */
export const LIST_TEMPLATE_FLAGS = {
  factions: TemplateFlag.Factions,
  keywords: TemplateFlag.Keywords,
  perks: TemplateFlag.SpellList,
  spells: TemplateFlag.SpellList,
};

export type ListName = keyof typeof LIST_TEMPLATE_FLAGS;

export interface FieldValues {
  readonly values: readonly number[];
  /** False if the field may have other values, which a missing master or a malformed record conceals. */
  readonly complete: boolean;
}

/** Resolves the fields of actors through their templates. */
export class ActorFieldResolver {
  readonly #fieldSelectors = new Map<ActorFieldName, ValueSelector<Actor, number>>();
  readonly #listSelectors = new Map<ListName, ValueSelector<Actor, Actor>>();

  constructor(
    private readonly actors: Actors,
    private readonly races: Races,
  ) {}

  /** Returns the values that the field `name` of `actor` can have after templates are applied. */
  resolveField(actor: Actor, name: ActorFieldName): FieldValues {
    const { templateFlag, read }: ActorField = ACTOR_FIELDS[name];
    if (this.actors.usesOwnData(actor, templateFlag)) {
      const value = read(actor, this.races);
      return { values: value === undefined ? [] : [value], complete: value !== undefined };
    }
    const selector = this.#fieldSelectors.getOrInsertComputed(name, () => ({
      read: (source) => read(source, this.races),
    }));
    return this.actors.collectValues(actor, templateFlag, selector);
  }

  /** Returns one record for each distinct list `name` that `actor` can have after templates are applied. */
  resolveListSources(actor: Actor, name: ListName): InheritedValues<Actor> {
    const selector = this.#listSelectors.getOrInsertComputed(name, () => {
      const sourcesByContent = new Map<string, Actor>();
      const getContent = (source: Actor): string => `${source[name]} ${name === "factions" ? source.ranks : ""}`;
      return { read: (source) => sourcesByContent.getOrInsert(getContent(source), source) };
    });
    return this.actors.collectValues(actor, LIST_TEMPLATE_FLAGS[name], selector);
  }
}
