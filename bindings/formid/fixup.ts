import { FULL_OBJECT_MASK, OwnerWord, fixUpFormId, getOwnerIndex } from "../../assembly/formid/layout.js";
import { acquireArena, type Arena } from "../wasm/index.js";
import { type LoadOrderFormId, OVERFLOW_BASE, type Slot, type Slots } from "./slots.js";

const ALL_BITS = 0xffffffff;
/** Long arrays are processed in chunks that fit in the processor's cache. */
const CHUNK_WORDS = 8 * 1024;

/** Converts the FormIDs stored in one file to load-order FormIDs. */
export class Fixup {
  readonly masterCount: number;
  readonly owners: readonly Slot[];
  readonly #slots: Slots;
  readonly hardCodedMask: number;

  /**
   * `owners` is the slot of each of the file's masters, followed by the file's own slot. If `hasLowIds` is false, an
   * object ID below 0x800 is hard-coded under any prefix.
   */
  constructor(slots: Slots, owners: readonly Slot[], hasLowIds: boolean) {
    this.masterCount = owners.length - 1;
    this.#slots = slots;
    this.owners = owners;
    this.hardCodedMask = hasLowIds ? ALL_BITS : FULL_OBJECT_MASK;
  }

  /** Converts one FormID without calling the core. */
  remapFormId(fileFormId: number): LoadOrderFormId {
    const owner = this.owners[getOwnerIndex(fileFormId, this.masterCount)];
    const id = fixUpFormId(fileFormId, this.hardCodedMask, owner.base, owner.objectMask);
    return id < OVERFLOW_BASE ? id : this.#slots.composeId(owner, fileFormId);
  }

  /** Converts `fileFormIds` into `ids`, which has the same length and may be the same array. */
  remapFormIds(fileFormIds: Uint32Array, ids: Uint32Array = new Uint32Array(fileFormIds.length)): Uint32Array {
    for (let first = 0; first < ids.length; first += CHUNK_WORDS) {
      const chunk = fileFormIds.subarray(first, first + CHUNK_WORDS);
      const core = acquireArena();
      const address = core.allocate(chunk.byteLength);
      this.remapIntoMemory(core, address, chunk);
      ids.set(core.getWords(address, chunk.length), first);
    }
    return ids;
  }

  /** Converts `fileFormIds` and writes the results at `address` in the core's memory. */
  remapIntoMemory(core: Arena, address: number, fileFormIds: Uint32Array): void {
    const { owners } = this;
    const { freeAddress } = core;
    const table = core.allocate(owners.length * OwnerWord.Count * 4);
    const { words } = core;
    owners.forEach(({ base, objectMask }, prefix) => {
      const row = (table >>> 2) + prefix * OwnerWord.Count;
      words[row + OwnerWord.Base] = base;
      words[row + OwnerWord.ObjectMask] = objectMask;
    });
    words.set(fileFormIds, address >>> 2);
    core.exports.fixUpFormIds(address, fileFormIds.length, table, this.masterCount, this.hardCodedMask);
    core.freeAddress = freeAddress;

    if (!owners.some(({ base }) => base === OVERFLOW_BASE)) return;
    const ids = core.getWords(address, fileFormIds.length);
    for (let index = 0; index < ids.length; index++)
      if (ids[index] >= OVERFLOW_BASE) ids[index] = this.remapFormId(fileFormIds[index]);
  }
}
