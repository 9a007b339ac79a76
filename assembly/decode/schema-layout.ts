// The compiled schema: what schema/compiler writes, and the decoder and the bindings read. It is loaded at address 0 of
// the decoder's memory, so every reference in it is a plain address. Enumerations of fields hold byte offsets.

/** The custom section of the decoder's module that holds it. */
export const SCHEMA_SECTION = "schema";
/** The decoder's static data starts here. */
export const MAX_SCHEMA_BYTES = 640 * 1024;
/** The schema starts with this many zeros, so address 0 reads as an absent value, a zero, or an empty text or list. */
export const ZERO_BYTES = 64;
export const MAX_VARIABLES = 64;
/** The most fields that a record type can have. */
export const MAX_RECORD_FIELDS = 160;

/** Follows the zeros. */
export const enum SchemaField {
  /** A table from record signatures to types. */
  Types = 64,
  /** The type that stands for any other signature. */
  UnknownType = 68,
  /** The number of distinct `StepField.Action` values. */
  ActionCount = 72,
  End = 76,
}

/**
 * A hash table with linear probing, at most half full. Its entries are a key and a value, and value 0 marks a free
 * entry. A name is its byte length as a u32, and then ASCII; equal names have one address.
 */
export const enum TableField {
  /** A key's first entry is `(key * TABLE_HASH) >>> Shift`. */
  Shift = 0,
  Entries = 4,
}
export const TABLE_ENTRY_BYTES = 8;
export const TABLE_HASH = 0x9e3779b1;

export const enum TypeField {
  /** An `Object` node whose fields are the record's, starting with those of `RecordSlot`. */
  Record = 0,
  /** A table from subrecord signatures to transitions: one u32 for each state, `nextState << STATE_SHIFT | step`. */
  Transitions = 4,
  /** The address of a list of the type's steps, which ends with 0. */
  Steps = 8,
  /** A name. */
  Title = 12,
  /** A `Flags` node for the record header's flags. */
  HeaderFlags = 16,
  /** An action that is selected if any step of the type is. Otherwise its records are not even inflated. */
  Action = 20,
  End = 24,
}
export const STATE_SHIFT = 22;

/** The fields that every record has. */
export const enum RecordSlot {
  /** A list of the signatures of the subrecords that are unknown or malformed. */
  Undecoded,
  EditorId,
  /** Whether the body or a decoded subrecord is damaged. */
  IsDamaged,
  Count,
}

/** What to do with a subrecord that arrives in one state. */
export const enum StepField {
  /** A `StepKind`. */
  Kind = 0,
  /** Numbers the schema's subrecords. A selection has one `Selection` byte for each. */
  Action = 4,
  /** The subrecord's value. */
  Node = 8,
  /** The byte offset of its cell in the object that receives it. */
  Offset = 12,
  /** The number of groups around that object. */
  Depth = 16,
  /** The `List` node that a repeating subrecord is appended to. */
  List = 20,
  /** The address of the `GroupField` rows to enter first, outermost first, up to a row whose `Object` is 0. Or 0. */
  Groups = 24,
  /** Nonzero if each list among those groups gets a new item. Otherwise the subrecord joins the last item. */
  OpensItems = 28,
  /** The address of the names of the record fields that this step writes to, up to a 0. */
  RecordFields = 32,
  /** Nonzero if it captures a variable that another subrecord reads. */
  SharesVariable = 36,
  End = 40,
}

export const enum StepKind {
  /** Reads the value and stores nothing. */
  Discard,
  Assign,
  /** Stores the subrecord as text, unless an earlier one did. */
  EditorId,
  Append,
  /** `Node` is an `Object` whose offsets are those of the receiving object. It may end after any field. */
  Spread,
  /** CIS1 or CIS2. `Offset` is where the last condition keeps that text. */
  ConditionText,
}

export const enum GroupField {
  Object = 0,
  /** The `List` node if the group repeats, or 0. */
  List = 4,
  Offset = 8,
  Depth = 12,
  End = 16,
}

export const enum Selection {
  Skip,
  /** Only its variables are needed. */
  Capture,
  Decode,
  /** For a type's own action: `Decode`, where only the editor ID is selected. */
  EditorId,
}

/** A node describes a value. `NodeKind` says which of these fields each kind uses. */
export const enum NodeField {
  /** u8 */
  Kind = 0,
  /** u8: `NodeFlag` bits. */
  Flags = 1,
  /** u8: a `Storage`. */
  Storage = 2,
  /** u8: a `CountKind`. */
  CountKind = 3,
  /** i32: the byte size of a fixed value. */
  Size = 4,
  /** The length of a fixed value, the number of fields, or the variable that holds the length. */
  Count = 8,
  Child = 12,
  Table = 16,
  Mask = 20,
  Operand = 24,
  End = 28,
}

export const enum NodeFlag {
  /** The value has a constant size and uses no variable, so decoding it only checks the size. */
  IsFixed = 1,
  HasLinks = 2,
  /** The `Struct` of a condition. */
  IsCondition = 4,
}

export const enum NodeKind {
  /** No value. A fixed one has a `Size`, which can be negative; any other takes the rest of the subrecord. */
  Skip,
  /** `Storage`. If `Mask` is nonzero, the value is the stored number times `Operand`, divided by `Mask`. */
  Number,
  /** Whether the `Storage` has any bit of `Mask`. */
  Boolean,
  True,
  /** The bits of the `Storage` under `Mask`. `Table` has names by value, and `Operand` is an `EnumFormat`. */
  Enum,
  /** `Storage`. `Table` has names by bit mask. */
  Flags,
  /** A FormID. `Operand` is a name that lists the allowed record types, separated by spaces. */
  Link,
  /**
   * The `Link` node `Table` if the FormID in variable `Operand` names a record with the signature `Mask`, and else the
   * number `Child`. Only the bindings can tell, so the decoded length is that FormID.
   */
  GuardedLink,
  /** A counted run of bytes. The text ends at the first zero among them. */
  Text,
  /** An ID in the string table `Operand`. In a plugin that is not localized, it decodes to the text `Child`. */
  Localized,
  /** A counted run of the fixed `Child`. */
  Array,
  /** An `Array` of numbers that views give as a typed array. The count is multiplied by `Operand`. */
  Numbers,
  /** A linked list of cells of `Child`: counted within a subrecord, or one for each subrecord. */
  List,
  /** Fixed fields, at byte offsets from the value's address. `Table` is the address of `Count` fields. */
  Struct,
  /** Like `Struct`, but the value's address is that of one cell for each field. */
  Object,
  /** Stores the next `Storage` in variable `Operand`, and decodes to `Child`, read from the same address. */
  Capture,
  /** Decodes to the node that `Table` has for variable `Operand` under `Mask`, or else to `Child`. */
  Union,
  /** A fixed `Union`, resolved on use by the `Storage` that lies `Operand` bytes from the value's address. */
  Select,
  /** A CTDA, which decodes to the `Struct` in `Child` over a copy with room for two `TextReference` values. */
  Condition,
  /** The text `Child`, whose address and length are stored `Operand` bytes from the value's address. */
  TextReference,
  /** The stored bytes of the condition whose `Struct` has this field. */
  ConditionBytes,
}

/** In place of a `Union`'s variable. */
export const BYTES_LEFT = 0xffff;
export const TEXT_REFERENCE_BYTES = 8;

export const enum Storage {
  U8,
  I8,
  U16,
  I16,
  U32,
  I32,
  F32,
}

export const enum CountKind {
  Fixed,
  /** As many as fit in the subrecord. */
  Rest,
  /** A `Storage` just before the items. */
  Prefix,
  Variable,
  /** Up to and including a zero byte. */
  Terminated,
}

/** How a value without a name is presented. */
export const enum EnumFormat {
  Number,
  /** "Function" and the number. */
  Function,
  /** An event function in the low half, and an event member in the high half. */
  EventSelector,
  /** Two letters. */
  EventMember,
}

/** One field of a `Struct` or an `Object`. */
export const enum MemberField {
  /** 0 for an entry that gives no value. */
  Name = 0,
  Node = 4,
  Offset = 8,
  /** The node of a cell that was never written, to be read at address 0. */
  Default = 12,
  End = 16,
}

/** A decoded value. It points into the record's bytes, which are interpreted only by whoever reads the cell. */
export const enum CellField {
  /** 0 if the cell was never written. */
  Node = 0,
  /** Of the bytes, of an `Object`'s cells, or of a `List`'s first cell. */
  Address = 4,
  /** The number of bytes or items. For a `List`, the address of its last cell. */
  Length = 8,
  /** The next cell of the list that this one is in. */
  Next = 12,
  End = 16,
}
