// A cursor over the subrecords of one record that runs its type's state machine:
//
//   if (startRecord(header)) while ((step = readNextStep())) use(step);

import { bodyEnd, bodyStart, isCompressed, peekFirstSignature } from "../container/body";
import { EDID, LAND, NAVM, RecordField } from "../container/layout";
import {
  readNextSubrecord,
  openRecord,
  subrecordSignature,
  subrecordSize,
  subrecordStart,
} from "../container/subrecords";
import { alignUp } from "../runtime/memory";
import { allocate, releaseRecord } from "./arena";
import { lookUp } from "./nodes";
import { SchemaField, Selection, STATE_SHIFT, StepField, TypeField } from "./schema-layout";
import { setCursor, startValues } from "./values";

/** What `readNextStep` returns for a subrecord that the type lacks, or that fits none of its meanings. */
export const UNKNOWN_SUBRECORD: usize = 1;

let selection: usize = 0;
let typeSignature: u32 = 0;
let transitions: usize = 0;
let state: u32 = 0;

/** The type of the current record. */
export let recordType: usize = 0;

/** `address` has one `Selection` byte for each action. */
export function setSelection(address: usize): void {
  selection = address;
}


@inline
export function getSelection(step: usize): Selection {
  return load<u8>(selection + load<u32>(step, StepField.Action));
}


@inline
function findType(header: usize): void {
  const signature = load<u32>(header, RecordField.Signature);
  if (signature == typeSignature && recordType) return;
  typeSignature = signature;
  recordType = lookUp(load<u32>(SchemaField.Types), signature);
  if (!recordType) recordType = load<u32>(SchemaField.UnknownType);
  transitions = load<u32>(recordType, TypeField.Transitions);
}

/**
 * Whether an EDID counts only as the first subrecord of the current record. These types are two thirds of a master's
 * bytes and almost never have one, which the rule lets a reader see without inflating them.
 */
@inline
export function requiresLeadingEditorId(): bool {
  return typeSignature == <u32>LAND || typeSignature == <u32>NAVM;
}

/** Frees the previous record's cells, and inflates this one. Returns false if nothing of its type is selected. */
@inline
export function startRecord(header: usize): bool {
  findType(header);
  const typeSelection = load<u8>(selection + load<u32>(recordType, TypeField.Action));
  if (typeSelection == Selection.Skip) return false;
  const freeAddress = releaseRecord();
  if (typeSelection == Selection.EditorId && requiresLeadingEditorId() && isCompressed(header)) {
    const firstSignature = peekFirstSignature(header, freeAddress);
    if (firstSignature && firstSignature != <u32>EDID) return false;
  }
  openRecord(header, freeAddress);
  if (bodyStart == freeAddress) allocate(alignUp(bodyEnd - bodyStart));
  startValues();
  state = 0;
  return true;
}

/** Returns the step of the next subrecord that is selected, with the cursor on its data, or 0 at the record's end. */
@inline
export function readNextStep(): usize {
  while (readNextSubrecord()) {
    const row = lookUp(transitions, subrecordSignature);
    if (!row) return UNKNOWN_SUBRECORD;
    const transition = load<u32>(row + (state << 2));
    const step = transition & ((1 << STATE_SHIFT) - 1);
    state = transition >> STATE_SHIFT;
    if (!step) return UNKNOWN_SUBRECORD;
    if (getSelection(step) == Selection.Skip) continue;
    setCursor(subrecordStart, subrecordSize);
    return step;
  }
  return 0;
}
