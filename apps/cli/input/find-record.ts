import { type AnyRecord, type LoadOrder, type LoadOrderFormId, openDialogue, Tes5Error } from "tes5";
import { printDiagnostic } from "../terminal/output.js";

/** Conditions are printed with these names even when Skyrim.esm is not loaded, so they are always accepted as input. */
const PLAYER_FORM_IDS = new Map([
  ["player", 0x7],
  ["playerref", 0x14],
]);

/** Parses a form key, a FormID, "Player" or "PlayerRef". The form need not have a record. Returns 0 for other text. */
export function parseFormArgument(order: LoadOrder, argument: string): LoadOrderFormId {
  return PLAYER_FORM_IDS.get(argument.trim().toLowerCase()) ?? order.idOf(argument);
}

/**
 * Returns the winning record that `argument` names. Throws a list of the matches or similar names unless exactly one
 * matches.
 */
export async function findRecord(order: LoadOrder, argument: string): Promise<AnyRecord> {
  const text = argument.trim();
  const id = parseFormArgument(order, text);
  if (id !== 0) return order.require(id);
  return order.find(text) ?? (await findLineRecord(order, text)) ?? order.require(text);
}

/** Returns the line whose text contains `text` or whose voice file is named `text`. Throws if several lines match. */
async function findLineRecord(order: LoadOrder, text: string): Promise<AnyRecord | undefined> {
  try {
    const { record } = (await openDialogue(order, { assets: false })).findLine(text);
    // A single word may be the editor ID of a record in a missing master, so the user is told how it matched.
    if (/^\w+$/.test(text))
      printDiagnostic(`No loaded record is named "${text}". Using the line that contains that text.`);
    return record;
  } catch (error) {
    if (error instanceof Tes5Error && error.code === "unknown-record") return undefined;
    throw error;
  }
}
