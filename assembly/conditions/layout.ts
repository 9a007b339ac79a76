// The tables that the condition evaluator's core and its bindings exchange.
//
// A condition compiles to a test: a query (a function with its parameters and run-on), the comparison outcomes that
// pass, and a second query to compare with. Equal queries and equal tests are stored once. The bindings supply each
// query's values from the plugins and the game state as a column: a range of values for each speaker.

/** Ordered so that AND is the minimum and OR the maximum. */
export const NO = 0;
export const MAYBE = 1;
export const YES = 2;

/** The flags of a list that is compiled. */
export const enum ListFlag {
  /** The list is evaluated in a conversation with the player. */
  TargetIsPlayer = 1,
  /** The list may lack conditions. It compiles to one `UNREADABLE_FUNCTION`, since any OR group may be incomplete. */
  IsDamaged = 2,
  /** The compiler sets this flag. */
  HasUnknownFunction = 4,
}

/** What the compiler must know of a condition function. */
export const enum FunctionFlag {
  IsKnown = 1,
  /** Its result depends on the owning quest, as for a function with an alias parameter. */
  NeedsQuest = 2,
}

/** A CTDA stores its function as a u16. */
export const FUNCTION_COUNT = 0x10000;
/** A pseudo-function whose value is never known. */
export const UNREADABLE_FUNCTION = 0xffff;

/** Added to a query's `CtdaFlag` bits for a list with `ListFlag.TargetIsPlayer`. */
export const TARGET_IS_PLAYER = 0x100;

/** The outcomes of a comparison. An operator is the set of outcomes that pass. */
export const enum Outcome {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Any = 7,
}

/** A query is two vectors long. */
export const enum QueryWord {
  Function,
  Flags,
  Parameter1,
  Parameter2,
  RunOn,
  /** The reference or the selector, whichever the run-on uses. */
  RunOnArgument,
  /** The owning quest, or 0 if the result does not depend on it. */
  Quest,
  Count = 8,
}

/** The bit pattern of the f32 value 1. */
export const ONE_AS_BITS = 0x3f800000;
export const GET_GLOBAL_VALUE = 74;
/** A pseudo-function that returns the f32 in `Parameter1`. Greater than any function index in a CTDA. */
export const LITERAL = 0x10000;

/** A serialized column is these words followed by its cases. The range applies to speakers that no case selects. */
export const enum ColumnWord {
  Query,
  CaseCount,
  Low,
  High,
  Count,
}

/**
 * If several cases select a speaker, the last one applies. A range of NaN fails every comparison. A range of which only
 * `High` is NaN contains every value except `Low`.
 */
export const enum CaseWord {
  /** A speaker's lane, or the bitwise complement of a group index. */
  Selector,
  Low,
  High,
  Count,
}

/** Speakers are the bit lanes of a plane, which is a whole number of vectors long. */
export const LANES_PER_VECTOR = 128;

/** A lane value that traces a list's conditions without looking up any case. */
export const NO_SPEAKER = -1;

/** The row that `traceList` writes for each condition of a list. */
export const enum TraceWord {
  Query,
  Comparand,
  Accepted,
  EndsGroup,
  /** The index of the case that applies to the speaker in the query's column, or -1. */
  Case,
  Verdict,
  Count,
}
