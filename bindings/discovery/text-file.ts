import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type ByteSource, type CodePage, detectEncoding, Tes5Error } from "../io/index.js";

/** Real plugin lists, mod lists and INI files are under 1 MB. */
const MAX_TEXT_FILE_BYTES = 16 << 20;

/** Returns the trimmed lines of a list or INI file, without empty lines and lines that start with "#". */
export async function readLines(source: ByteSource, codePage?: CodePage): Promise<string[]> {
  const createNotTextError = (message: string): Tes5Error => new Tes5Error("not-text", message, { file: source.file });
  if (source.size > MAX_TEXT_FILE_BYTES)
    throw createNotTextError(
      `Expected a text file of at most ${MAX_TEXT_FILE_BYTES} bytes, found ${source.size} bytes.`,
    );
  const bytes = await source.read(0, source.size);
  const text = legacyHookDecode(bytes, detectEncoding(bytes, codePage));
  if (text.includes("\0")) {
    throw createNotTextError(
      "The file contains NUL bytes, so it is binary or is UTF-16 without a byte order mark. Save it as UTF-8.",
    );
  }
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

/** INI values, keyed by "section.key" in lower case. */
export type Settings = ReadonlyMap<string, string>;

/**
 * Merges the INI files in `sources`. A later file overrides an earlier one. Values are not unescaped or stripped of
 * comments: the game and Mod Organizer both allow "#" in a path, and they treat backslashes differently.
 */
export async function readSettings(sources: readonly (ByteSource | undefined)[]): Promise<Settings> {
  const settings = new Map<string, string>();
  for (const source of sources) {
    let section = "";
    for (const line of source ? await readLines(source) : []) {
      const equalsIndex = line.indexOf("=");
      if (line.startsWith("[")) section = line.slice(1, line.indexOf("]")).trim();
      else if (equalsIndex > 0) {
        settings.set(
          `${section}.${line.slice(0, equalsIndex).trim()}`.toLowerCase(),
          line.slice(equalsIndex + 1).trim(),
        );
      }
    }
  }
  return settings;
}

export function splitAtCommas(value: string): string[] {
  return value
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}
