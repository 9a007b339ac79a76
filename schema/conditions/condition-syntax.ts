// The printer of condition calls. A record's view and the evaluator both describe a call as a `CallSyntax`, with every
// name already resolved. The fact parser accepts both styles.

/**
 * The `record` style mirrors the stored fields: `Alias(Keeper).GetDistance(alias Guest)`. The `fact` style is
 * independent of the record that has the condition: `Inn/Keeper.GetDistance(Inn/Guest)`.
 */
export type ConditionStyle = "record" | "fact";

/** A run-on or an argument. A string is the same in both styles. `quest` is the name of the owning quest. */
export type Operand =
  | string
  | { readonly kind: "alias" | "eventMember" | "eventQuery"; readonly quest?: string; readonly name: string }
  | { readonly kind: "packageData"; readonly name: string };

export interface CallSyntax {
  readonly name: string;
  /** Undefined if the function ignores its run-on. */
  readonly runOn: Operand | undefined;
  readonly arguments: readonly Operand[];
}

export const SUBJECT_KEYWORD = "Subject";

function formatOperand(operand: Operand, style: ConditionStyle, isRunOn: boolean): string {
  if (typeof operand === "string") return operand;
  const { name } = operand;
  switch (operand.kind) {
    case "alias":
      return style === "fact" ? `${operand.quest}/${name}` : isRunOn ? `Alias(${name})` : `alias ${name}`;
    case "packageData":
      return style === "fact" ? `Package:${name}` : isRunOn ? `Package(${name})` : `input ${name}`;
    case "eventMember":
      return style === "fact" ? `${operand.quest}/Event:${name}` : `Event(${name})`;
    case "eventQuery":
      return style === "fact" ? `${operand.quest}/${name}` : name;
  }
}

/** The `fact` style omits the subject as a run-on, and empty parentheses. */
export function formatCallSyntax({ name, runOn, arguments: operands }: CallSyntax, style: ConditionStyle): string {
  const hasPrefix = runOn !== undefined && (style === "record" || runOn !== SUBJECT_KEYWORD);
  const prefix = hasPrefix ? `${formatOperand(runOn, style, true)}.` : "";
  const list = operands.map((operand) => formatOperand(operand, style, false)).join(", ");
  return style === "fact" && operands.length === 0 ? prefix + name : `${prefix}${name}(${list})`;
}
