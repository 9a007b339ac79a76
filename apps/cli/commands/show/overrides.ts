import { type AnyRecord, type LoadOrder, parseFormKey } from "tes5";
import { isSameVersion } from "../../output/record-versions.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable } from "../../terminal/layout.js";

/** Returns one table row for each version of `winner`, with its plugin and its effect. Marks `displayedVersion`. */
export function buildOverrideRows(order: LoadOrder, winner: AnyRecord, displayedVersion: AnyRecord): string[][] {
  const versions = order.versions(winner);
  // Uses the first version, because the versions of a game setting can have different FormIDs and owners.
  const owner = order.ownerOf(versions[0]);
  const rows = owner?.missing ? [[escapeText(owner.name), "is missing, and presumably defines it"]] : [];
  let previousVersion: AnyRecord | undefined;

  function describeEffect(version: AnyRecord): string {
    if (version.isDeleted) return "deletes it";
    if (version.isPartial) return "only adds children";
    if (previousVersion) return describeChanges(previousVersion, version);
    if (owner?.missing) return "overrides it";
    return owner === version.plugin ? "defines it" : "injects it";
  }

  for (const version of versions) {
    const markers = [
      versions.length > 1 && isSameVersion(version, winner) && colors.green("wins"),
      isSameVersion(version, displayedVersion) && !isSameVersion(displayedVersion, winner) && colors.bold("shown"),
    ].filter(Boolean);
    const suffix = markers.length > 0 ? ` (${markers.join(", ")})` : "";
    rows.push([escapeText(version.plugin.name), describeEffect(version) + suffix]);
    if (!version.isPartial) previousVersion = version;
  }
  return formatTable(rows).map((line, index) => [index === 0 ? "Plugins" : "", line]);
}

function describeChanges(before: AnyRecord, after: AnyRecord): string {
  if (before.problem || after.problem) return "overrides it";
  const [oldFields, newFields] = [before, after].map(serializeFields);
  const fieldNames = new Set([...newFields.keys(), ...oldFields.keys()]);
  const changedNames = [...fieldNames].filter((name) => oldFields.get(name) !== newFields.get(name));
  return changedNames.length > 0 ? `changes ${changedNames.join(", ")}` : "changes no field";
}

/**
 * Serializes each field for comparison. Form keys are lowercased, since plugins can spell a master in different case.
 */
function serializeFields(record: AnyRecord): Map<string, string> {
  const { editorId, recordFlags, fields } = record.toJSON();
  const normalizeFormKey = (_: string, value: unknown): unknown =>
    typeof value === "string" && parseFormKey(value) ? value.toLowerCase() : value;
  const allFields = { editorId, recordFlags: recordFlags.filter((flag) => flag !== "compressed"), ...fields };
  return new Map(Object.entries(allFields).map(([name, value]) => [name, JSON.stringify(value, normalizeFormKey)]));
}
