import type { PluginFile } from "../plugin/index.js";
import { type CodePage, type Problem, unwrapProblem } from "../io/index.js";
import { toAssetKey } from "./asset.js";
import type { Assets } from "./assets.js";
import { getPluginStem } from "./plugin-name.js";
import { STRING_TABLE_KINDS, type StringTableKind } from "../../schema/language/index.js";
import { isTableIntact, StringTable } from "./string-table.js";

const STRINGS_DIRECTORY = "Strings";
/** A larger table is only checked on opening, and is read when its first string is needed. */
const MAX_EAGER_BYTES = 64 * 1024;

/** A table, or the function that reads it. */
type TableSlots = Partial<Record<StringTableKind, StringTable | (() => StringTable)>>;

/** The string tables of one localized plugin, in one language. */
export class PluginStrings {
  constructor(private readonly tables: TableSlots) {}

  /** Returns undefined if the table of `kind` is missing. Throws a `Tes5Error` if its file has changed. */
  getTable(kind: StringTableKind): StringTable | undefined {
    const table = this.tables[kind];
    return typeof table === "function" ? (this.tables[kind] = table()) : table;
  }
}

/**
 * Loads the three tables of `plugin`, and appends a problem to `problems` for missing or damaged ones. Tables are
 * looked up like any asset, because those of Skyrim.esm are in "Skyrim - Interface.bsa".
 */
export async function loadStrings(
  plugin: PluginFile,
  assets: Assets,
  { language, codePage }: { language: string; codePage: CodePage },
  problems: Problem[],
): Promise<PluginStrings> {
  const tables: TableSlots = {};
  const missingKinds: StringTableKind[] = [];
  const prefix = `${STRINGS_DIRECTORY}/${getPluginStem(plugin.name)}_`;
  for (const kind of STRING_TABLE_KINDS) {
    try {
      const asset = await assets.find(`${prefix}${language}.${kind}`);
      if (!asset) {
        missingKinds.push(kind);
        continue;
      }
      const file = asset.isLoose ? asset.origin : `${asset.origin} (${asset.path})`;
      const contents = await asset.open();
      if (contents.readSync && contents.size > MAX_EAGER_BYTES && (await isTableIntact(contents, kind))) {
        tables[kind] = () => new StringTable(contents.readSync!(0, contents.size), kind, codePage, file);
        continue;
      }
      const bytes = await contents.read(0, contents.size);
      const { truncatedCount } = (tables[kind] = new StringTable(bytes, kind, codePage, file));
      if (truncatedCount > 0) {
        const message = `The string table is truncated. Incomplete strings: ${truncatedCount}.`;
        problems.push({ code: "strings-damaged", severity: "error", file, message });
      }
    } catch (error) {
      problems.push(unwrapProblem(error));
    }
  }
  if (missingKinds.length > 0) {
    const otherLanguages = (await findTableLanguages(prefix, assets)).filter(
      (otherLanguage) => otherLanguage !== language,
    );
    const message =
      `Missing string tables: ${prefix}${language}.${missingKinds.join(", .")}. Expected them as loose files or in a loaded archive.` +
      (otherLanguages.length > 0 ? ` Available languages: ${otherLanguages.join(", ")}.` : "");
    problems.push({ code: "strings-missing", severity: "warning", file: plugin.source.file, message });
  }
  return new PluginStrings(tables);
}

async function findTableLanguages(prefix: string, assets: Assets): Promise<string[]> {
  const keyPrefix = toAssetKey(prefix);
  const languages = (await assets.list(STRINGS_DIRECTORY))
    .map(({ path }) => path.toLowerCase())
    .filter((key) => key.startsWith(keyPrefix))
    .flatMap((key) => /^[a-z]+(?=\.(?:dl|il)?strings$)/.exec(key.slice(keyPrefix.length)) ?? []);
  return [...new Set(languages)].sort();
}
