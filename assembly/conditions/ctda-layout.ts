// The layout of a CTDA subrecord (one condition), shared by the core and the bindings.

export const CTDA_BYTES = 32;

/** Byte offsets. The bytes between the fields are unused and often uninitialized. */
export const enum Ctda {
  /** u8: the operator in the top three bits, and CtdaFlag. */
  OperatorAndFlags = 0,
  /** f32, or the FormID of a global. */
  Value = 4,
  /** u16. */
  Function = 8,
  Parameter1 = 12,
  Parameter2 = 16,
  /** u32: a RunOn. */
  RunOn = 20,
  /** A FormID, only with RunOn.Reference. */
  Reference = 24,
  /** i32: the alias, package input or event member to run on. Holds a stale value with any other RunOn. */
  RunOnSelector = 28,
}

export const CTDA_OPERATOR_SHIFT = 5;

export const enum CtdaFlag {
  Or = 0x01,
  /** Reference parameters hold alias IDs. Takes precedence over UsesPackageData. */
  UsesAliases = 0x02,
  UsesGlobal = 0x04,
  UsesPackageData = 0x08,
  SwapsSubjectAndTarget = 0x10,
}

export const enum RunOn {
  Subject,
  Target,
  Reference,
  CombatTarget,
  LinkedReference,
  QuestAlias,
  PackageData,
  EventData,
}
