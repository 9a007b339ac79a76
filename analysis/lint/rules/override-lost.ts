import { formatList } from "../../dialogue/index.js";
import { getTopicsWithOverrides } from "../helpers/overrides.js";
import type { Rule } from "../rule.js";

/** The Creation Kit writes these fields automatically, so a difference in them is not an intended change. */
const IGNORED_FIELDS = new Set(["previous", "formerTopic", "favorLevel"]);

export const overrideLost: Rule = {
  code: "override-lost",
  severity: "warning",
  summary: "Two plugins change a line, and the later one reverts the earlier one's change",
  *check(context) {
    const { order, scope } = context;
    for (const topic of getTopicsWithOverrides(context)) {
      const overrides = topic.versions.filter(({ formerTopic, line }) => formerTopic && line.topic === topic);
      for (const [line, versions] of Map.groupBy(overrides, (version) => version.line)) {
        if (versions.length < 2 || line.isDeleted || line.missingMaster || !scope.has(line)) continue;
        const [original, ...laterVersions] = order
          .versions(line.id)
          .map((record) => ({ plugin: order.getPluginOfRecord(record), fields: record.toJSON().fields }));
        const winner = laterVersions.pop()!;
        const { masters } = winner.plugin;
        for (const { plugin, fields } of laterVersions) {
          // If the winner has `plugin` as a master, its author saw the change, so reverting it is intentional.
          if (masters.includes(plugin)) continue;
          const isFieldDifferent = (name: string, otherFields: typeof fields): boolean =>
            JSON.stringify(fields[name]) !== JSON.stringify(otherFields[name]);
          const lostFields = Object.keys(fields).filter(
            (name) =>
              !IGNORED_FIELDS.has(name) &&
              isFieldDifferent(name, original.fields) &&
              isFieldDifferent(name, winner.fields),
          );
          if (lostFields.length === 0) continue;
          yield {
            form: line,
            message: `${winner.plugin.name} loads later, and reverts the fields that ${plugin.name} changes in the line: ${formatList(lostFields)}.`,
            fix: `Make a patch with both changes, or load ${plugin.name} later.`,
            cause: plugin,
          };
        }
      }
    }
  },
};
