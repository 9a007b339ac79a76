// The ranges for data that the plugins define and that scripts can change.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { createUnknownBoolean, FALSE_BY_DEFAULT, TRUE_BY_DEFAULT, type ValueRange } from "../game-data/index.js";
import type { FunctionContext } from "./context.js";

const EMPTY_LIST = createUnknownBoolean("the list is empty, so scripts must fill it");
const NESTED_LIST = createUnknownBoolean("the list contains lists, and sources differ on whether those are searched");

/** The value of a boolean test for a subject that the plugins list, and for one that they do not. */
export interface ListingRanges {
  readonly listed: ValueRange;
  readonly unlisted: ValueRange;
}

/** Returns an unknown boolean if a script may have changed how `form` is assigned, or else undefined. */
export function findScriptedRange(
  form: LoadOrderFormId,
  { gameData, newGame }: FunctionContext,
): ValueRange | undefined {
  const cause = newGame ? undefined : gameData.runtimeChanges.findCause(form);
  return cause === undefined ? undefined : createUnknownBoolean(cause);
}

/** Returns the ranges of a test for membership in the form list `list`, whose loaded entries are `entries`. */
export function getFormListRanges(
  list: LoadOrderFormId,
  entries: readonly LoadOrderFormId[],
  context: FunctionContext,
): ListingRanges {
  const scripted = entries.length === 0 && !context.newGame ? EMPTY_LIST : findScriptedRange(list, context);
  const isNested = entries.some((entry) => context.gameData.forms.hasType(entry, "FLST"));
  return { listed: scripted ?? TRUE_BY_DEFAULT, unlisted: scripted ?? (isNested ? NESTED_LIST : FALSE_BY_DEFAULT) };
}
