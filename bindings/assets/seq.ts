// A SEQ file lists one plugin's Start Game Enabled quests. It is an array of file FormIDs without a header.

import { createDataView } from "../plugin/index.js";
import { Tes5Error } from "../io/index.js";
import { getPluginStem } from "./plugin-name.js";

const FORM_ID_BYTES = 4;

/** Returns the path of a plugin's SEQ file, relative to Data. */
export function seqPathOf(pluginName: string): string {
  return `Seq/${getPluginStem(pluginName)}.seq`;
}

/** Returns the file FormIDs in a SEQ file. `file` is the file's label in error messages. */
export function readSeq(bytes: Uint8Array, file: string): Uint32Array {
  if (bytes.length % FORM_ID_BYTES !== 0) {
    const message = `Expected a list of FormIDs of ${FORM_ID_BYTES} bytes each, found ${bytes.length} bytes.`;
    throw new Tes5Error("seq-damaged", message, { file });
  }
  const view = createDataView(bytes);
  return Uint32Array.from({ length: bytes.length / FORM_ID_BYTES }, (_, index) =>
    view.getUint32(index * FORM_ID_BYTES, true),
  );
}

export function encodeSeq(fileFormIds: ArrayLike<number>): Uint8Array {
  return new Uint8Array(Uint32Array.from(fileFormIds).buffer);
}
