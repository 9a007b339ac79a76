/** The comparison operators of a CTDA, by stored value. */
export const CONDITION_OPERATORS = ["==", "!=", ">", ">=", "<", "<="] as const;

/** The run-on types of a CTDA, by stored value. */
export const RUN_ON_NAMES = [
  "subject",
  "target",
  "reference",
  "combatTarget",
  "linkedReference",
  "questAlias",
  "packageData",
  "eventData",
] as const;
