// A simple, unoptimised parser of valid plugins, to compare the core with.

import { inflateSync } from "node:zlib";

function parseSubrecords(data: Buffer) {
  const subrecords = [];
  for (let byteOffset = 0, longSize; byteOffset < data.length;) {
    const signature = data.toString("latin1", byteOffset, byteOffset + 4);
    const size = longSize ?? data.readUInt16LE(byteOffset + 4);
    longSize = signature === "XXXX" ? data.readUInt32LE(byteOffset + 6) : undefined;
    if (signature !== "XXXX")
      subrecords.push(`${signature} ${data.toString("hex", byteOffset + 6, byteOffset + 6 + size)}`);
    byteOffset += 6 + size;
  }
  return subrecords;
}

export function parseWithReference(bytes: Uint8Array) {
  const file = Buffer.from(bytes);
  const records = [];
  const groups = [];

  function readItems(byteOffset, end, group, parent) {
    while (byteOffset < end) {
      const [size, flags, id] = [4, 8, 12].map((field) => file.readUInt32LE(byteOffset + field));
      const type = file.toString("latin1", byteOffset, byteOffset + 4);
      if (type === "GRUP") {
        const owner = [1, 6, 7].includes(id) ? records.length - 1 : parent;
        groups.push({ type: id, label: flags, offset: byteOffset, parentGroup: group, parentRecord: owner });
        readItems(byteOffset + 24, byteOffset + size, groups.length - 1, owner);
        byteOffset += size;
      } else {
        const stored = file.subarray(byteOffset + 24, byteOffset + 24 + size);
        const subrecords = parseSubrecords(flags & 0x40000 ? inflateSync(stored.subarray(4)) : stored);
        records.push({
          type,
          id,
          flags,
          offset: byteOffset,
          size,
          group,
          parent,
          formVersion: file.readUInt16LE(byteOffset + 20),
          subrecords,
        });
        byteOffset += 24 + size;
      }
    }
  }

  readItems(24 + file.readUInt32LE(4), file.length, -1, -1);
  return { records, groups };
}

/** Returns the same structure as `parseWithReference` from an open `plugin`. */
export function parseWithCore(plugin) {
  const { index } = plugin;
  const records = Array.from(plugin.records(), (record) => ({
    type: record.type,
    id: record.fileFormId,
    flags: record.flags,
    offset: record.byteOffset,
    size: index.sizes[record.row],
    group: index.groupOf[record.row],
    parent: index.parents[record.row],
    formVersion: record.formVersion,
    subrecords: record.subrecords.map(({ signature, data }) => `${signature} ${Buffer.from(data).toString("hex")}`),
  }));
  const { types, labels, offsets, parentGroups, parentRecords } = index.groups;
  const groups = Array.from(types, (type, row) => ({
    type,
    label: labels[row],
    offset: offsets[row],
    parentGroup: parentGroups[row],
    parentRecord: parentRecords[row],
  }));
  return { records, groups };
}
