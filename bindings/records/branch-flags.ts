import type { RecordOf } from "./record-types.js";

/** Whether `branch` stores its flags. Views and columns give absent flags as an empty list, but the game may not. */
export const hasBranchFlags = (branch: RecordOf<"DLBR">): boolean => branch.subrecord("DNAM") !== undefined;
