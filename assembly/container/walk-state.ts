// The state that a walk keeps between windows. The bindings save a copy while they wait for the next window, so walks
// of several files can be interleaved in one instance.

import { CELL, DIAL, GroupType, HEADER_BYTES, MAX_DEPTH, WALK_STATE_BYTES, WRLD } from "./layout";

/** An open group or, at depth 0, the file. */
@unmanaged
export class Container {
  end: u32;
  type: u32;
  groupRow: i32;
  /** The row of the `WRLD`, `CELL` or `DIAL` that is the parent of this group's records. */
  parentRow: i32;
  /** If true, `end` is that of the enclosing container, and the group ends at the first header it cannot contain. */
  hasInvalidSize: bool;
  allowsOnlyCellTypes: bool;
}

/** The most recent record of a type that can have children. */
@unmanaged
export class Parent {
  /** The record's row plus one, so that the initial zero means "none". */
  rowPlusOne: u32;
  formId: u32;
}


@unmanaged
export class WalkState {
  // These five come first, in the order of `WalkWord`.
  position: u32;
  recordCount: u32;
  runCount: u32;
  groupCount: u32;
  skippedGroupCount: u32;
  depth: u32;
  /** The signature of the most recent record, or 0 if a group has been opened since. */
  lastSignature: u32;
  lastFormId: u32;


  @inline
  getParent(signature: u32): Parent {
    const kind: usize = signature == WRLD ? 0 : signature == CELL ? 1 : 2;
    return changetype<Parent>(changetype<usize>(this) + PARENTS + kind * offsetof<Parent>());
  }

  clearParents(): void {
    memory.fill(changetype<usize>(this) + PARENTS, 0, CONTAINERS - PARENTS);
    this.lastSignature = 0;
  }


  @inline
  getContainer(depth: u32): Container {
    return changetype<Container>(changetype<usize>(this) + CONTAINERS + depth * CONTAINER_BYTES);
  }
}

const PARENTS: usize = offsetof<WalkState>();
const CONTAINERS: usize = PARENTS + 3 * offsetof<Parent>();
const CONTAINER_BYTES: usize = (offsetof<Container>() + 3) & ~3;
// The state ends with the previous window's last bytes, so a header that straddles two windows is read in one piece.
const USED_BYTES: usize = CONTAINERS + (MAX_DEPTH + 1) * CONTAINER_BYTES + HEADER_BYTES;
if (USED_BYTES > <usize>WALK_STATE_BYTES) ERROR("WalkState exceeds WALK_STATE_BYTES");

/** Returns the signature of the parent record of a group of this `type`, or 0 if it has none of its own. */
@inline
export function getParentSignature(type: u32): u32 {
  if (type == GroupType.WorldChildren) return WRLD;
  if (type == GroupType.CellChildren) return CELL;
  return type == GroupType.TopicChildren ? DIAL : 0;
}

export function canContainRecord(type: u32, signature: u32): bool {
  if (signature == DIAL || signature == WRLD) return type == GroupType.Top;
  if (signature != CELL) return true;
  return type == GroupType.WorldChildren || type == GroupType.InteriorSubBlock || type == GroupType.ExteriorSubBlock;
}

export function canContainGroup(type: u32, innerType: u32): bool {
  switch (innerType) {
    case GroupType.WorldChildren:
    case GroupType.InteriorBlock:
    case GroupType.TopicChildren:
      return type == GroupType.Top;
    case GroupType.InteriorSubBlock:
      return type == GroupType.InteriorBlock;
    case GroupType.ExteriorBlock:
      return type == GroupType.WorldChildren;
    case GroupType.ExteriorSubBlock:
      return type == GroupType.ExteriorBlock;
    case GroupType.CellChildren:
      return canContainRecord(type, CELL);
    default:
      return innerType != GroupType.Top && type == GroupType.CellChildren;
  }
}
