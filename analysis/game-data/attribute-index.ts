// Groups actors by the value of one attribute, such as race, so that a query is computed once for each matching group
// instead of once for each actor.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type Case, type Column, type ValueRange, unionRanges } from "./value-range.js";
import type { SpeakerSelector } from "../../bindings/conditions/index.js";
import type { Actor } from "./actors.js";
import type { SpeakerTable } from "./speaker-table.js";

interface ActorGroup<Value> {
  /** Has several elements if a leveled template makes several values possible. */
  readonly values: readonly Value[];
  readonly members: number[];
  selector: SpeakerSelector | undefined;
}

/**
 * One value, an array of possible values, or undefined if unknown. Arrays are compared by identity; do not mutate them.
 */
export type PossibleValues<Value> = Value | Value[] | undefined;

const NO_GROUPS: readonly never[] = [];

export class AttributeIndex<Value extends number | Actor> {
  readonly groups: ActorGroup<Value>[] = [];
  readonly #groupsByForm = new Map<LoadOrderFormId, ActorGroup<Value>[]>();
  /** Selects the actors whose values are unknown. */
  readonly unknown: SpeakerSelector | undefined;

  /** `getIndexKeys` returns the forms under which `findGroups` finds a value. */
  constructor(
    private readonly speakerTable: SpeakerTable,
    actors: readonly Actor[],
    getValues: (actor: Actor) => PossibleValues<Value>,
    getIndexKeys: (value: Value) => readonly LoadOrderFormId[],
  ) {
    const unknown: number[] = [];
    const groups = new Map<PossibleValues<Value>, ActorGroup<Value>>();
    for (let index = 0; index < actors.length; index++) {
      const { speakerIndex } = actors[index];
      const values = getValues(actors[index]);
      if (values === undefined) {
        unknown.push(speakerIndex);
        continue;
      }
      const existing = groups.get(values);
      if (existing) existing.members.push(speakerIndex);
      else groups.set(values, this.#addGroup(Array.isArray(values) ? values : [values], speakerIndex, getIndexKeys));
    }
    this.unknown = unknown.length > 0 ? speakerTable.createSelector(unknown) : undefined;
  }

  findGroups(form: LoadOrderFormId): readonly ActorGroup<Value>[] {
    return this.#groupsByForm.get(form) ?? NO_GROUPS;
  }

  /** Returns cases that assign the range `unknown` to the placeholders and to the actors whose values are unknown. */
  createUnknownCases(unknown: ValueRange): Case[] {
    const cases = [{ selector: this.speakerTable.placeholders, range: unknown }];
    if (this.unknown !== undefined) cases.push({ selector: this.unknown, range: unknown });
    return cases;
  }

  /** Appends to `cases` a case for each of `groups` whose range is not `defaultRange`, and returns `cases`. */
  addCases(
    cases: Case[],
    groups: readonly ActorGroup<Value>[],
    defaultRange: ValueRange,
    getRange: (value: Value) => ValueRange,
  ): Case[] {
    for (let index = 0; index < groups.length; index++) {
      const group = groups[index];
      let range = getRange(group.values[0]);
      for (let valueIndex = 1; valueIndex < group.values.length; valueIndex++)
        range = unionRanges(range, getRange(group.values[valueIndex]));
      if (range !== defaultRange)
        cases.push({ selector: (group.selector ??= this.speakerTable.createSelector(group.members)), range });
    }
    return cases;
  }

  /** Builds a column by applying `getRange` to every group. */
  buildColumn(defaultRange: ValueRange, unknown: ValueRange, getRange: (value: Value) => ValueRange): Column {
    return {
      defaultRange,
      cases: this.addCases(this.createUnknownCases(unknown), this.groups, defaultRange, getRange),
    };
  }

  #addGroup(
    values: readonly Value[],
    speakerIndex: number,
    getIndexKeys: (value: Value) => readonly LoadOrderFormId[],
  ): ActorGroup<Value> {
    const group = { values, members: [speakerIndex], selector: undefined };
    this.groups.push(group);
    for (let index = 0; index < values.length; index++) {
      const forms = getIndexKeys(values[index]);
      for (let formIndex = 0; formIndex < forms.length; formIndex++) {
        if (this.#groupsByForm.get(forms[formIndex])?.at(-1) !== group)
          this.#groupsByForm.getOrInsert(forms[formIndex], []).push(group);
      }
    }
    return group;
  }
}
