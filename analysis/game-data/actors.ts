// Every NPC and talking activator, and the resolution of templates.

import { PLAYER_BASE } from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type LoadOrder, WinnerColumns } from "../../bindings/load-order/index.js";
import { ACTOR_FLAGS, TEMPLATE_FLAGS } from "../../schema/records/index.js";
import { ActorColumns } from "./actor-columns.js";
import type { Forms } from "./forms.js";
import { LinkIndex } from "./link-index.js";
import { NO_NUMBERS, readNumberList } from "./number-lists.js";
import { type InheritedValues, TemplateGraph, type TemplateNode, type ValueSelector } from "./template-graph.js";

export const ActorFlag = {
  Female: ACTOR_FLAGS.female,
  Essential: ACTOR_FLAGS.essential,
  Unique: ACTOR_FLAGS.unique,
  LevelsWithPlayer: ACTOR_FLAGS.levelsWithPlayer,
  Ghost: ACTOR_FLAGS.ghost,
};
export type ActorFlag = number;

/** Each selects a group of fields that the actor inherits from its template. */
export const TemplateFlag = {
  Traits: TEMPLATE_FLAGS.traits,
  Stats: TEMPLATE_FLAGS.stats,
  Factions: TEMPLATE_FLAGS.factions,
  SpellList: TEMPLATE_FLAGS.spellList,
  Packages: TEMPLATE_FLAGS.aiPackages,
  BaseData: TEMPLATE_FLAGS.baseData,
  Keywords: TEMPLATE_FLAGS.keywords,
};
export type TemplateFlag = number;

/** The fields of one record, before templates are applied. Lists are copied out of the columns on first use. */
export class Actor {
  /** The index in `Actors.all`, or -1 for the player. */
  speakerIndex = -1;
  readonly id: LoadOrderFormId;
  readonly isNpc: boolean;
  readonly isMalformed: boolean;
  readonly flags: number;
  readonly templateFlags: number;
  readonly template: LoadOrderFormId;
  readonly level: number;
  readonly voice: LoadOrderFormId;
  readonly race: LoadOrderFormId;
  readonly class: LoadOrderFormId;
  readonly crimeFaction: LoadOrderFormId;
  readonly #columns: ActorColumns;
  readonly #row: number;
  #factions: readonly LoadOrderFormId[] | undefined;
  #ranks: readonly number[] | undefined;
  #keywords: readonly LoadOrderFormId[] | undefined;
  #perks: readonly LoadOrderFormId[] | undefined;
  #spells: readonly LoadOrderFormId[] | undefined;

  constructor(columns: ActorColumns, row: number) {
    this.#columns = columns;
    this.#row = row;
    this.id = columns.ids[row];
    this.isNpc = row < columns.npcCount;
    this.isMalformed = columns.isDamaged.values[row] !== 0;
    this.flags = columns.flags[row] | 0;
    this.templateFlags = columns.templateFlags[row];
    this.template = columns.templates[row];
    this.level = columns.levels[row];
    this.voice = columns.voices[row];
    this.race = columns.races[row];
    this.class = columns.classes[row];
    this.crimeFaction = columns.crimeFactions[row];
  }

  /** Undefined if it is empty, or its string table is not loaded. */
  get name(): string | undefined {
    const name = this.#columns.names.get(this.#row);
    return typeof name === "string" && name !== "" ? name : undefined;
  }

  /** True also for a name whose string table is not loaded. */
  get hasName(): boolean {
    return String(this.#columns.names.get(this.#row) ?? "") !== "";
  }

  get factions(): readonly LoadOrderFormId[] {
    return (this.#factions ??= readNumberList(this.#columns.factions, this.#row));
  }

  /** Parallel to `factions`. */
  get ranks(): readonly number[] {
    return (this.#ranks ??= readNumberList(this.#columns.ranks, this.#row));
  }

  get keywords(): readonly LoadOrderFormId[] {
    return (this.#keywords ??= readNumberList(this.#columns.keywords, this.#row));
  }

  get perks(): readonly LoadOrderFormId[] {
    return (this.#perks ??= readNumberList(this.#columns.perks, this.#row));
  }

  get spells(): readonly LoadOrderFormId[] {
    return (this.#spells ??= readNumberList(this.#columns.spells, this.#row));
  }
}

/** Two sources suffice to tell whether an actor has only one. */
const FIRST_SOURCES: ValueSelector<Actor, Actor> = { read: (source) => source, maxValueCount: 2 };

export class Actors {
  /** Every actor except the player and deleted ones, by speaker index. */
  readonly all: Actor[] = [];
  readonly columns: ActorColumns;
  readonly #byId = new Map<LoadOrderFormId, Actor>();
  readonly #templateGraphs = new Map<TemplateFlag, TemplateGraph<Actor>>();
  readonly #leveledLists: WinnerColumns<"LVLN", "entries.form">;
  readonly #linkIndexes: readonly LinkIndex[];

  constructor(
    order: LoadOrder,
    private readonly forms: Forms,
  ) {
    this.#leveledLists = new WinnerColumns(order, "LVLN", ["entries.form"]);
    const columns = (this.columns = new ActorColumns(order));
    for (let row = 0; row < columns.ids.length; row++) {
      if (columns.recordFlags.has(row, "deleted")) continue;
      const actor = new Actor(columns, row);
      if (actor.id !== PLAYER_BASE) actor.speakerIndex = this.all.push(actor) - 1;
      this.#byId.set(actor.id, actor);
    }
    const lists = [columns.factions, columns.keywords, columns.perks, columns.spells];
    this.#linkIndexes = [
      new LinkIndex(columns.voices),
      ...lists.map(({ items, offsets }) => new LinkIndex(items.values, offsets)),
    ];
  }

  /** Whether the record of any actor in `all` has `form` as its voice type, or as a faction, keyword, perk or spell. */
  isListedByAnyActor(form: LoadOrderFormId): boolean {
    const isSpeaker = (row: number): boolean => (this.#byId.get(this.columns.ids[row])?.speakerIndex ?? -1) >= 0;
    return this.#linkIndexes.some((index) => index.hasRow(form, isSpeaker));
  }

  get(id: LoadOrderFormId): Actor | undefined {
    return this.#byId.get(id);
  }

  /** Whether the fields that `templateFlag` selects come from `actor` itself and not from its template. */
  usesOwnData(actor: Actor, templateFlag: TemplateFlag): boolean {
    return !actor.isMalformed && (!(actor.templateFlags & templateFlag) || this.forms.isAbsent(actor.template));
  }

  /** Returns the distinct values that `selector` reads from the records that can provide the data of `actor`. */
  collectValues<Value>(
    actor: Actor,
    templateFlag: TemplateFlag,
    selector: ValueSelector<Actor, Value>,
  ): InheritedValues<Value> {
    return this.#getTemplateGraph(templateFlag).collectValues(actor.id, selector);
  }

  /** Returns at most two of the records that can provide the data of `actor`. */
  findFirstSources(actor: Actor, templateFlag: TemplateFlag): InheritedValues<Actor> {
    return this.collectValues(actor, templateFlag, FIRST_SOURCES);
  }

  /** Returns the speakers that can inherit the data of `source`. */
  findInheritors(source: Actor, templateFlag: TemplateFlag): Actor[] {
    const ancestors = this.#getTemplateGraph(templateFlag).findAncestors(source.id);
    return [...ancestors]
      .flatMap((form) => this.#byId.get(form) ?? [])
      .filter((actor) => actor !== source && actor.speakerIndex >= 0);
  }

  /** Whether the record `source` can provide the data of `actor`. */
  hasSource(actor: Actor, source: LoadOrderFormId, templateFlag: TemplateFlag): boolean {
    const { values } = this.findFirstSources(actor, templateFlag);
    if (values.length < 2) return values[0]?.id === source;
    const record = this.#byId.get(source);
    return (
      !!record &&
      this.usesOwnData(record, templateFlag) &&
      this.#getTemplateGraph(templateFlag).findAncestors(source).has(actor.id)
    );
  }

  #getTemplateGraph(templateFlag: TemplateFlag): TemplateGraph<Actor> {
    return this.#templateGraphs.getOrInsertComputed(
      templateFlag,
      () =>
        new TemplateGraph(
          (form) => this.#readTemplateNode(form, templateFlag),
          () => this.all.filter((actor) => !this.usesOwnData(actor, templateFlag)).map(({ id }) => id),
        ),
    );
  }

  #readTemplateNode(form: LoadOrderFormId, templateFlag: TemplateFlag): TemplateNode<Actor> {
    const actor = this.#byId.get(form);
    if (actor ? actor.isMalformed : this.forms.isInMissingMaster(form))
      return { children: NO_NUMBERS, isUnknown: true };
    if (!actor) return { children: this.#getLeveledEntries(form), isLeveledList: this.forms.hasType(form, "LVLN") };
    return this.usesOwnData(actor, templateFlag)
      ? { source: actor, children: NO_NUMBERS }
      : { children: [actor.template] };
  }

  #getLeveledEntries(list: LoadOrderFormId): readonly LoadOrderFormId[] {
    const found = this.#leveledLists.findRow(list);
    return found ? readNumberList(found.table.getColumn("entries.form"), found.row) : NO_NUMBERS;
  }
}
