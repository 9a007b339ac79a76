// The FormID format, and the tables that the core and the bindings exchange to resolve FormIDs.

/** A FormID's top byte is its prefix: an index into the masters in a file, and a slot in a load order. */
export const PREFIX_SHIFT = 24;
export const FULL_OBJECT_MASK = 0xffffff;
/** All light plugins share one prefix, and the next twelve bits are the light slot. */
export const LIGHT_PREFIX = 0xfe;
export const LIGHT_SHIFT = 12;
export const LIGHT_OBJECT_MASK = 0xfff;
/** FormIDs up to this value are hard-coded in the engine, and have the same meaning in every file. */
export const LAST_HARD_CODED: u32 = 0x7ff;

/** A file's fixup table has a row of these words for each master, and a last one for the file itself. */
export const enum OwnerWord {
  /** The load-order FormID of the owner's object 0. */
  Base,
  ObjectMask,
  Count,
}

/** @internal Returns the `OwnerWord` row of `fileFormId`. As in the game, a prefix past the masters means the file itself. */
export function getOwnerIndex(fileFormId: u32, masterCount: u32): u32 {
  const prefix = fileFormId >>> PREFIX_SHIFT;
  return prefix < masterCount ? prefix : masterCount;
}

/**
 * @internal Returns the load-order FormID of `fileFormId`, given the `base` and `objectMask` of its owner. If its bits
 * under `hardCodedMask` are a hard-coded FormID, returns those instead.
 */
export function fixUpFormId(fileFormId: u32, hardCodedMask: u32, base: u32, objectMask: u32): u32 {
  const maskedFormId = (fileFormId & hardCodedMask) >>> 0;
  return maskedFormId <= LAST_HARD_CODED ? maskedFormId : base + (fileFormId & objectMask);
}

/** An entry is one record of one plugin. Entries are numbered through the whole load order. */
export const NO_ENTRY = -1;

/** The result of resolving an entry against the other versions of its form. */
export const enum OverrideStatus {
  Winner,
  Overridden,
  /** A partial record, which only holds children and never replaces the winner. */
  PartialOverride,
  /** A later record in the same file has the same FormID. */
  Duplicate,
  // The game does not load entries with the statuses below.
  TypeMismatch,
  PartialWithoutOriginal,
  /** The game ignores the entry if it is an override. Preset by the bindings, and reset if it overrides nothing. */
  Unlisted,
}

/** The two passes over a plugin. Cell types come last, so that no other record of the plugin depends on them. */
export const enum WinnerPass {
  OtherTypes,
  CellTypes,
}

/** 2^32 times (1 - 1/φ). Its product with a 20-bit slot is exact in JavaScript, so both languages agree. */
const SLOT_HASH = 0x61c88647;

/**
 * @internal Returns the bucket of the load-order FormID `id` in a table of 2 ** `bucketBits` buckets, where `bucketBits`
 * is 1 to 30. Only the slot is hashed, and the object ID is added. A plugin's FormIDs are dense, so they fill consecutive
 * buckets without collisions, and adjacent IDs share cache lines.
 */
export function hashFormId(id: u32, bucketBits: u32): u32 {
  const slot = id >>> PREFIX_SHIFT === LIGHT_PREFIX ? id >>> LIGHT_SHIFT : id >>> PREFIX_SHIFT;
  return (((slot * SLOT_HASH) >>> (32 - bucketBits)) + id) & ((1 << bucketBits) - 1);
}

// Signatures, as little-endian numbers.
export const ARMA = 0x414d5241;
export const ARMO = 0x4f4d5241;
