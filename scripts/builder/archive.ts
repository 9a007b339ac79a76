import { deflateSync } from "node:zlib";
import lz4 from "lz4js";
import { encodeAscii, encodeUint32, encodeUint8, encodeZString } from "./values.js";
import { toBytes, Writer } from "./writer.js";

export interface ArchiveOptions {
  /** 105, the default, compresses with LZ4, and 104 with zlib. */
  version?: 104 | 105;
  compressed?: boolean;
  /** The paths of the files whose compression is the opposite of `compressed`. */
  inverted?: readonly string[];
  embedPaths?: boolean;
  /** Replaces the default compressor of `version`. */
  compress?: (contents: Uint8Array) => Uint8Array;
}

const HEADER_BYTES = 36;
const FILE_RECORD_BYTES = 16;
const EXTENSION_BITS: Record<string, number> = { ".kf": 0x80, ".nif": 0x8000, ".dds": 0x8080, ".wav": 0x80000000 };

/** Computes the BSA hash of a directory or file name. A directory has no extension, even if its name contains a dot. */
export function computeArchiveHash(name: string, isDirectory: boolean): bigint {
  const extensionIndex = isDirectory || !name.includes(".") ? name.length : name.lastIndexOf(".");
  const stem = [...Buffer.from(name.slice(0, extensionIndex), "latin1")];
  const extension = name.slice(extensionIndex);
  const hashCharacters = (codes: number[]): number => codes.reduce((sum, code) => (sum * 0x1003f + code) % 2 ** 32, 0);
  const lowWord = Buffer.of(stem.at(-1)!, stem.length > 2 ? stem.at(-2)! : 0, stem.length, stem[0]).readUInt32LE();
  const highWord = hashCharacters(stem.slice(1, -2)) + hashCharacters([...Buffer.from(extension, "latin1")]);
  return (BigInt(highWord >>> 0) << 32n) | BigInt((lowWord | (EXTENSION_BITS[extension] ?? 0)) >>> 0);
}

const encodeUint64 = (value: bigint): Uint8Array => new Uint8Array(BigUint64Array.of(value).buffer);
const compareByHash = (a: { hash: bigint }, b: { hash: bigint }): number => (a.hash < b.hash ? -1 : 1);

/** Builds a BSA archive from `files`, whose keys are paths relative to Data. */
export function buildArchive(files: Record<string, Uint8Array | string>, options: ArchiveOptions = {}): Uint8Array {
  const { version = 105, compressed = true, inverted = [], embedPaths = false } = options;
  const compress = options.compress ?? (version === 105 ? (data: Uint8Array) => lz4.compress(data) : deflateSync);

  const filesByDirectory = new Map<string, { name: string; hash: bigint; data: Uint8Array; isInverted: boolean }[]>();
  for (const [path, fileContents] of Object.entries(files)) {
    const parts = path.toLowerCase().split("/");
    const embeddedPath = embedPaths && [encodeUint8(path.length), encodeAscii(parts.join("\\"))];
    const name = parts.pop()!;
    const directory = parts.join("\\") || ".";
    const contents = Buffer.from(fileContents);
    const isInverted = inverted.includes(path);
    const data = toBytes(
      embeddedPath,
      compressed === isInverted ? contents : [encodeUint32(contents.length), compress(contents)],
    );
    if (!filesByDirectory.has(directory)) filesByDirectory.set(directory, []);
    filesByDirectory.get(directory)!.push({ name, hash: computeArchiveHash(name, false), data, isInverted });
  }
  const directories = [...filesByDirectory]
    .map(([path, entries]) => ({
      path: encodeLatin1(path),
      hash: computeArchiveHash(path, true),
      entries: entries.sort(compareByHash),
    }))
    .sort(compareByHash);

  const allEntries = directories.flatMap(({ entries }) => entries);
  const names = encodeLatin1(allEntries.map(({ name }) => name).join("\0"));
  const directoryNamesSize = directories.reduce((sum, { path }) => sum + path.length, 0);
  const blocksOffset = HEADER_BYTES + directories.length * (version === 105 ? 24 : 16);
  const dataOffset =
    blocksOffset + directories.length + directoryNamesSize + allEntries.length * FILE_RECORD_BYTES + names.length;

  const [records, blocks, data] = [new Writer(), new Writer(), new Writer()];
  for (const { path, hash, entries } of directories) {
    const offset = blocksOffset + blocks.length + names.length;
    records.write([
      encodeUint64(hash),
      version === 105 ? encodeUint32(entries.length, 0, offset, 0) : encodeUint32(entries.length, offset),
    ]);
    blocks.write([encodeUint8(path.length), path]);
    for (const file of entries) {
      blocks.write([
        encodeUint64(file.hash),
        encodeUint32(file.data.length + (file.isInverted ? 2 ** 30 : 0), dataOffset + data.length),
      ]);
      data.write(file.data);
    }
  }
  const flags = 0x3 | (compressed ? 0x4 : 0) | (embedPaths ? 0x100 : 0);
  const counts = encodeUint32(directories.length, allEntries.length, directoryNamesSize, names.length);
  const header = [encodeZString("BSA"), encodeUint32(version, HEADER_BYTES, flags), counts, encodeUint32(0)];
  return toBytes(header, records.takeFrom(0), blocks.takeFrom(0), names, data.takeFrom(0));
}

function encodeLatin1(text: string): Uint8Array {
  return Buffer.from(`${text}\0`, "latin1");
}
