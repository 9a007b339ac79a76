// The column output: appends the selected fields of each record to a tree of builders.

import { CTDA_BYTES } from "../conditions/ctda-layout";
import { batchCount, getBatchRecord } from "../container/batch";
import { appendData, appendElement } from "./builder";
import { getChild, getKind, getMembersEnd, measureText, readInteger, readMaskedInteger } from "./nodes";
import { readNumber, resolveSelect } from "./nodes";
import { BuilderField, BuilderKind, Validity, VariantField } from "./output-layout";
import { decodeRecord, RECORD_CELLS } from "./record";
import { CellField, MemberField, NodeField, NodeKind, TypeField } from "./schema-layout";
import { recordType } from "./steps";

/** The node of the condition that is being appended, for its `ConditionBytes` field. */
let enclosingStruct: usize = 0;

/** Appends one row for each record of the batch to the builders from `builders` to `buildersEnd`. */
export function collectColumns(builders: usize, buildersEnd: usize): void {
  for (let index: u32 = 0; index < batchCount; index++) {
    const header = getBatchRecord(index);
    decodeRecord(header);
    appendToEach(builders, buildersEnd, header ? load<u32>(recordType, TypeField.Record) : 0, RECORD_CELLS);
  }
}


@inline
function appendToEach(builders: usize, buildersEnd: usize, node: usize, address: usize): void {
  for (let builder = builders; builder < buildersEnd; builder += load<u32>(builder, BuilderField.TreeBytes)) {
    appendValue(builder, node, address, 0);
  }
}

/** A value that is absent, or is not of the builder's kind, is appended as null. */
function appendValue(builder: usize, node: usize, address: usize, length: u32): void {
  while (load<u32>(builder, BuilderField.Kind) == BuilderKind.Field) {
    const member = findMember(builder, node);
    builder += BuilderField.End;
    address += load<u32>(member, MemberField.Offset);
    if (!member) node = 0;
    else if (getKind(node) == NodeKind.Struct) {
      enclosingStruct = node;
      node = load<u32>(member, MemberField.Node);
      while (getKind(node) == NodeKind.Select) node = resolveSelect(node, address);
      length = load<u32>(node, NodeField.Count);
      if (getKind(node) == NodeKind.TextReference) {
        const reference = address + load<u32>(node, NodeField.Operand);
        node = getChild(node);
        address = load<u32>(reference);
        length = load<u32>(reference, 4);
      }
    } else {
      node = load<u32>(address, CellField.Node);
      if (!node) node = load<u32>(member, MemberField.Default);
      length = load<u32>(address, CellField.Length);
      address = load<u32>(address, CellField.Address);
    }
  }

  const validity = getKind(node) == NodeKind.Skip ? Validity.Null : Validity.Valid;
  if (validity == Validity.Null) address = node = length = 0;
  switch (load<u32>(builder, BuilderField.Kind)) {
    case BuilderKind.Number:
      store<u32>(appendElement(builder, validity), load<u32>(address));
      break;
    case BuilderKind.ConvertedNumber:
      store<f64>(appendElement(builder, validity), readNumber(node, address));
      break;
    case BuilderKind.Boolean:
      store<u8>(
        appendElement(builder, validity),
        getKind(node) == NodeKind.True || readMaskedInteger(node, address) != 0,
      );
      break;
    case BuilderKind.Enum:
      storePair(appendElement(builder, validity), node, readMaskedInteger(node, address));
      break;
    case BuilderKind.Flags:
      store<u32>(appendElement(builder, validity), readInteger(node, address));
      break;
    case BuilderKind.Link:
      store<u32>(appendElement(builder, load<u32>(address) ? Validity.Valid : Validity.Null), load<u32>(address));
      break;
    case BuilderKind.GuardedLink:
      storePair(appendElement(builder, validity), load<u32>(address), length);
      break;
    case BuilderKind.Text:
      appendText(builder, node, address, length);
      break;
    case BuilderKind.List:
      appendList(builder, node, address, length);
      break;
    case BuilderKind.Struct:
      appendElement(builder, validity);
      appendToEach(builder + BuilderField.End, builder + load<u32>(builder, BuilderField.TreeBytes), node, address);
      break;
    case BuilderKind.Union:
      appendVariant(builder, node, address, length);
      break;
    case BuilderKind.ConditionBytes:
      appendConditionBytes(builder, address, validity);
      break;
  }
}


@inline
function storePair(address: usize, first: u32, second: u32): void {
  store<u32>(address, first);
  store<u32>(address, second, 4);
}

/** The member of `node` that the builder names, or 0. */
@inline
function findMember(builder: usize, node: usize): usize {
  if (node != load<u32>(builder, BuilderField.CachedNode)) cacheMember(builder, node);
  return load<u32>(builder, BuilderField.CachedResult);
}

function cacheMember(builder: usize, node: usize): void {
  storePair(builder + BuilderField.CachedNode, node, 0);
  if (getKind(node) != NodeKind.Struct && getKind(node) != NodeKind.Object) return;
  const name = load<u32>(builder, BuilderField.Operand);
  for (let member: usize = load<u32>(node, NodeField.Table); member < getMembersEnd(node); member += MemberField.End) {
    if (load<u32>(member, MemberField.Name) == name) store<u32>(builder, member, BuilderField.CachedResult);
  }
}

function appendText(builder: usize, node: usize, address: usize, length: u32): void {
  let validity = node ? Validity.Valid : Validity.Null;
  let highBits: i32 = 0;
  if (getKind(node) == NodeKind.Localized) {
    validity = Validity.StringId + load<u32>(node, NodeField.Operand);
    store<u32>(appendData(builder, 4), load<u32>(address));
    highBits = 1;
  } else {
    const byteLength = measureText(address, length);
    const target = appendData(builder, byteLength);
    for (let index: u32 = 0; index < byteLength; index += 16) {
      const bytes = v128.load(address + index);
      v128.store(target + index, bytes);
      highBits |= i8x16.bitmask(bytes) & ((1 << min<u32>(byteLength - index, 16)) - 1);
    }
  }
  if (highBits) store<u32>(builder, 1, BuilderField.NeedsTranscoding);
  store<u32>(appendElement(builder, validity), load<u32>(builder, BuilderField.DataLength));
}

function appendList(builder: usize, node: usize, address: usize, length: u32): void {
  const items = builder + BuilderField.End;
  const kind = getKind(node);
  const isRun = kind == NodeKind.Array || kind == NodeKind.Numbers;
  let itemCount = load<u32>(builder, BuilderField.CachedResult);
  if (isRun) {
    const item = getChild(node);
    const itemBytes = load<u32>(item, NodeField.Size);
    for (let index: u32 = 0; index < length; index++) {
      appendValue(items, item, address + index * itemBytes, load<u32>(item, NodeField.Count));
    }
    itemCount += length;
  } else if (kind == NodeKind.List) {
    for (let cell = address; cell; cell = load<u32>(cell, CellField.Next), itemCount++) {
      appendValue(
        items,
        load<u32>(cell, CellField.Node),
        load<u32>(cell, CellField.Address),
        load<u32>(cell, CellField.Length),
      );
    }
  }
  store<u32>(builder, itemCount, BuilderField.CachedResult);
  store<u32>(appendElement(builder, isRun || kind == NodeKind.List ? Validity.Valid : Validity.Null), itemCount);
}

function appendVariant(builder: usize, node: usize, address: usize, length: u32): void {
  let row: usize = load<u32>(builder, BuilderField.Operand);
  while (load<u32>(row, VariantField.Node) != node && load<u32>(row, VariantField.Node)) row += VariantField.End;
  const isNull = !load<u32>(row, VariantField.Node);
  const index = load<u32>(row, VariantField.Index);
  store<u8>(appendElement(builder, isNull ? Validity.Null : Validity.Valid), index);
  if (isNull) return;
  let variant = builder + BuilderField.End;
  for (let skipped: u32 = 0; skipped < index; skipped++) variant += load<u32>(variant, BuilderField.TreeBytes);
  appendValue(variant, node, address, length);
}

/** Zeroes the words that the condition does not use, which are often uninitialized, and those of its text parameters. */
function appendConditionBytes(builder: usize, address: usize, validity: Validity): void {
  const firstWord = load<u32>(builder, BuilderField.Length) * (CTDA_BYTES / 4);
  const copy = appendElement(builder, validity);
  v128.store(copy, v128.load(address));
  v128.store(copy, v128.load(address, 16), 16);
  if (validity == Validity.Null) return;
  const membersEnd = getMembersEnd(enclosingStruct);
  for (
    let member: usize = load<u32>(enclosingStruct, NodeField.Table);
    member < membersEnd;
    member += MemberField.End
  ) {
    const offset = load<u32>(member, MemberField.Offset);
    let node: usize = load<u32>(member, MemberField.Node);
    while (getKind(node) == NodeKind.Select) node = resolveSelect(node, address + offset);
    const kind = getKind(node);
    const word = firstWord + (offset >> 2);
    if (kind == NodeKind.Link) store<u32>(appendData(builder, 4), word);
    if (kind == NodeKind.Skip || kind == NodeKind.TextReference) store<u32>(copy + offset, 0);
    if (kind != NodeKind.TextReference) continue;
    const reference = address + offset + load<u32>(node, NodeField.Operand);
    if (!load<u32>(reference)) continue;
    appendText(builder + BuilderField.End, getChild(node), load<u32>(reference), load<u32>(reference, 4));
    store<u32>(appendElement(builder + 2 * BuilderField.End, Validity.Valid), word);
  }
}
