// The JSON output: one line for each record, with the members that `show --json` has.

import { CTDA_BYTES } from "../conditions/ctda-layout";
import { batchCount, getBatchRecord } from "../container/batch";
import { ParseErrorCode, RecordField } from "../container/layout";
import { reportError } from "../container/parse-errors";
import { fixUpFormId, getOwnerIndex, LAST_HARD_CODED } from "../formid/layout";
import {
  closeText,
  getTextLength,
  openText,
  reserveText,
  startLine,
  truncateText,
  writeAscii,
  writeByte,
  writeBytes,
} from "./json-writer";
import {
  writeClosing,
  writeHex,
  writeHexBytes,
  endPlaceholder,
  writeSignedBytes,
  COMMA,
  QUOTE,
  writeInteger,
  writeName,
  writeNumber,
  writePlaceholder,
  writeText,
} from "./json-writer";
import {
  getChild,
  getKind,
  getMembersEnd,
  hasFlag,
  lookUp,
  measureText,
  readInteger,
  readMaskedInteger,
  readNumber,
} from "./nodes";
import {
  JSON_JOB_BYTES,
  JsonOwnerWord,
  JsonRecordFlag,
  JsonRecordWord,
  MAX_RECORD_JSON_BYTES,
  PlaceholderKind,
} from "./output-layout";
import { decodeRecord, RECORD_CELLS } from "./record";
import {
  CellField,
  MemberField,
  NodeField,
  NodeFlag,
  NodeKind,
  RecordSlot,
  SchemaField,
  Storage,
  TEXT_REFERENCE_BYTES,
  TypeField,
} from "./schema-layout";
import { recordType } from "./steps";

const COLON: u32 = 0x3a;
const OPEN_LIST: u32 = 0x5b;
const CLOSE_LIST: u32 = 0x5d;
const OPEN_OBJECT: u32 = 0x7b;
const CLOSE_OBJECT: u32 = 0x7d;
const OPERANDS = memory.data(32, 4);

let owners: usize = 0;
let masterCount: u32 = 0;
let hardCodedMask: u32 = 0;
/** Nothing more of the current record's fields is written once the text is this long. */
let textLimit: u32 = 0;

/** `ownerTable` has rows of `JsonOwnerWord` for the plugin of the next batches. */
export function setJsonOwners(ownerTable: usize, pluginMasterCount: u32, pluginHardCodedMask: u32): void {
  owners = ownerTable;
  masterCount = pluginMasterCount;
  hardCodedMask = pluginHardCodedMask;
}

/** Writes the batch's records until the job's text is full. `records` has a row of `JsonRecordWord` for each. */
export function collectJson(builders: usize, records: usize): void {
  openText(builders);
  for (let index: u32 = 0; index < batchCount && getTextLength() < <u32>JSON_JOB_BYTES; index++) {
    const header = getBatchRecord(index);
    startLine();
    if (header) writeRecord(header, records + index * JsonRecordWord.Count * 4);
  }
  closeText();
}

function writeRecord(header: usize, record: usize): void {
  decodeRecord(header);
  writeIdentity(header, record);
  reserveText();
  writeAscii(',"recordFlags":');
  writeFlags(load<u32>(recordType, TypeField.HeaderFlags), load<u32>(header, RecordField.Flags));
  writeAscii(',"fields":');
  const start = getTextLength();
  textLimit = start + MAX_RECORD_JSON_BYTES;
  writeMembers(load<u32>(recordType, TypeField.Record), RECORD_CELLS, RecordSlot.Count);
  reserveText();
  writeAscii(',"undecoded":[');
  let cell = load<u32>(getRecordCell(RecordSlot.Undecoded), CellField.Address);
  for (; cell && getTextLength() < textLimit; cell = load<u32>(cell, CellField.Next)) {
    reserveText();
    writePlaceholder(PlaceholderKind.Signature, load<u32>(cell, CellField.Address), 4);
    writeByte(COMMA);
  }
  writeClosing(CLOSE_LIST);
  const isTooLong = getTextLength() >= textLimit;
  if (isTooLong) {
    reportError(ParseErrorCode.TooManyValues, header, MAX_RECORD_JSON_BYTES);
    truncateText(start);
    writeAscii('{},"undecoded":[]');
  }
  if (isTooLong || load<u32>(getRecordCell(RecordSlot.IsDamaged), CellField.Node))
    writePlaceholder(PlaceholderKind.Problem);
  writeAscii("}\n");
}


@inline
function getRecordCell(slot: RecordSlot): usize {
  return RECORD_CELLS + slot * CellField.End;
}

/** The members from `key` to `parent`. */
function writeIdentity(header: usize, record: usize): void {
  const formId = load<u32>(record, JsonRecordWord.LoadOrderFormId * 4);
  const flags = load<u32>(record, JsonRecordWord.Flags * 4);
  reserveText();
  writeAscii('{"key":');
  writeKey(load<u32>(header, RecordField.FormId));
  writeAscii(',"formId":');
  if (formId) {
    writeByte(QUOTE);
    writeHex(formId, 8);
    writeByte(QUOTE);
  } else writeAscii("null");

  writeAscii(',"type":');
  if (recordType == load<u32>(SchemaField.UnknownType)) writePlaceholder(PlaceholderKind.Signature, header, 4);
  else writeText(header, 4);
  writeAscii(',"editorId":');
  const editorId = getRecordCell(RecordSlot.EditorId);
  writeValue(
    load<u32>(editorId, CellField.Node),
    load<u32>(editorId, CellField.Address),
    load<u32>(editorId, CellField.Length),
  );

  reserveText();
  writeAscii(',"plugin":"');
  writeOwnerName(masterCount);
  writeAscii(',"plugins":');
  if (flags & JsonRecordFlag.IsOnlyVersion) {
    writeAscii('["');
    writeOwnerName(masterCount);
    writeByte(CLOSE_LIST);
  } else writePlaceholder(PlaceholderKind.Plugins);
  writeAscii(',"parent":');
  if (flags & JsonRecordFlag.HasParent) writeKey(load<u32>(record, JsonRecordWord.ParentFormId * 4));
  else writeAscii("null");
}

/** Writes the name and a closing quote. */
function writeOwnerName(ownerIndex: u32): void {
  const owner = owners + ownerIndex * JsonOwnerWord.Count * 4;
  const byteLength = load<u32>(owner, JsonOwnerWord.NameLength * 4);
  reserveText(byteLength);
  writeBytes(owners + load<u32>(owner, JsonOwnerWord.NameOffset * 4), byteLength);
  writeByte(QUOTE);
}

function writeKey(fileFormId: u32): void {
  const fileOwnerIndex = getOwnerIndex(fileFormId, masterCount);
  const owner = owners + fileOwnerIndex * JsonOwnerWord.Count * 4;
  const objectMask = load<u32>(owner, JsonOwnerWord.ObjectMask * 4);
  const id = fixUpFormId(fileFormId, hardCodedMask, load<u32>(owner, JsonOwnerWord.Base * 4), objectMask);
  const ownerIndex = id <= <u32>LAST_HARD_CODED ? masterCount + 1 : fileOwnerIndex;
  writeByte(QUOTE);
  writeHex(fileFormId & objectMask, 6);
  writeByte(COLON);
  writeOwnerName(ownerIndex);
}

function writeValue(node: usize, address: usize, length: u32): void {
  reserveText();
  switch (getKind(node)) {
    case NodeKind.Number:
      return writeNumber(readNumber(node, address));
    case NodeKind.True:
    case NodeKind.Boolean:
      return getKind(node) == NodeKind.True || readMaskedInteger(node, address)
        ? writeAscii("true")
        : writeAscii("false");
    case NodeKind.Enum: {
      const name = lookUp(load<u32>(node, NodeField.Table), readMaskedInteger(node, address));
      return name ? writeName(name) : writeStoredInteger(node, address);
    }
    case NodeKind.Flags:
      return writeFlags(node, readInteger(node, address));
    case NodeKind.Link:
      return load<u32>(address) ? writeKey(load<u32>(address)) : writeAscii("null");
    case NodeKind.GuardedLink:
      return writeOperands(PlaceholderKind.GuardedLink, load<u32>(address), length, load<u32>(node, NodeField.Mask));
    case NodeKind.Text:
      return writeText(address, measureText(address, length));
    case NodeKind.Localized:
      return writeOperands(PlaceholderKind.Localized, load<u32>(address), load<u32>(node, NodeField.Operand), 0);
    case NodeKind.Numbers:
      return writeNumbers(getChild(node), address, length);
    case NodeKind.Array:
      return writeArray(getChild(node), address, length);
    case NodeKind.List:
      return writeList(address);
    case NodeKind.Struct:
    case NodeKind.Object:
      return hasFlag(node, NodeFlag.IsCondition) ? writeCondition(node, address) : writeMembers(node, address, 0);
    default:
      return writeAscii("null");
  }
}

/** The text of the parameters follows the copy of the condition, within the same placeholder. */
function writeCondition(node: usize, condition: usize): void {
  const references = condition + CTDA_BYTES;
  const referencesEnd = references + 2 * TEXT_REFERENCE_BYTES;
  reserveText(load<u32>(references, 4) + load<u32>(references + TEXT_REFERENCE_BYTES, 4));
  const start = getTextLength();
  store<u32>(OPERANDS, node);
  writeBytes(OPERANDS, 4);
  writeBytes(condition, CTDA_BYTES);
  let textOffset = getTextLength() + 2 * TEXT_REFERENCE_BYTES;
  for (let reference = references; reference < referencesEnd; reference += TEXT_REFERENCE_BYTES) {
    store<u32>(OPERANDS, textOffset);
    store<u32>(OPERANDS, load<u32>(reference, 4), 4);
    writeBytes(OPERANDS, TEXT_REFERENCE_BYTES);
    textOffset += load<u32>(reference, 4);
  }
  for (let reference = references; reference < referencesEnd; reference += TEXT_REFERENCE_BYTES) {
    writeBytes(load<u32>(reference), load<u32>(reference, 4));
  }
  endPlaceholder(PlaceholderKind.Condition, start);
}

function writeOperands(kind: PlaceholderKind, first: u32, second: u32, third: u32): void {
  store<u32>(OPERANDS, first);
  store<u32>(OPERANDS, second, 4);
  store<u32>(OPERANDS, third, 8);
  writePlaceholder(kind, OPERANDS, 12);
}


@inline
function writeStoredInteger(node: usize, address: usize): void {
  const stored = readInteger(node, address);
  writeInteger(load<u8>(node, NodeField.Storage) == Storage.U32 ? <i64>stored : <i64>(<i32>stored));
}

function writeFlags(node: usize, stored: u32): void {
  writeByte(OPEN_LIST);
  for (let bits = stored; bits; bits &= bits - 1) {
    const mask = bits & -bits;
    const name = lookUp(load<u32>(node, NodeField.Table), mask);
    reserveText();
    if (name) writeName(name);
    else writeInteger(mask);
    writeByte(COMMA);
  }
  writeClosing(CLOSE_LIST);
}

/** Bytes are hex digits, and other packed numbers a list. */
function writeNumbers(item: usize, address: usize, length: u32): void {
  const storage = load<u8>(item, NodeField.Storage);
  if (storage == Storage.F32) return writeArray(item, address, length);
  const itemBytes = load<u32>(item, NodeField.Size);
  // No integer takes more than five characters for each of its bytes, the comma included.
  const count = min<u32>(length, MAX_RECORD_JSON_BYTES / 2);
  reserveText(count * itemBytes * (storage == Storage.U8 ? 2 : 5));
  if (storage == Storage.U8) {
    writeByte(QUOTE);
    writeHexBytes(address, count);
    return writeByte(QUOTE);
  }
  writeByte(OPEN_LIST);
  if (storage == Storage.I8) writeSignedBytes(address, count);
  else {
    for (let index: u32 = 0; index < count; index++) {
      writeStoredInteger(item, address + index * itemBytes);
      writeByte(COMMA);
    }
  }
  writeClosing(CLOSE_LIST);
}

function writeArray(item: usize, address: usize, length: u32): void {
  writeByte(OPEN_LIST);
  for (let index: u32 = 0; index < length && getTextLength() < textLimit; index++) {
    writeValue(item, address + index * load<u32>(item, NodeField.Size), load<u32>(item, NodeField.Count));
    writeByte(COMMA);
  }
  writeClosing(CLOSE_LIST);
}

function writeList(first: usize): void {
  writeByte(OPEN_LIST);
  for (let cell = first; cell && getTextLength() < textLimit; cell = load<u32>(cell, CellField.Next)) {
    writeValue(load<u32>(cell, CellField.Node), load<u32>(cell, CellField.Address), load<u32>(cell, CellField.Length));
    writeByte(COMMA);
  }
  writeClosing(CLOSE_LIST);
}

/** Writes the fields of a `Struct` or an `Object` from index `first` on, without those that are absent. */
function writeMembers(node: usize, address: usize, first: u32): void {
  const isStruct = getKind(node) == NodeKind.Struct;
  const membersEnd = getMembersEnd(node);
  writeByte(OPEN_OBJECT);
  for (
    let member: usize = load<u32>(node, NodeField.Table) + first * MemberField.End;
    member < membersEnd;
    member += MemberField.End
  ) {
    const position = address + load<u32>(member, MemberField.Offset);
    let field = isStruct ? load<u32>(member, MemberField.Node) : load<u32>(position, CellField.Node);
    const isDefault = !field;
    if (isDefault) field = load<u32>(member, MemberField.Default);
    if (!field || getKind(field) == NodeKind.Skip) continue;
    reserveText();
    writeName(load<u32>(member, MemberField.Name));
    // Most members of most records are empty lists.
    if (isDefault && (getKind(field) == NodeKind.List || getKind(field) == NodeKind.Array)) {
      writeAscii(":[],");
      continue;
    }
    writeByte(COLON);
    if (isStruct) writeValue(field, position, load<u32>(field, NodeField.Count));
    else writeValue(field, load<u32>(position, CellField.Address), load<u32>(position, CellField.Length));
    writeByte(COMMA);
  }
  writeClosing(CLOSE_OBJECT);
}
