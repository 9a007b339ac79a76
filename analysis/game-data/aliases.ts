// The aliases of all quests. An alias index counts the aliases of all QUST winners in order.

import type { TableOf } from "../../bindings/columns/index.js";
import { findRangeIndex, type LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { RecordOf } from "../../bindings/records/index.js";
import { LinkIndex } from "./link-index.js";

export interface Alias {
  readonly quest: LoadOrderFormId;
  readonly id: number;
  /** Aliases fill in this order. */
  readonly position: number;
  /** A specific reference or location. */
  readonly form: LoadOrderFormId;
  readonly uniqueActor: LoadOrderFormId;
  readonly createdObject: LoadOrderFormId;
  readonly externalQuest: LoadOrderFormId;
  readonly externalAlias: number;
  /** The game fills the alias from match conditions or event data when the quest starts. */
  readonly isFilledBySearch: boolean;
  readonly isOptional: boolean;
  /** The ID of the alias in the same quest that this one is filled from, or -1. */
  readonly sourceAlias: number;
}

const GRANT_PATHS = ["aliases.factions", "aliases.keywords", "aliases.spells"] as const;
const PATHS = [
  "isDamaged",
  "aliases.id",
  "aliases.aliasFlags",
  "aliases.forceIntoAlias",
  "aliases.specificLocation",
  "aliases.specificReference",
  "aliases.uniqueActor",
  "aliases.fromAlias",
  "aliases.externalQuest",
  "aliases.externalAlias",
  "aliases.createdObject",
  "aliases.createAtAlias",
  "aliases.nearAlias",
  "aliases.fromEvent",
  "aliases.conditions.functionIndex",
  ...GRANT_PATHS,
] as const;

export class AliasTable {
  readonly #table: TableOf<RecordOf<"QUST">, (typeof PATHS)[number]>;
  readonly #questIds: Uint32Array;
  /** The index of each quest's first alias. */
  readonly #offsets: Uint32Array;
  readonly #aliases: (Alias | undefined)[];
  readonly #grantIndexes: readonly LinkIndex[];
  readonly #grantingAliases = new Map<LoadOrderFormId, readonly Alias[]>();
  #essentialAliases: readonly Alias[] | undefined;

  constructor(order: LoadOrder) {
    const winners = order.winners("QUST");
    const table = (this.#table = order.readColumnsSync("QUST", PATHS, winners.selectRows()));
    this.#questIds = winners.ids;
    this.#offsets = table.getColumn("aliases.id").offsets;
    this.#aliases = new Array<undefined>(this.#offsets[winners.count]).fill(undefined);
    this.#grantIndexes = GRANT_PATHS.map((path) => {
      const { items, offsets } = table.getColumn(path).items;
      return new LinkIndex(items.values, offsets);
    });
  }

  /** `questRow` is a QUST winner index. */
  listAliases(questRow: number): Alias[] {
    const aliases: Alias[] = [];
    for (let index = this.#offsets[questRow]; index < this.#offsets[questRow + 1]; index++)
      aliases.push((this.#aliases[index] ??= this.#readAlias(index, questRow)));
    return aliases;
  }

  listForcedAliases(questRow: number): number[] {
    return this.#table
      .getColumn("aliases.forceIntoAlias")
      .get(questRow)!
      .filter((id) => id !== null);
  }

  findGrantingAliases(form: LoadOrderFormId): readonly Alias[] {
    return this.#grantingAliases.getOrInsertComputed(form, () =>
      this.#grantIndexes.flatMap((index) => index.findRows(form)).map(this.#getAlias),
    );
  }

  findEssentialAliases(): readonly Alias[] {
    const flags = this.#table.getColumn("aliases.aliasFlags").items;
    return (this.#essentialAliases ??= [...this.#aliases.keys()]
      .filter((index) => flags.has(index, "essential"))
      .map(this.#getAlias));
  }

  readonly #getAlias = (index: number): Alias =>
    (this.#aliases[index] ??= this.#readAlias(index, findRangeIndex(this.#offsets, index)));

  #readAlias(index: number, questRow: number): Alias {
    const table = this.#table;
    const conditionOffsets = table.getColumn("aliases.conditions.functionIndex").items.offsets;
    return {
      quest: this.#questIds[questRow],
      id: table.getColumn("aliases.id").items.values[index] | 0,
      position: index - this.#offsets[questRow],
      form:
        table.getColumn("aliases.specificReference").items.values[index] ||
        table.getColumn("aliases.specificLocation").items.values[index],
      uniqueActor: table.getColumn("aliases.uniqueActor").items.values[index],
      createdObject: table.getColumn("aliases.createdObject").items.values[index],
      externalQuest: table.getColumn("aliases.externalQuest").items.values[index],
      externalAlias: table.getColumn("aliases.externalAlias").items.values[index],
      isFilledBySearch:
        conditionOffsets[index] !== conditionOffsets[index + 1] ||
        table.getColumn("aliases.fromEvent").items.isValid(index) ||
        // The damage may hide a condition, and an alias without one is known to start empty.
        table.getColumn("isDamaged").values[questRow] !== 0,
      isOptional: table.getColumn("aliases.aliasFlags").items.has(index, "optional"),
      sourceAlias:
        table.getColumn("aliases.nearAlias").items.get(index) ??
        table.getColumn("aliases.createAtAlias").items.get(index) ??
        table.getColumn("aliases.fromAlias").items.get(index) ??
        -1,
    };
  }
}
