// The FormID output: lists every FormID in the subrecords of each record, in file order. It builds no record tree, so
// it also lists the FormIDs of a subrecord that a later one overrides.

import { batchCount, getBatchRecord } from "../container/batch";
import { appendData, appendElement } from "./builder";
import { getChild, getKind, getMembersEnd, hasFlag, resolveSelect } from "./nodes";
import { BuilderField, GuardWord, Validity } from "./output-layout";
import { CellField, MemberField, NodeField, NodeFlag, NodeKind, StepField, StepKind } from "./schema-layout";
import { readNextStep, startRecord, UNKNOWN_SUBRECORD } from "./steps";
import { decodeValue, isOverCellLimit } from "./values";

const CELL = memory.data(CellField.End, 16);

let builder: usize = 0;

/** Appends the FormIDs of each record of the batch, as the file stores them, to a `RecordLinks` builder. */
export function collectLinks(linkBuilder: usize): void {
  builder = linkBuilder;
  for (let index: u32 = 0; index < batchCount; index++) {
    const header = getBatchRecord(index);
    if (header && startRecord(header)) collectRecord();
    store<u32>(appendElement(builder, Validity.Valid), load<u32>(builder, BuilderField.DataLength) >> 2);
  }
}


@inline
function collectRecord(): void {
  for (let step = readNextStep(); step && !isOverCellLimit(); step = readNextStep()) {
    if (step == UNKNOWN_SUBRECORD) continue;
    const node = load<u32>(step, StepField.Node);
    if (load<u32>(step, StepField.Kind) != StepKind.Spread) collectValue(node);
    else {
      const membersEnd = getMembersEnd(node);
      let member: usize = load<u32>(node, NodeField.Table);
      while (member < membersEnd && collectValue(load<u32>(member, MemberField.Node))) member += MemberField.End;
    }
  }
}

/** Returns false if the subrecord ends inside the value. */
@inline
function collectValue(node: usize): bool {
  const isComplete = decodeValue(node, CELL);
  if (isComplete) appendCellLinks(CELL);
  return isComplete;
}


@inline
function appendCellLinks(cell: usize): void {
  const node = load<u32>(cell, CellField.Node);
  if (hasFlag(node, NodeFlag.HasLinks))
    appendLinks(node, load<u32>(cell, CellField.Address), load<u32>(cell, CellField.Length));
}

function appendLinks(node: usize, address: usize, length: u32): void {
  while (getKind(node) == NodeKind.Select) node = resolveSelect(node, address);
  switch (getKind(node)) {
    case NodeKind.Link:
      if (load<u32>(address)) store<u32>(appendData(builder, 4), load<u32>(address));
      break;
    case NodeKind.GuardedLink: {
      const guard = appendData(builder, GuardWord.Count * 4);
      store<u32>(guard, 0, GuardWord.Zero * 4);
      store<u32>(guard, load<u32>(node, NodeField.Mask), GuardWord.Signature * 4);
      store<u32>(guard, length, GuardWord.Subject * 4);
      store<u32>(guard, load<u32>(address), GuardWord.Link * 4);
      break;
    }
    case NodeKind.Array: {
      const item = getChild(node);
      const itemBytes = load<u32>(item, NodeField.Size);
      for (let index: u32 = 0; index < length; index++)
        appendLinks(item, address + index * itemBytes, load<u32>(item, NodeField.Count));
      break;
    }
    case NodeKind.List:
      for (let cell = address; cell; cell = load<u32>(cell, CellField.Next)) appendCellLinks(cell);
      break;
    case NodeKind.Struct:
    case NodeKind.Object: {
      const membersEnd = getMembersEnd(node);
      for (let member: usize = load<u32>(node, NodeField.Table); member < membersEnd; member += MemberField.End) {
        const field = load<u32>(member, MemberField.Node);
        if (!hasFlag(field, NodeFlag.HasLinks)) continue;
        const fieldAddress = address + load<u32>(member, MemberField.Offset);
        if (getKind(node) == NodeKind.Object) appendCellLinks(fieldAddress);
        else appendLinks(field, fieldAddress, load<u32>(field, NodeField.Count));
      }
    }
  }
}
