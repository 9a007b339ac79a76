// Detects the file type and the game. A plugin does not name its game, so it is inferred from the header's layout and
// version numbers.

import { HEADER_BYTES } from "../../assembly/container/layout.js";
import { type ProblemCode, Tes5Error } from "../io/index.js";

/** The size of the `TES4` record header and a complete `HEDR` subrecord. */
export const PREFIX_BYTES = HEADER_BYTES + 18;
const OBLIVION_HEADER_BYTES = 20;

/** File types that users are likely to pass by mistake, by magic number. */
const OTHER_FILE_TYPES: readonly (readonly [magic: string, description: string])[] = [
  ["PK\x03\x04", "a zip archive. Extract it, and open the plugin inside"],
  ["7z\xBC\xAF", "a 7-Zip archive. Extract it, and open the plugin inside"],
  ["Rar!", "a RAR archive. Extract it, and open the plugin inside"],
  ["BSA\0", "a BSA archive, which holds a mod's assets. Open the plugin beside it"],
  ["TESV_SAVEGAME", "a saved game"],
  ["version https://git-lfs", "a Git LFS pointer. Run `git lfs pull` to get the file itself"],
];

export function createWrongGameError(file: string, game: string, byteOffset: number): Tes5Error {
  return new Tes5Error("wrong-game", `This plugin is for ${game}, not for Skyrim.`, { file, byteOffset });
}

/** Throws a `Tes5Error` unless `prefix` starts with a `TES4` header and `HEDR` in the layout that Skyrim uses. */
export function validatePrefix(prefix: Uint8Array, file: string): void {
  const text = String.fromCharCode.apply(undefined, prefix as unknown as number[]);
  const throwError = (code: ProblemCode, byteOffset: number, message: string): never => {
    throw new Tes5Error(code, message, { file, byteOffset });
  };

  if (text === "") throwError("empty-file", 0, "The file is empty.");
  if (text.startsWith("TES3")) throw createWrongGameError(file, "Morrowind", 0);
  if (!"TES4".startsWith(text.slice(0, 4))) {
    const fileType = OTHER_FILE_TYPES.find(([magic]) => text.startsWith(magic));
    throwError(
      "not-a-plugin",
      0,
      fileType ? `This is not a plugin but ${fileType[1]}.` : "This is not a plugin: it does not start with TES4.",
    );
  }
  if (text.startsWith("HEDR", OBLIVION_HEADER_BYTES))
    throw createWrongGameError(file, "Oblivion", OBLIVION_HEADER_BYTES);
  if (text.length < PREFIX_BYTES)
    throwError("truncated", text.length, "The file is truncated: it ends inside its header.");
  if (!text.startsWith("HEDR", HEADER_BYTES))
    throwError("bad-header", HEADER_BYTES, "Invalid TES4 record. Expected a HEDR subrecord.");
}

/** The last form version is 15 in Fallout 3 and New Vegas, and 44 in Skyrim. */
export const isSkyrimFormVersion = (formVersion: number): boolean => formVersion > 15 && formVersion <= 44;

/**
 * Returns the game's name, or undefined if the header is ambiguous: version 0.94, which both Skyrim and Fallout 3 use,
 * with form version 0 and no known first master.
 */
export function detectGame(version: number, formVersion: number, firstMaster = ""): string | undefined {
  if (version === 1.7 || version === 1.71 || isSkyrimFormVersion(formVersion)) return "Skyrim";
  if (version >= 1.32 && version <= 1.34) return "Fallout: New Vegas";
  if (version === 0.94 && formVersion === 0) return GAMES_BY_MASTER.get(firstMaster.toLowerCase());
  if (version === 0.85 || version === 0.94) return "Fallout 3";
  if (version === 0.95 || version === 1) return "Fallout 4";
  if (version === 0.96) return "Starfield";
  return version > 2 && formVersion > 131
    ? "Fallout 76"
    : `an unknown game (version ${version}, form version ${formVersion})`;
}

const GAMES_BY_MASTER = new Map([
  ["skyrim.esm", "Skyrim"],
  ["fallout3.esm", "Fallout 3"],
  ["falloutnv.esm", "Fallout: New Vegas"],
]);
