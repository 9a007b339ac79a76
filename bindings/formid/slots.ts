import {
  FULL_OBJECT_MASK,
  LAST_HARD_CODED,
  LIGHT_OBJECT_MASK,
  LIGHT_PREFIX,
  LIGHT_SHIFT,
  PREFIX_SHIFT,
} from "../../assembly/formid/layout.js";
import { formatFormId, Tes5Error } from "../io/index.js";
import { ENGINE_OWNER, type FormKey, formatFormKey } from "./form-key.js";

/**
 * Identifies a form within one load order; 0 is null. It equals the game's FormID if that is known. If a missing master
 * makes it unknown, it is a placeholder that is still unique and valid for lookups.
 */
export type LoadOrderFormId = number;

export interface SlotRequest {
  readonly name: string;
  readonly isLoaded: boolean;
  /** Undefined for a missing master whose light flag is unknown. */
  readonly isLight: boolean | undefined;
}

/** The range of IDs that one plugin owns. */
export interface Slot {
  readonly name: string;
  /** The plugin's index in the load order. */
  readonly position: number;
  readonly base: LoadOrderFormId;
  readonly objectMask: number;
  /** Whether the game assigns exactly this range, regardless of the light flags of missing masters. */
  readonly isKnown: boolean;
}

/**
 * The base for missing masters that exceed the slot limits. Their forms are numbered in order of first use, under the
 * prefix that the game reserves for forms created at run time.
 */
export const OVERFLOW_BASE = 0xff000000;

const LIGHT_BASE = LIGHT_PREFIX * 2 ** PREFIX_SHIFT;

export const isHardCoded = (id: LoadOrderFormId): boolean => id <= LAST_HARD_CODED;

/** Assigns the full and light slots, and composes and decomposes load-order FormIDs. */
export class Slots {
  /** One slot per request, in the same order. */
  readonly all: readonly Slot[];
  readonly #full: Slot[] = [];
  readonly #light: Slot[] = [];
  readonly #overflowForms: { slot: Slot; objectId: number }[] = [];
  readonly #overflowIds = new Map<number, LoadOrderFormId>();

  /** The loaded plugins in `requests` must fit within `limits`. */
  constructor(requests: readonly SlotRequest[], limits: { full: number; light: number }) {
    const freeSlots = { ...limits };
    if (requests.some(({ isLight }) => isLight)) freeSlots.full = Math.min(freeSlots.full, LIGHT_PREFIX);
    for (const { isLoaded, isLight } of requests) if (isLoaded) freeSlots[isLight ? "light" : "full"]--;

    let isKnown = true;
    this.all = requests.map(({ name, isLoaded, isLight }, position) => {
      const hasSlot = isLoaded || freeSlots[isLight ? "light" : "full"]-- > 0;
      isKnown &&= hasSlot && isLight !== undefined;
      const objectMask = isLight ? LIGHT_OBJECT_MASK : FULL_OBJECT_MASK;
      if (!hasSlot) return { name, position, base: OVERFLOW_BASE, objectMask, isKnown };

      const slots = isLight ? this.#light : this.#full;
      const base = (isLight ? LIGHT_BASE : 0) + slots.length * (objectMask + 1);
      const slot = { name, position, base, objectMask, isKnown };
      slots.push(slot);
      return slot;
    });
  }

  /** Returns the ID of `objectId` in `slot`. As in the game, a light plugin's object ID is truncated to 12 bits. */
  composeId(slot: Slot, objectId: number): LoadOrderFormId {
    objectId &= slot.objectMask;
    if (slot.base !== OVERFLOW_BASE) return slot.base + objectId;

    const form = slot.position * 2 ** PREFIX_SHIFT + objectId;
    let id = this.#overflowIds.get(form);
    if (id === undefined) {
      this.#overflowIds.set(form, (id = OVERFLOW_BASE + this.#overflowForms.length));
      this.#overflowForms.push({ slot, objectId });
    }
    return id;
  }

  /** Returns the slot that contains `id`, or undefined if no plugin has that slot. */
  findSlot(id: LoadOrderFormId): Slot | undefined {
    if (id >= OVERFLOW_BASE) return this.#overflowForms[id - OVERFLOW_BASE]?.slot;
    if (id >= LIGHT_BASE && this.#light.length > 0) return this.#light[(id - LIGHT_BASE) >>> LIGHT_SHIFT];
    return this.#full[id >>> PREFIX_SHIFT];
  }

  /** Returns whether `id` is known to equal the FormID that the game assigns. */
  isSlotKnown(id: LoadOrderFormId): boolean {
    return isHardCoded(id) || (this.findSlot(id)?.isKnown ?? false);
  }

  getKey(id: LoadOrderFormId): FormKey {
    if (isHardCoded(id)) return formatFormKey(id, ENGINE_OWNER);
    const slot = this.findSlot(id);
    if (!slot) throw new Tes5Error("bad-argument", `No plugin in the load order has the FormID ${formatFormId(id)}.`);
    return formatFormKey(
      id >= OVERFLOW_BASE ? this.#overflowForms[id - OVERFLOW_BASE].objectId : id - slot.base,
      slot.name,
    );
  }
}

/** Formats a slot as the game's console and other tools do: "02", or "FE001" for a light plugin. */
export function formatSlot({ base, objectMask }: Slot): string {
  return formatFormId(base).slice(0, objectMask === LIGHT_OBJECT_MASK ? 5 : 2);
}

/** The FormID in a label copied from xEdit, such as `Lydia "Lydia" [NPC_:000A2C8E]`. Later brackets name its parents. */
const XEDIT_FORM_ID = /\[\w{4}:([0-9a-f]{8})\]/i;

/** Parses eight hex digits, up to eight after "0x", or an xEdit label. Returns undefined for any other `text`. */
export function parseFormId(text: string): number | undefined {
  const digits = (/^\s*(0x[0-9a-f]{1,8}|[0-9a-f]{8})\s*$/i.exec(text) ?? XEDIT_FORM_ID.exec(text))?.[1];
  return digits === undefined ? undefined : parseInt(digits, 16);
}
