// Mutates records but keeps all record and group sizes valid, so that the input reaches the layers above the container.

import type { Random } from "../../scripts/builder/random.js";
import {
  type Item,
  toBytes,
  buildGroup,
  buildPlugin,
  buildRecord,
  encodeSubrecord,
  encodeUint32,
} from "../../scripts/builder/index.js";
import { parseWithReference } from "../bindings/plugin/reference-parser.js";
import { mutateBytes } from "./mutate.js";

const RECORD_FLAGS = [0x20, 0x40, 0x400, 0x800, 0x4000, 0x40000];

/** Returns a function that builds a new mutant of the plugin on every call. `options` are its header options. */
export function createPluginMutator({ name, data }, options) {
  const { records, groups } = parseWithReference(data);
  const formIds = records.map(({ id }) => id);
  const originals = records.map((record) => ({
    ...record,
    fields: record.subrecords.map((text) => [text.slice(0, 4), Buffer.from(text.slice(5), "hex")]),
  }));

  function mutateRecord(random: Random, mutant, originalRecords) {
    const { fields } = mutant;
    const fieldIndex = random.nextInteger(fields.length);
    const donorFields = random.pick(originalRecords.filter(({ type }) => type === mutant.type)).fields;
    random.pickWeighted([
      [
        8,
        () =>
          fields[fieldIndex] &&
          (fields[fieldIndex] = [fields[fieldIndex][0], mutateBytes(random, fields[fieldIndex][1], formIds)]),
      ],
      [
        4,
        () =>
          fields[fieldIndex]?.[1].length === 4 &&
          (fields[fieldIndex] = [fields[fieldIndex][0], toBytes(encodeUint32(random.pick(formIds)))]),
      ],
      [3, () => fields.splice(fieldIndex, 1)],
      [3, () => donorFields.length > 0 && fields.splice(fieldIndex, 0, random.pick(donorFields))],
      [2, () => (mutant.flags ^= random.pick(RECORD_FLAGS))],
      [
        1,
        () => (mutant.id = random.nextBoolean(0.7) ? random.pick(formIds) : random.pick([0, 0x14, 0x7ff, 0xffffffff])),
      ],
      [1, () => (mutant.type = random.pick(originalRecords).type)],
      [1, () => (mutant.group = random.pick(originalRecords).group)],
    ])();
  }

  function buildGroupItems(groupRow: number, mutants): Item[] {
    const buildMutant = ({ type, id, fields, flags }) =>
      buildRecord(
        type,
        id,
        fields.map(([signature, contents]) => encodeSubrecord(signature, contents)),
        { recordFlags: flags },
      );
    const itemsWithOffsets = [
      ...mutants.filter((record) => record.group === groupRow).map((record) => [record.offset, buildMutant(record)]),
      ...groups.flatMap(({ parentGroup, offset, type, label }, row) =>
        parentGroup === groupRow ? [[offset, buildGroup(type, label, buildGroupItems(row, mutants))]] : [],
      ),
    ];
    return itemsWithOffsets.sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  return (random: Random) => {
    const mutants = originals.map((record) => ({ ...record, fields: [...record.fields] }));
    for (let remainingChanges = 1 + random.nextInteger(12); remainingChanges > 0; remainingChanges--)
      mutateRecord(random, random.pick(mutants), originals);
    return buildPlugin(name, buildGroupItems(-1, mutants), options);
  };
}
