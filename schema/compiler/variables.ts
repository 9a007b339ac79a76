// Which variables pass from one subrecord to another. A subrecord that captures one is decoded even if it is not selected.

import type { Count, ValueNode } from "../language/index.js";

function* walkValues(value: ValueNode): Generator<ValueNode> {
  yield value;
  if (value.kind === "struct") for (const field of Object.values(value.fields)) yield* walkValues(field);
  else if (value.kind === "array") yield* walkValues(value.item);
  else if (value.kind === "capture") yield* walkValues(value.value);
  else if (value.kind === "union")
    for (const item of [...Object.values(value.cases), value.otherwise]) yield* walkValues(item);
}

function getVariableSource(value: ValueNode): Count | "terminated" | object | undefined {
  if (value.kind === "union") return value.selector;
  if (value.kind === "text") return value.length;
  return "count" in value ? value.count : undefined;
}

export function listCapturedVariables(value: ValueNode): string[] {
  return [...walkValues(value)].flatMap((part) => (part.kind === "capture" ? [part.variable] : []));
}

/** The variables that `value` reads without capturing them itself. */
export function listFreeVariables(value: ValueNode): string[] {
  const captured = listCapturedVariables(value);
  return [...walkValues(value)]
    .map(getVariableSource)
    .flatMap((source) => (typeof source === "object" && "variable" in source ? [source.variable as string] : []))
    .filter((name) => !captured.includes(name));
}
