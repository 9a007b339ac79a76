import { describe, expect, it } from "vitest";
import { mergeSelections } from "../../../apps/explorer/opening/selection.js";

const createSelection = (paths) => ({ files: paths.map((name) => ({ name, data: new Blob() })) });

describe("mergeSelections", () => {
  it.each([
    [
      "keeps file names unchanged when no selection is a directory",
      ["A.esp"],
      ["M.esm", "M_english.STRINGS"],
      ["A.esp", "M.esm", "M_english.STRINGS"],
    ],
    [
      "puts a master in the directory of the outermost plugin",
      ["Mod/Data/A.esp", "Mod/Data/Old/B.esp"],
      ["M.esm"],
      ["Mod/Data/A.esp", "Mod/Data/Old/B.esp", "Mod/Data/M.esm"],
    ],
    [
      "puts string tables and SEQ files in their subdirectories",
      ["Mod/A.esp"],
      ["A_english.ILSTRINGS", "A.seq"],
      ["Mod/A.esp", "Mod/Strings/A_english.ILSTRINGS", "Mod/Seq/A.seq"],
    ],
    [
      "keeps the name of a Strings directory",
      ["Mod/A.esp"],
      ["Strings/A_english.STRINGS"],
      ["Mod/A.esp", "Mod/Strings/A_english.STRINGS"],
    ],
    [
      "merges a voice pack into the mod directory",
      ["Mod/A.esp"],
      ["Pack/Sound/Voice/A.esp/V/a.fuz"],
      ["Mod/A.esp", "Mod/Sound/Voice/A.esp/V/a.fuz"],
    ],
    ["replaces a plugin with a later file whose name differs only in case", ["a.esp"], ["Mod/A.esp"], ["Mod/A.esp"]],
  ])("%s", (_, openPaths, addedPaths, expectedPaths) => {
    expect(mergeSelections([createSelection(openPaths), createSelection(addedPaths)]).map(({ name }) => name)).toEqual(
      expectedPaths,
    );
  });
});
