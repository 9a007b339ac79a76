import { GRUP, HEADER_BYTES, MAX_RECORD_BYTES, RecordField } from "../../assembly/container/layout.js";
import { SliceWord, SUBRECORD_HEADER_BYTES } from "../../assembly/container/layout.js";
import { type ByteSource, type CodePage, decodeText, Tes5Error } from "../io/index.js";
import { signatureOf } from "../../schema/language/index.js";
import { type RecordBody, sliceRecord, createDataView } from "./body.js";
import { PREFIX_BYTES, validatePrefix, detectGame, isSkyrimFormVersion, createWrongGameError } from "./identify.js";

/** A plugin's `TES4` record. */
export interface PluginHeader {
  /** 0.94, 1.7 or 1.71. */
  readonly version: number;
  /** 43 if saved by the original Creation Kit, and 44 if saved by that of Special Edition. */
  readonly formVersion: number;
  readonly flags: number;
  /** The header's master flag. In a load order, the file extension can also make a plugin a master. */
  readonly isMaster: boolean;
  /** The header's light flag. In a load order, the file extension can also make a plugin light. */
  readonly isLight: boolean;
  /** Whether the plugin's text is stored in string tables. */
  readonly isLocalized: boolean;
  readonly author: string;
  readonly description: string;
  /** The top byte of a FormID in this file is an index into this list. */
  readonly masters: readonly string[];
  /** The `ONAM` list: the FormIDs of the masters' temporary cell children that this file overrides. */
  readonly overriddenForms: Uint32Array;
  /** The number of records and groups that the header declares. */
  readonly declaredCount: number;
  readonly nextObjectId: number;
  /** The size of the whole `TES4` record. */
  readonly byteLength: number;
}

const enum HeaderFlag {
  Master = 0x1,
  Localized = 0x80,
  Light = 0x200,
}

const [MAST, CNAM, SNAM, ONAM] = ["MAST", "CNAM", "SNAM", "ONAM"].map(signatureOf);
const HEDR_DATA = HEADER_BYTES + SUBRECORD_HEADER_BYTES;
/** The top byte of a FormID must distinguish all masters and the file itself. */
const MAX_MASTERS = 255;
/** File offsets are stored in 32 bits. Skyrim.esm is an eighth of this size. */
const MAX_FILE_BYTES = 2 ** 31 - 1;

type VariableFields = Pick<PluginHeader, "author" | "description" | "masters" | "overriddenForms">;

function readVariableFields(
  { bytes, table, end }: RecordBody,
  file: string,
  codePage: CodePage | undefined,
): VariableFields {
  const fields = { author: "", description: "", masters: [] as string[], overriddenForms: new Uint32Array() };
  for (let offset = 0; offset < end; offset += SliceWord.Count) {
    const signature = table[offset + SliceWord.Signature];
    const start = table[offset + SliceWord.Start];
    const size = table[offset + SliceWord.Size];
    if (signature === MAST) fields.masters.push(decodeText(bytes, start, start + size, codePage));
    else if (signature === CNAM) fields.author = decodeText(bytes, start, start + size, codePage);
    else if (signature === SNAM) fields.description = decodeText(bytes, start, start + size, codePage);
    else if (signature === ONAM)
      fields.overriddenForms = new Uint32Array(bytes.slice(start, start + (size & ~3)).buffer);
    if (fields.masters.length > MAX_MASTERS)
      throw createHeaderError(file, 0, `It lists more than ${MAX_MASTERS} masters.`);
  }
  return fields;
}

function createHeaderError(file: string, byteOffset: number, cause: string): Tes5Error {
  return new Tes5Error("bad-header", `Invalid TES4 record. ${cause}`, { file, byteOffset });
}

/** Returns the form version of the first record from offset `start`, skipping group headers. */
async function readFirstFormVersion(source: ByteSource, start: number): Promise<number | undefined> {
  const headers = createDataView(await source.read(start, Math.min(source.size - start, 256 * HEADER_BYTES)));
  for (let offset = 0; offset + HEADER_BYTES <= headers.byteLength; offset += HEADER_BYTES) {
    if (headers.getUint32(offset, true) !== GRUP) return headers.getUint16(offset + RecordField.FormVersion, true);
  }
  return undefined;
}

/** Reads the `TES4` record. Throws a `Tes5Error` if the file is not a Skyrim plugin or the record is invalid. */
export async function readHeader(source: ByteSource, codePage?: CodePage): Promise<PluginHeader> {
  const { file, size } = source;
  const prefix = await source.read(0, Math.min(size, PREFIX_BYTES));
  validatePrefix(prefix, file);
  if (size > MAX_FILE_BYTES)
    throw new Tes5Error("file-too-large", `The file has ${size} bytes, and the limit is 2 GiB.`, { file });

  const view = createDataView(prefix);
  const dataSize = view.getUint32(RecordField.Size, true);
  const byteLength = HEADER_BYTES + dataSize;
  if (byteLength > size) {
    const message = `The file is truncated: its header needs ${byteLength} bytes, but it has ${size}.`;
    throw new Tes5Error("truncated", message, { file, byteOffset: size });
  }
  if (byteLength < PREFIX_BYTES || dataSize > MAX_RECORD_BYTES)
    throw createHeaderError(
      file,
      RecordField.Size,
      `The data size is ${dataSize} bytes, expected ${PREFIX_BYTES - HEADER_BYTES} to ${MAX_RECORD_BYTES}.`,
    );

  const body = sliceRecord(await source.read(0, byteLength), 0, file);
  if (body.problem) throw createHeaderError(file, 0, body.problem.message);

  const flags = view.getUint32(RecordField.Flags, true);
  const header: PluginHeader = {
    version: Math.round(view.getFloat32(HEDR_DATA, true) * 100) / 100,
    formVersion: body.formVersion,
    flags,
    isMaster: (flags & HeaderFlag.Master) !== 0,
    isLight: (flags & HeaderFlag.Light) !== 0,
    isLocalized: (flags & HeaderFlag.Localized) !== 0,
    ...readVariableFields(body, file, codePage),
    declaredCount: view.getUint32(HEDR_DATA + 4, true),
    nextObjectId: view.getUint32(HEDR_DATA + 8, true),
    byteLength,
  };

  let game = detectGame(header.version, header.formVersion, header.masters[0]);
  if (game === undefined) {
    const formVersion = await readFirstFormVersion(source, byteLength);
    // Without a form version to indicate another game, assume Skyrim.
    game = !formVersion || isSkyrimFormVersion(formVersion) ? "Skyrim" : "Fallout 3";
  }
  if (game !== "Skyrim") throw createWrongGameError(file, game, HEDR_DATA);
  return header;
}
