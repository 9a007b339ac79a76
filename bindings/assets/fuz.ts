// FUZ layout: a header, lip-sync data, and a complete xWMA file.

import { createDataView } from "../plugin/index.js";
import { signatureText } from "../../schema/language/index.js";
import type { Asset } from "./asset.js";
import { describeTruncation } from "./wave.js";
import { unwrapProblem } from "../io/index.js";

/** Both headers have three 32-bit fields. FUZ: "FUZE", version, lip data size. RIFF: "RIFF", size, "XWMA". */
const HEADER_BYTES = 12;
const FUZ_VERSION = 1;
/** The RIFF size field excludes the first two fields. */
const RIFF_PREAMBLE_BYTES = 8;

/** Why a file is not a valid FUZ file, or else the size of its lip data in bytes. */
export interface FuzInfo {
  readonly damage?: string;
  readonly lipSize?: number;
}

/** Returns the reason why `asset` is not a valid FUZ file, or undefined if it is valid. Reads only the two headers. */
export async function checkFuz(asset: Asset): Promise<string | undefined> {
  return (await inspectFuz(asset)).damage;
}

export async function inspectFuz(asset: Asset): Promise<FuzInfo> {
  try {
    const bytes = await asset.open();
    const readHeader = async (byteOffset: number): Promise<number[]> => {
      const view = createDataView(await bytes.read(byteOffset, HEADER_BYTES));
      return [0, 4, 8].map((fieldOffset) => view.getUint32(fieldOffset, true));
    };

    if (bytes.size < HEADER_BYTES)
      return { damage: `The file has ${bytes.size} bytes, but a FUZ header needs ${HEADER_BYTES}.` };
    const [magic, version, lipSize] = await readHeader(0);
    if (signatureText(magic) === "RIFF") return { damage: "The file is a WAV or XWM file with a .fuz extension." };
    if (signatureText(magic) !== "FUZE") return { damage: 'The file does not start with "FUZE".' };
    if (version !== FUZ_VERSION) return { damage: `Expected version ${FUZ_VERSION}, found ${version}.` };

    const audioSize = bytes.size - HEADER_BYTES - lipSize;
    if (audioSize < HEADER_BYTES) return { damage: `No audio follows the ${lipSize} bytes of lip data.` };
    const [riff, riffSize, format] = await readHeader(HEADER_BYTES + lipSize);
    if (signatureText(riff) !== "RIFF" || signatureText(format) !== "XWMA") return { damage: "The audio is not xWMA." };
    const damage = describeTruncation(audioSize, RIFF_PREAMBLE_BYTES + riffSize);
    return damage === undefined ? { lipSize } : { damage };
  } catch (error) {
    return { damage: unwrapProblem(error).message };
  }
}
