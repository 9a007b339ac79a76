// Finds the problems that are detectable from record headers once a plugin's position in the load order is known.

import {
  FULL_OBJECT_MASK,
  LAST_HARD_CODED,
  LIGHT_OBJECT_MASK,
  PREFIX_SHIFT,
  OverrideStatus,
} from "../../assembly/formid/layout.js";
import type { Problem } from "../io/index.js";
import { signatureText } from "../../schema/language/index.js";
import type { EntryTable } from "./entry-table.js";
import type { LoadedPlugin } from "./loaded-plugin.js";

/** The first header version that may use object IDs below 0x800. */
const LOW_IDS_VERSION = 1.71;

const MESSAGES = {
  "light-id-too-large": "The object ID exceeds FFF, the maximum for a light plugin. The game truncates it to 12 bits.",
  "low-id-needs-version": `An object ID below 800 needs header version ${LOW_IDS_VERSION}. Older games and tools treat it as a hard-coded engine ID.`,
  "form-repeated": "A later record in the file has the same FormID and replaces this one.",
  "override-of-other-type": "An earlier record with this FormID has a different type, so the game rejects this one.",
  "partial-without-original":
    "The record is a partial override of a record that no master contains, so the game skips it.",
  "override-unlisted": "This master's header (ONAM) does not list the override, so the game ignores it.",
};
type HeaderProblemCode = keyof typeof MESSAGES;

const CODES_BY_STATUS = new Map<OverrideStatus, HeaderProblemCode>([
  [OverrideStatus.Duplicate, "form-repeated"],
  [OverrideStatus.TypeMismatch, "override-of-other-type"],
  [OverrideStatus.PartialWithoutOriginal, "partial-without-original"],
  [OverrideStatus.Unlisted, "override-unlisted"],
]);

/** Returns at most one problem per code. It names the first affected record and counts the others. */
export function findHeaderProblems(plugin: LoadedPlugin, entries: EntryTable): Problem[] {
  const { header, isLight, file } = plugin;
  const index = entries.getIndex(plugin);
  const firstEntry = entries.getFirstEntry(plugin);
  const statuses = entries.table.statuses.subarray(firstEntry, firstEntry + index.count);
  const occurrences = new Map<HeaderProblemCode, { row: number; count: number }>();
  function recordOccurrence(code: HeaderProblemCode, row: number): void {
    occurrences.getOrInsert(code, { row, count: 0 }).count++;
  }

  // The loop is skipped for Skyrim.esm, which has most of the records: it is not light and has no masters.
  const { formIds } = index;
  const masterCount = header.masters.length;
  const lacksLowIds = masterCount > 0 && header.version < LOW_IDS_VERSION;
  for (let row = 0; (isLight || lacksLowIds) && row < formIds.length; row++) {
    const prefix = formIds[row] >>> PREFIX_SHIFT;
    const objectId = formIds[row] & FULL_OBJECT_MASK;
    if (isLight && objectId > LIGHT_OBJECT_MASK && prefix >= masterCount) recordOccurrence("light-id-too-large", row);
    if (lacksLowIds && objectId <= LAST_HARD_CODED && prefix > 0) recordOccurrence("low-id-needs-version", row);
  }
  for (const [status, code] of CODES_BY_STATUS) {
    // Only the contents of cells can be unlisted, and the status is provisional until they are resolved.
    if (status === OverrideStatus.Unlisted && !entries.hasCellTypes) continue;
    for (let row = -1; (row = statuses.indexOf(status, row + 1)) >= 0;) recordOccurrence(code, row);
  }

  return Array.from(occurrences, ([code, { row, count }]) => ({
    code,
    severity: "warning",
    file: file.source.file,
    byteOffset: index.offsets[row],
    record: { type: signatureText(index.getType(row)), fileFormId: index.formIds[row] },
    message: MESSAGES[code] + (count > 1 ? ` Further records with this problem: ${count - 1}.` : ""),
  }));
}
