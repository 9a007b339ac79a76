import type { RecordOptions } from "../../scripts/builder/index.js";
import { Random, generateArray } from "../../scripts/builder/random.js";
import { formatName } from "./text.js";

const FIRST_OBJECT_ID = 0x800;
/** Records that were created together have consecutive IDs. These runs are shuffled over the ID range, with gaps. */
const RUN_LENGTH = 8;
const RUN_SPACING = 10;
const PLAYER_BASE = 0x7;

/** The FormIDs of each record type. They are allocated before any record is built, so a link can target any record. */
export type FormIds = Record<string, number[]>;

export function allocateFormIds(counts: Record<string, number>, seed: number): FormIds {
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  const runs = new Random(seed).shuffle(generateArray(Math.ceil(total / RUN_LENGTH), (run) => run));
  const getFormId = (index: number): number =>
    FIRST_OBJECT_ID + runs[Math.floor(index / RUN_LENGTH)] * RUN_SPACING + (index % RUN_LENGTH);
  let next = 0;
  const formIds: FormIds = {};
  for (const [type, count] of Object.entries(counts)) formIds[type] = generateArray(count, () => getFormId(next++));
  formIds.NPC_[0] = PLAYER_BASE;
  return formIds;
}

/** The `id` argument and the options for a record function of the plugin builder. */
export interface Identity extends RecordOptions {
  id: string | number;
  formId: number;
}

/** A random number generator that also picks from the FormIDs of the master. */
export class FormPool extends Random {
  private readonly takenCounts: Record<string, number> = {};

  constructor(
    readonly ids: FormIds,
    seed: number,
  ) {
    super(seed);
  }

  /** Returns the FormID of a random record of `type`. Low indices are more likely. */
  pickFormId(type: string): number {
    return this.ids[type][this.nextSkewedInteger(this.ids[type].length)];
  }

  /** Returns the FormID of a record of `type` before `index`, or 0 if `index` is 0. Such links cannot form a cycle. */
  pickEarlierFormId(type: string, index: number): number {
    return index > 0 ? this.ids[type][this.nextInteger(index)] : 0;
  }

  getIdentity(type: string, index: number): Identity {
    return { id: `${formatName(index)}${type.replace("_", "")}${index}`, formId: this.ids[type][index] };
  }

  /** Returns the next unused identity of `type`. */
  takeIdentity(type: string, hasEditorId = true): Identity {
    const index = this.takenCounts[type] ?? 0;
    this.takenCounts[type] = index + 1;
    const formId = this.ids[type][index];
    return hasEditorId ? this.getIdentity(type, index) : { id: formId, formId };
  }

  /** Calls `build` with the identity of every record of `type`. */
  mapIdentities<T>(type: string, build: (identity: Identity, index: number) => T): T[] {
    return this.ids[type].map((_, index) => build(this.getIdentity(type, index), index));
  }
}
