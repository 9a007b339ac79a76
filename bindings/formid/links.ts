import { GuardWord } from "../../assembly/decode/output-layout.js";
import { createDecodeWork, getLinkRequest, toLinkList } from "../decode/index.js";
import { Tes5Error } from "../io/index.js";
import { type PluginFile, runBatchesSync } from "../plugin/index.js";
import type { Fixup } from "./fixup.js";

export interface LinkSource {
  readonly file: PluginFile;
  readonly fixup: Fixup;
  /** Gives the signature of the winner that a FormID of this file names, for guarded links. */
  readonly resolver: { getSignature(fileFormId: number): number | undefined };
}

/** Zeroes each `GuardWord` row in `fileFormIds`, except for the link of a row whose guard is satisfied. */
export function resolveGuardedLinks(fileFormIds: Uint32Array, { resolver }: LinkSource): Uint32Array {
  for (let index = fileFormIds.indexOf(0); index >= 0; index = fileFormIds.indexOf(0, index + GuardWord.Count)) {
    const isGuardSatisfied =
      resolver.getSignature(fileFormIds[index + GuardWord.Subject]) === fileFormIds[index + GuardWord.Signature];
    fileFormIds.fill(0, index, index + (isGuardSatisfied ? GuardWord.Link : GuardWord.Count));
  }
  return fileFormIds;
}

/** Returns the non-null load-order FormIDs in the fields of the record at `row`, in file order. */
export function readLinks(source: LinkSource, row: number): Uint32Array {
  const { file, fixup } = source;
  if (file.index.offsets[row] === undefined) {
    throw new Tes5Error(
      "bad-argument",
      `Invalid row ${row} for ${file.name}: expected an integer below ${file.index.count}.`,
    );
  }
  const [{ output }] = runBatchesSync(getLinkRequest(), [createDecodeWork(file, Uint32Array.of(row))]);
  return fixup.remapFormIds(resolveGuardedLinks(toLinkList(output).fileFormIds, source)).filter((id) => id !== 0);
}
