import { InvalidArgumentError } from "commander";

export function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError("Expected a positive integer.");
  return Number(text);
}

/** The parser for a repeatable option: appends `value` to the values of the previous occurrences. */
export function collectValues(value: string, previousValues: string[] = []): string[] {
  return [...previousValues, value];
}

/** Like `collectValues`, for a comma-separated list. npm's PowerShell shim passes `DIAL,INFO` as `DIAL INFO`. */
export function collectListItems(list: string, previousItems: string[] = []): string[] {
  return [...previousItems, ...list.split(/[\s,]+/).filter(Boolean)];
}
