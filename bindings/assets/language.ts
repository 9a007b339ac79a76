import type { CodePage } from "../io/index.js";

export const DEFAULT_LANGUAGE = "english";
export const DEFAULT_CODE_PAGE: CodePage = "windows-1252";

/** Chinese, Japanese and Korean text is UTF-8, which `decodeText` tries before the code page. */
const LANGUAGES_BY_CODE_PAGE: Record<CodePage, string> = {
  "windows-1250": "czech hungarian polish",
  "windows-1251": "russian ukrainian",
  "windows-1252":
    "chinese danish english finnish french german italian japanese korean norwegian portuguese spanish swedish",
  "windows-1253": "greek",
  "windows-1254": "turkish",
  "windows-1256": "arabic",
};

/** Maps each of the game's language names to the code page for text that is not valid UTF-8. */
export const CODE_PAGES: ReadonlyMap<string, CodePage> = new Map(
  Object.entries(LANGUAGES_BY_CODE_PAGE).flatMap(([codePage, languages]) =>
    languages.split(" ").map((language) => [language, codePage as CodePage]),
  ),
);
