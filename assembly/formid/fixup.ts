import { fixUpFormId, getOwnerIndex, OwnerWord } from "./layout";

const OWNER_BYTES: u32 = OwnerWord.Count * 4;

/** Converts `count` file FormIDs to load-order FormIDs in place. `owners` has `masterCount + 1` `OwnerWord` rows. */
export function fixUpFormIds(formIds: usize, count: u32, owners: usize, masterCount: u32, hardCodedMask: u32): void {
  for (let address = formIds, end = formIds + (count << 2); address < end; address += 4) {
    const fileFormId = load<u32>(address);
    const owner = owners + getOwnerIndex(fileFormId, masterCount) * OWNER_BYTES;
    const base = load<u32>(owner, OwnerWord.Base * 4);
    const objectMask = load<u32>(owner, OwnerWord.ObjectMask * 4);
    store<u32>(address, fixUpFormId(fileFormId, hardCodedMask, base, objectMask));
  }
}
