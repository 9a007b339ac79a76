// The builders in which the decoder collects columns and FormIDs. The bindings write a tree of them in preorder, so a
// builder's first child follows it directly. Enumerations of fields hold byte offsets.

export const enum BuilderField {
  /** A `BuilderKind`. */
  Kind = 0,
  /** The byte size of this builder and all its descendants. */
  TreeBytes = 4,
  /** The name that a `Field` builder selects, or the address of a `Union` builder's table of variants. */
  Operand = 8,
  /** The byte size of one element of `Values`. */
  Width = 12,
  // The decoder writes the rest, which starts as zeros.
  Length = 16,
  Capacity = 20,
  NullCount = 24,
  /** The address of one `Validity` byte for each value. */
  Validity = 28,
  Values = 32,
  /** The address, length and capacity of a byte buffer. */
  Data = 36,
  DataLength = 40,
  DataCapacity = 44,
  /** Nonzero if any text needs more than copying: it is not ASCII, or is in a string table. */
  NeedsTranscoding = 48,
  /** The last node that a `Field` builder met, and its member. A `List` builder counts its items in the second. */
  CachedNode = 52,
  CachedResult = 56,
  End = 64,
}

/** What a builder appends to `Values` for each value. A null appends zeros, or an empty range. */
export const enum BuilderKind {
  /** Nothing: it passes one field of a struct on to its child. */
  Field,
  /** The stored bytes of a number. */
  Number,
  /** An f64. */
  ConvertedNumber,
  /** A byte. */
  Boolean,
  /** The node and the value, as two u32. */
  Enum,
  /** A u32. */
  Flags,
  /** The FormID as the file stores it. FormID 0 is null. */
  Link,
  /** The stored u32 and the FormID that guards it. */
  GuardedLink,
  /** The end of its bytes in `Data`. */
  Text,
  /** The number of items so far in its child. */
  List,
  /** Nothing: each child receives the value. */
  Struct,
  /** The index of the child that receives the value, as a byte. */
  Union,
  /**
   * The bytes of a CTDA. `Data` gets the u32 index in `Values` of each FormID among them. Its two children get each text
   * parameter, and the u32 index of that parameter.
   */
  ConditionBytes,
  /** For each record, the end in `Data` of its FormIDs. It is the only builder of its tree. */
  RecordLinks,
  /** Nothing. See `PlaceholderWord`. */
  Json,
}

export const enum Validity {
  Null,
  Valid,
  /** Plus the index of a string table: the text's bytes are a u32 ID in that table. */
  StringId,
}

/** A row of a `Union` builder's table, which ends with node 0. */
export const enum VariantField {
  Node = 0,
  Index = 4,
  End = 8,
}

/**
 * Only the bindings can tell the type of a record in another file, so `RecordLinks` lists a guarded link as these
 * words. Null FormIDs are never listed, which leaves 0 free to mark it.
 */
export const enum GuardWord {
  Zero,
  Signature,
  Subject,
  Link,
  Count,
}

/** A record whose cells would take more is refused. Real ones need a few megabytes at most. */
export const MAX_CELL_BYTES = 128 * 1024 * 1024;

// The JSON output uses two builders. The first has the text in `Data`. The second has a row of `PlaceholderWord` in
// `Values` for each range of that text that the bindings must replace, because it depends on other records or files.

export const enum PlaceholderWord {
  Kind,
  /** Byte offsets in the text. */
  Start,
  End,
  /** Counts from the first record of the job. */
  Record,
  Count,
}

/** What the range of a placeholder holds, before a final zero. */
export const enum PlaceholderKind {
  /** Stored text that needs decoding or an unusual escape. */
  Text,
  /** A u32 string ID, and the u32 index of its table. */
  Localized,
  /** An f64 that needs an exponent or more digits than an f32. */
  Number,
  /** A u32 signature. */
  Signature,
  /** Three u32: the stored value, the FormID that guards it, and the signature that makes it a link. */
  GuardedLink,
  /** The u32 node of a condition, and the decoder's copy of it. Its text references are offsets in the JSON text. */
  Condition,
  /** Nothing. It stands for the list of the plugins that have a version of the record. */
  Plugins,
  /** Nothing. It stands for the record's `problem` member, if it has one. */
  Problem,
}

/** What the JSON output needs of each record beyond its bytes. */
export const enum JsonRecordWord {
  /** 0 if it is not known. */
  LoadOrderFormId,
  /** As the file stores it. */
  ParentFormId,
  /** `JsonRecordFlag` bits. */
  Flags,
  Count,
}

export const enum JsonRecordFlag {
  HasParent = 1,
  /** The record is the only version of its form. */
  IsOnlyVersion = 2,
}

/** The JSON output's table of plugins has a row for each master, one for the file itself, and one for the engine. */
export const enum JsonOwnerWord {
  /** As in `OwnerWord`. */
  Base,
  ObjectMask,
  /** The byte offset in the table, and the length, of the plugin's name as a JSON string without its quotes. */
  NameOffset,
  NameLength,
  Count,
}

/** A job stops after the record that takes its text past this size, and another job continues from there. */
export const JSON_JOB_BYTES = 16 * 1024 * 1024;
/** A record whose text would be longer is written without its fields. Real ones need a few megabytes at most. */
export const MAX_RECORD_JSON_BYTES = 64 * 1024 * 1024;
