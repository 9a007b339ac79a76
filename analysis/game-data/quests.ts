// The start settings, stages and aliases of quests. Any alias of any quest can add an actor to a faction, so the columns
// of all quests are read at once. The objects for a quest are created on first use.

import type { TableOf } from "../../bindings/columns/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder, Winners } from "../../bindings/load-order/index.js";
import type { RecordOf } from "../../bindings/records/index.js";
import { type Alias, AliasTable } from "./aliases.js";

export interface Stage {
  readonly index: number;
  readonly startsUp: boolean;
  readonly shutsDown: boolean;
  /** A log entry of the stage has the Complete Quest flag. */
  readonly completes: boolean;
  /** A log entry of the stage has the Complete Quest or Fail Quest flag. */
  readonly ends: boolean;
}

const PATHS = [
  "questFlags",
  "priority",
  "event",
  "stages.index",
  "stages.stageFlags",
  "stages.logEntries.entryFlags",
] as const;

/** The aliases are most of the data, and are read only when they are needed. */
interface QuestSource {
  readonly winners: Winners;
  readonly table: TableOf<RecordOf<"QUST">, (typeof PATHS)[number]>;
  readonly aliasTable: AliasTable;
}

/** The winning version of a quest. */
export class Quest {
  readonly startGameEnabled: boolean;
  readonly priority: number;
  /** The Story Manager event that starts the quest, such as "CLOC". */
  readonly event: string | undefined;
  readonly isDeleted: boolean;
  readonly #source: QuestSource;
  readonly #row: number;
  #stages: readonly Stage[] | undefined;
  #aliases: ReadonlyMap<number, Alias> | undefined;

  constructor(source: QuestSource, row: number) {
    const { table, winners } = source;
    this.startGameEnabled = table.getColumn("questFlags").has(row, "startGameEnabled");
    this.priority = table.getColumn("priority").values[row];
    this.event = table.getColumn("event").get(row) || undefined;
    this.isDeleted = winners.isDeleted(row);
    this.#source = source;
    this.#row = row;
  }

  /** If true, only the Story Manager starts the quest. */
  get hasEvent(): boolean {
    return this.event !== undefined;
  }

  get stages(): readonly Stage[] {
    return (this.#stages ??= readStages(this.#source, this.#row));
  }

  /** By alias ID. */
  get aliases(): ReadonlyMap<number, Alias> {
    return (this.#aliases ??= new Map(
      this.#source.aliasTable.listAliases(this.#row).map((alias) => [alias.id, alias]),
    ));
  }

  /** The IDs of the aliases that are the "Force Into Alias" target of another alias. */
  get forcedAliases(): readonly number[] {
    return this.#source.aliasTable.listForcedAliases(this.#row);
  }
}

function readStages({ table }: QuestSource, row: number): Stage[] {
  const { offsets, items: indexes } = table.getColumn("stages.index");
  const stageFlags = table.getColumn("stages.stageFlags").items;
  const { offsets: entryOffsets, items: entryFlags } = table.getColumn("stages.logEntries.entryFlags").items;
  const stages: Stage[] = [];
  for (let stage = offsets[row]; stage < offsets[row + 1]; stage++) {
    let completes = false;
    let fails = false;
    for (let entry = entryOffsets[stage]; entry < entryOffsets[stage + 1]; entry++) {
      completes ||= entryFlags.has(entry, "completeQuest");
      fails ||= entryFlags.has(entry, "failQuest");
    }
    stages.push({
      index: indexes.values[stage],
      startsUp: stageFlags.has(stage, "startUp"),
      shutsDown: stageFlags.has(stage, "shutDown"),
      completes,
      ends: completes || fails,
    });
  }
  return stages;
}

export class Quests implements QuestSource {
  readonly winners: Winners;
  readonly table: QuestSource["table"];
  readonly #quests = new Map<LoadOrderFormId, Quest | undefined>();
  #aliasTable: AliasTable | undefined;

  constructor(private readonly order: LoadOrder) {
    this.winners = order.winners("QUST");
    this.table = order.readColumnsSync("QUST", PATHS, this.winners.selectRows());
  }

  get aliasTable(): AliasTable {
    return (this.#aliasTable ??= new AliasTable(this.order));
  }

  get(id: LoadOrderFormId): Quest | undefined {
    return this.#quests.getOrInsertComputed(id, this.#createQuest);
  }

  /** Returns the aliases that add the faction, keyword or spell `form` to the actor that fills them. */
  getGrantingAliases(form: LoadOrderFormId): readonly Alias[] {
    return form === ESSENTIAL ? this.aliasTable.findEssentialAliases() : this.aliasTable.findGrantingAliases(form);
  }

  readonly #createQuest = (id: LoadOrderFormId): Quest | undefined => {
    const row = this.winners.indexOf(id);
    return row < 0 ? undefined : new Quest(this, row);
  };
}

/** A pseudo-FormID for `getGrantingAliases` that selects aliases with the Essential flag. */
export const ESSENTIAL = -1;

const questsByOrder = new WeakMap<LoadOrder, Quests>();

/** Returns the quests of `order`, which the dialogue model and all evaluators share. */
export function getQuests(order: LoadOrder): Quests {
  return questsByOrder.getOrInsertComputed(order, () => new Quests(order));
}

export type { Alias };
