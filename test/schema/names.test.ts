import { expect, it } from "vitest";
import { BaseRecordView } from "../../bindings/records/view-classes.js";
import { SubrecordStateMachine } from "../../schema/language/subrecord-state-machine.js";
import { RECORD_TYPES } from "../../schema/records/record-signatures.js";
import { SCHEMAS } from "../../schema/records/record-types.js";
import { listFieldNames } from "../bindings/records/reference-decoder.js";

it("has no field whose name collides with a member of every record view", () => {
  const isReserved = (name) =>
    name in BaseRecordView.prototype || ["plugin", "sourceIndex", "sourceRow", "cachedBody", "cache"].includes(name);
  const collisions = RECORD_TYPES.flatMap((type) =>
    listFieldNames(SCHEMAS[type].members)
      .filter(isReserved)
      .map((name) => `${type}.${name}`),
  );
  expect(collisions).toEqual([]);
});

it("sets a field from two subrecords only where they are alternative encodings of it", () => {
  const shared = new Set();
  for (const type of RECORD_TYPES) {
    const firstSource = new Map();
    for (const { node, siblings } of new SubrecordStateMachine(SCHEMAS[type]).positions) {
      if (!firstSource.has(siblings)) firstSource.set(siblings, {});
      const sources = firstSource.get(siblings);
      for (const name of listFieldNames([node])) {
        if (name in sources) shared.add(`${sources[name]} ${node.signature}`);
        sources[name] = node.signature;
      }
    }
  }
  expect([...shared].sort()).toEqual(["ALST ALLS", "BODT BOD2", "BTXT ATXT", "DATA ENAM", "DATA SNAM", "XIS2 XIBS"]);
});

it("is plain data without functions", () => {
  expect(structuredClone(SCHEMAS)).toEqual(SCHEMAS);
});
