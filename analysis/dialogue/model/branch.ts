import type { TableOf } from "../../../bindings/columns/index.js";
import type { Verdict } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadedPlugin, Winners } from "../../../bindings/load-order/index.js";
import { hasBranchFlags, type RecordOf } from "../../../bindings/records/index.js";
import { LazyForm } from "./form.js";
import type { FormStore } from "./form-store.js";
import type { Branch, Quest, Topic } from "./types.js";

const PATHS = ["quest", "category", "branchFlags", "startingTopic"] as const;

const FIXUP_VERDICTS = { correct: "yes", wrong: "no", depends: "maybe" } as const;

/** Returns all branches, by DLBR winner index. They are read together because any of them can preempt the menu. */
export function readBranches(store: FormStore): Branch[] {
  const winners = store.order.winners("DLBR");
  const table = store.order.readColumnsSync("DLBR", PATHS, winners.selectRows());
  return Array.from({ length: winners.count }, (_, index) => new LazyBranch(store, winners, table, index));
}

export class LazyBranch extends LazyForm implements Branch {
  readonly plugin: LoadedPlugin;
  readonly isDeleted: boolean;
  readonly isBlocking: boolean;
  readonly isExclusive: boolean;
  readonly isForFavors: boolean;
  readonly startingTopicId: LoadOrderFormId;
  readonly #questId: LoadOrderFormId;
  readonly #winnerIndex: number;
  readonly #hasTopLevelFlag: boolean;
  #hasFlags: boolean | undefined;
  #record: RecordOf<"DLBR"> | undefined;
  #questResolution: Verdict | undefined;

  constructor(
    store: FormStore,
    winners: Winners,
    table: TableOf<RecordOf<"DLBR">, (typeof PATHS)[number]>,
    index: number,
  ) {
    super(store, winners.ids[index]);
    const flags = table.getColumn("branchFlags");
    this.plugin = winners.getPlugin(index);
    this.isDeleted = winners.isDeleted(index);
    this.#hasTopLevelFlag = flags.has(index, "topLevel");
    this.isBlocking = flags.has(index, "blocking");
    this.isExclusive = flags.has(index, "exclusive");
    this.isForFavors = table.getColumn("category").get(index) === "favor";
    this.startingTopicId = table.getColumn("startingTopic").values[index];
    this.#questId = table.getColumn("quest").values[index];
    this.#winnerIndex = index;
  }

  get record(): RecordOf<"DLBR"> {
    return (this.#record ??= this.store.order.winners("DLBR").getRecord(this.#winnerIndex));
  }

  get hasFlags(): boolean {
    return (this.#hasFlags ??=
      this.#hasTopLevelFlag || this.isBlocking || this.isExclusive || hasBranchFlags(this.record));
  }

  get isTopLevel(): boolean {
    return this.#hasTopLevelFlag || !this.hasFlags;
  }

  get quest(): Quest | undefined {
    return this.#questId === 0 ? undefined : this.store.getQuest(this.#questId);
  }

  get questResolution(): Verdict {
    const { quest } = this;
    if (!quest?.record && !quest?.isUnknown) return "no";
    return (this.#questResolution ??= FIXUP_VERDICTS[this.store.order.branchQuest(this.record).outcome]);
  }

  get startingTopic(): Topic | undefined {
    return this.startingTopicId === 0 ? undefined : this.store.findTopic(this.startingTopicId);
  }

  get topics(): readonly Topic[] {
    return this.store.topicsByBranch.get(this.id) ?? [];
  }
}
