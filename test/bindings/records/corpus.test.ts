import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, it } from "vitest";
import { RECORD_TYPES } from "tes5";
import { type MemberPosition, SubrecordStateMachine } from "../../../schema/language/subrecord-state-machine.js";
import { SCHEMAS } from "../../../schema/records/record-types.js";
import { listCorpusPlugins, describeCorpus } from "../../support/corpus.js";
import { openStandalonePlugin } from "./open.js";

/** Returns the subrecords of `record` that overwrite a field which an earlier subrecord has set. */
function findOverwritingSubrecords(record) {
  const stateMachine = (stateMachines[record.type] ??= new SubrecordStateMachine(SCHEMAS[record.type]));
  const filled = new Set<MemberPosition>();
  const isInside = (position, group) => position && (position.parent === group || isInside(position.parent, group));
  let state;
  return record.subrecords.filter(({ signature }) => {
    const { position, enteredGroups, opensItems, nextState } = stateMachine.findStep(state, signature);
    state = nextState;
    for (const group of enteredGroups)
      if (opensItems && group.node.repeats) for (const old of filled) if (isInside(old, group)) filled.delete(old);
    const overwrites = filled.has(position);
    if (position.node.kind === "spread" || (position.node.kind === "field" && !position.node.repeats))
      filled.add(position);
    return overwrites;
  });
}
const stateMachines = {};

describeCorpus("real mods", () => {
  it.each(listCorpusPlugins().map((row) => [basename(row.path), row]))(
    "%s decodes completely, and no subrecord overwrites another",
    async (name, row) => {
      const plugin = await openStandalonePlugin({ name, data: readFileSync(row.path) });
      const records = [...plugin.records()];
      expect(records).toHaveLength(Number(row.records));
      expect(records.filter((record) => !RECORD_TYPES.includes(record.type))).toEqual([]);
      expect(
        records.flatMap((record) => record.undecoded.map((signature) => `${record.type} ${record.key} ${signature}`)),
      ).toEqual([]);

      expect(
        records.flatMap((record) =>
          findOverwritingSubrecords(record).map(({ signature }) => `${record.key} ${signature}`),
        ),
      ).toEqual([]);
    },
  );
});
