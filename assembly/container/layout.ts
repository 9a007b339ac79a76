// The plugin file format, and the tables in which the core returns its results.

/** Records and groups have headers of the same size. */
export const HEADER_BYTES = 24;
export const SUBRECORD_HEADER_BYTES = 6;

/** Byte offsets in a record's header. `Size` excludes the header. */
export const enum RecordField {
  Signature = 0,
  Size = 4,
  Flags = 8,
  FormId = 12,
  FormVersion = 20,
}

/** Byte offsets in a group's header. `Size` includes the header. */
export const enum GroupField {
  Size = 4,
  Label = 8,
  Type = 12,
}

export const enum RecordFlag {
  Deleted = 0x20,
  Partial = 0x4000,
  Compressed = 0x40000,
}

export const enum GroupType {
  Top,
  WorldChildren,
  InteriorBlock,
  InteriorSubBlock,
  ExteriorBlock,
  ExteriorSubBlock,
  CellChildren,
  TopicChildren,
  PersistentChildren,
  TemporaryChildren,
  DistantChildren,
}

// Signatures, as little-endian numbers.
export const GRUP = 0x50555247;
export const XXXX = 0x58585858;
export const EDID = 0x44494445;
export const CELL = 0x4c4c4543;
export const DIAL = 0x4c414944;
export const WRLD = 0x444c5257;
export const LAND = 0x444e414c;
export const NAVM = 0x4d56414e;
const REFR = 0x52464552;
const ACHR = 0x52484341;
const PARW = 0x57524150;
const PBAR = 0x52414250;
const PBEA = 0x41454250;
const PCON = 0x4e4f4350;
const PFLA = 0x414c4650;
const PGRE = 0x45524750;
const PHZD = 0x445a4850;
const PMIS = 0x53494d50;

/** @internal Whether records with `signature` belong in the cell groups, which are the top groups `CELL` and `WRLD`. */
export function isCellType(signature: u32): bool {
  switch (signature) {
    case WRLD:
    case CELL:
    case LAND:
    case NAVM:
    case REFR:
    case ACHR:
    case PARW:
    case PBAR:
    case PBEA:
    case PCON:
    case PFLA:
    case PGRE:
    case PHZD:
    case PMIS:
      return true;
    default:
      return false;
  }
}

/** How a walk treats the cell groups. */
export const enum CellGroupMode {
  /** Like any other group. */
  Index,
  Skip,
  /** Indexes them after a walk that skipped them. That walk's answers must hold, so other types in them are errors. */
  IndexSkipped,
}

/** Real files nest six groups deep. */
export const MAX_DEPTH = 16;
/** The limit on a record's data, stored or inflated. The largest real records have a few megabytes. */
export const MAX_RECORD_BYTES = 64 * 1024 * 1024;
/** The row index that means "none". */
export const NO_ROW = -1;

/** The size of a batch of records, chosen to fit in the processor's L2 cache. */
export const BATCH_BYTES = 256 * 1024;
/** The size of the indexing window. The walk reads only headers, so fewer reads matter more than the cache. */
export const WINDOW_BYTES = 1024 * 1024;
/** An upper bound on the number of headers that end in one window. */
export const WINDOW_ROWS = 43712;
/** The size of the walk's state, which directly precedes the window and is initially zero. */
export const WALK_STATE_BYTES = 512;

/** The first words of the walk's state. The counts cover all windows so far. */
export const enum WalkWord {
  /** The file offset of the next header. */
  Position,
  Records,
  Runs,
  Groups,
  SkippedGroups,
}

/** The walk writes one column of `WINDOW_ROWS` words for each of these. */
export const enum RecordColumn {
  FormId,
  Offset,
  Count,
}

/**
 * A run is a sequence of adjacent records in one group with the same type and flags. The shared values are stored once,
 * in a row of these words, because page faults for the index are the walk's largest cost.
 */
export const enum RunWord {
  FirstRow,
  Type,
  Flags,
  Group,
  /** The file offset of the end of the run's last record. */
  End,
  Count,
}

/** The walk writes a row of these words for each group. */
export const enum GroupWord {
  Type,
  Label,
  Offset,
  ParentGroup,
  ParentRecord,
  Count,
}

/** A slice locates the data of one subrecord, as a row of these words. */
export const enum SliceWord {
  Signature,
  /** The byte offset of the data in the buffer that accompanies the slice table. */
  Start,
  Size,
  Count,
}

export const enum ParseErrorCode {
  HeaderTruncated,
  RecordPastContainer,
  RecordTooLarge,
  RecordOutsideGroup,
  RecordMisplaced,
  ZeroedHeader,
  GroupPastContainer,
  GroupTooSmall,
  GroupTooDeep,
  GroupWithoutParent,
  GroupLabelMismatch,
  RecordChanged,
  InflatedSizeMissing,
  InflatedSizeExceedsLimit,
  BadStream,
  SubrecordHeaderTruncated,
  SubrecordPastRecord,
  BadSizePrefix,
  // Only the decoder reports the rest.
  SubrecordMalformed,
  TooManyValues,
}

/** The row that the core writes for each parse error. The bindings format the message. */
export const enum ParseErrorWord {
  Code,
  ByteOffset,
  /** The record's signature, or 0 if the error is not in a record. */
  Signature,
  FormId,
  Expected,
  Actual,
  /** By error code: a signature, an `InflateStatus`, or 1 if the overrun container ends at the end of the file. */
  Detail,
  Count,
}

/** Further errors in one call are dropped. The bindings have a lower limit, and report when it is exceeded. */
export const MAX_PARSE_ERRORS = 4096;
