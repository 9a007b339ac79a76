// A set of loaded actors, with a lazily built index for each attribute. A query about one actor uses a set of one, so
// it runs the same code as a query about all actors but reads only that actor's records.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { Actor, Actors } from "./actors.js";
import {
  type ActorField,
  type ActorFieldName,
  type ActorFieldResolver,
  ACTOR_FIELDS,
  LIST_TEMPLATE_FLAGS,
  type ListName,
} from "./actor-fields.js";
import { type PossibleValues, AttributeIndex } from "./attribute-index.js";
import type { Races } from "./races.js";
import type { SpeakerTable } from "./speaker-table.js";

/** Shared by all actors whose list is empty, so that they form one group. */
const EMPTY_LIST_SOURCES: Actor[] = [];

const toSingleKey = (value: number): readonly LoadOrderFormId[] => [value];

const toPossibleValues = <Value>({
  values,
  complete,
}: {
  values: readonly Value[];
  complete: boolean;
}): PossibleValues<Value> => (!complete ? undefined : values.length === 1 ? values[0] : (values as Value[]));

export class ActorSet {
  readonly #indexes = new Map<unknown, unknown>();

  constructor(
    readonly members: readonly Actor[],
    private readonly actors: Actors,
    private readonly races: Races,
    private readonly fields: ActorFieldResolver,
    private readonly speakerTable: SpeakerTable,
  ) {}

  getFieldIndex(name: ActorFieldName): AttributeIndex<number> {
    return (this.#indexes.get(name) as AttributeIndex<number> | undefined) ?? this.#buildFieldIndex(name);
  }

  /** The values of the returned index are the NPC records that provide the list. */
  getListIndex(name: ListName): AttributeIndex<Actor> {
    return (this.#indexes.get(name) as AttributeIndex<Actor> | undefined) ?? this.#buildListIndex(name);
  }

  /**
   * Returns an index of `getValues(actor, context)`. It is cached by the identity of `getValues`, which must therefore
   * be a constant.
   */
  getCustomIndex<Context>(
    context: Context,
    getValues: (actor: Actor, context: Context) => PossibleValues<number>,
    getIndexKeys = toSingleKey,
  ): AttributeIndex<number> {
    const cached = this.#indexes.get(getValues) as AttributeIndex<number> | undefined;
    return cached ?? this.#buildIndex(getValues, (actor) => getValues(actor, context), getIndexKeys);
  }

  #buildFieldIndex(name: ActorFieldName): AttributeIndex<number> {
    const { actors, races } = this;
    const { templateFlag, read, getIndexKeys }: ActorField = ACTOR_FIELDS[name];
    const getValues = (actor: Actor): PossibleValues<number> =>
      actors.usesOwnData(actor, templateFlag)
        ? read(actor, races)
        : toPossibleValues(this.fields.resolveField(actor, name));
    return this.#buildIndex(name, getValues, getIndexKeys ? (value) => getIndexKeys(value, races) : toSingleKey);
  }

  #buildListIndex(name: ListName): AttributeIndex<Actor> {
    const { actors } = this;
    const templateFlag = LIST_TEMPLATE_FLAGS[name];
    const getValues = (actor: Actor): PossibleValues<Actor> => {
      if (actors.usesOwnData(actor, templateFlag)) return actor[name].length > 0 ? actor : EMPTY_LIST_SOURCES;
      return toPossibleValues(this.fields.resolveListSources(actor, name));
    };
    return this.#buildIndex(name, getValues, (source) => source[name]);
  }

  #buildIndex<Value extends number | Actor>(
    key: unknown,
    getValues: (actor: Actor) => PossibleValues<Value>,
    getIndexKeys: (value: Value) => readonly LoadOrderFormId[],
  ): AttributeIndex<Value> {
    const index = new AttributeIndex(this.speakerTable, this.members, getValues, getIndexKeys);
    this.#indexes.set(key, index);
    return index;
  }
}
