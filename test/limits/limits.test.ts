import { truncateSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { buildArchive } from "../../scripts/builder/archive.js";
import {
  encodeAscii,
  toBytes,
  buildPlugin,
  buildRecord,
  encodeUint32,
  encodeZeros,
} from "../../scripts/builder/index.js";
import { createTemporaryDirectory } from "../support/temporary.js";
import { runWithLimits } from "./process.js";

const PROCESS_LIMITS = { megabytes: 250, seconds: 30 };
const MIB = 2 ** 20;

const OPEN_SCRIPT = `
  import { openLoadOrder } from "tes5";
  try {
    const order = await openLoadOrder(process.argv[1]);
    for (const plugin of order.plugins) await plugin.deepScan?.();
    console.log(JSON.stringify([...new Set(order.problems.map(({ code }) => code))]));
  } catch (error) {
    console.log(JSON.stringify([error.code]));
  }`;

/**
 * Opens `source` and returns its problem codes, or its error code. The first file is extended to `size` as a sparse
 * file.
 */
function getProblemCodes(files, source, size?) {
  const directory = createTemporaryDirectory(files);
  if (size) truncateSync(join(directory, Object.keys(files)[0]), size);
  return runWithLimits(OPEN_SCRIPT, PROCESS_LIMITS, join(directory, source));
}

describe("input that exceeds a limit is rejected in bounded time and memory", () => {
  const emptyPlugin = buildPlugin("A.esp").data;
  const encodeGroupHeader = (size) => [encodeAscii("GRUP"), encodeUint32(size), encodeAscii("MISC"), encodeZeros(12)];

  it("a file of 3 GiB", () => {
    expect(getProblemCodes({ "A.esp": emptyPlugin }, "A.esp", 3072 * MIB)).toEqual(["file-too-large"]);
  });

  it("a header of 1 GiB", () => {
    const data = toBytes(encodeAscii("TES4"), encodeUint32(1024 * MIB), emptyPlugin.subarray(8));
    expect(getProblemCodes({ "A.esp": data }, "A.esp", 1025 * MIB)).toEqual(["bad-header"]);
  });

  it("a record of 500 MiB", () => {
    const data = toBytes(
      emptyPlugin,
      encodeGroupHeader(500 * MIB + 48),
      encodeAscii("MISC"),
      encodeUint32(500 * MIB),
      encodeZeros(16),
    );
    expect(getProblemCodes({ "A.esp": data }, "A.esp", data.length + 500 * MIB)).toEqual(["record-too-large"]);
  });

  it("a million nested groups", () => {
    const nested = Buffer.alloc(24e6, toBytes(encodeGroupHeader(0)));
    for (let byteOffset = 0; byteOffset < nested.length; byteOffset += 24)
      nested.writeUInt32LE(nested.length - byteOffset, byteOffset + 4);
    expect(getProblemCodes({ "A.esp": Buffer.concat([emptyPlugin, nested]) }, "A.esp")).toEqual(["nesting-too-deep"]);
  });

  it("compression bombs, whether or not they declare their size", () => {
    const stream = deflateSync(Buffer.alloc(300 * MIB));
    const bombs = [300 * MIB, 1000].map((size, index) =>
      buildRecord("LAND", 0x800 + index, [], { compressed: true, stored: [encodeUint32(size), stream] }),
    );
    expect(getProblemCodes(buildPlugin("A.esp", bombs).files, "A.esp")).toEqual(["inflated-size-absurd", "bad-stream"]);
  });

  it("an archived string table that declares a size of 4 GiB", () => {
    const archive = Buffer.from(
      buildArchive({ "Strings/A_english.STRINGS": Buffer.alloc(0x12345) }, { compressed: true }),
    );
    archive.writeUInt32LE(0xffffffff, archive.indexOf(toBytes(encodeUint32(0x12345))));
    expect(
      getProblemCodes({ "A.esp": buildPlugin("A.esp", [], { localized: true }).data, "A.bsa": archive }, "A.esp"),
    ).toContain("archive-damaged");
  });

  it("more plugins than the game has slots for", () => {
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`P${index}.esp`, emptyPlugin]));
    expect(getProblemCodes(files, ".")).toEqual(["too-many-plugins"]);
  });
});
