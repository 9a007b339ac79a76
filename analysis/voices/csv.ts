import { BYTE_ORDER_MARK, type CsvOptions, formatTextCell, LINE_END } from "../../bindings/export/index.js";
import type { ScriptRow } from "./recording-script.js";

const ROWS_PER_CHUNK = 256;

const AUDIO_CELLS = new Map([
  [true, "yes"],
  [false, "no"],
]);

/** The columns in output order: those that a voice actor reads first, then the file and the record. */
const COLUMNS: Readonly<Record<string, (row: ScriptRow) => string | number | null | undefined>> = {
  "Voice type": (row) => row.voiceType,
  Speaker: (row) => row.speaker,
  Quest: (row) => row.quest,
  Topic: (row) => row.topic,
  Cue: (row) => row.cue,
  Prompt: (row) => row.prompt,
  Text: (row) => row.text,
  Emotion: (row) => row.emotion,
  Notes: (row) => row.notes,
  "File name": (row) => row.fileName,
  File: (row) => row.file,
  Audio: (row) => AUDIO_CELLS.get(row.hasAudio!),
  Key: (row) => row.key,
  Response: (row) => row.response,
};

/**
 * Formats `rows` as CSV for Excel. The output starts with a byte order mark, without which Excel decodes it in the
 * system code page. A cell that Excel would evaluate as a formula is prefixed with an apostrophe. Yields chunks of
 * whole rows, because the script of a whole game can exceed the maximum string length.
 */
export async function* scriptToCsv(
  rows: readonly ScriptRow[],
  { separator = ",", escapeText = String }: CsvOptions = {},
): AsyncGenerator<string> {
  const columns = rows.some((row) => row.change) ? { ...COLUMNS, Change: (row: ScriptRow) => row.change } : COLUMNS;
  const formatters = Object.values(columns).map((read) => {
    // The rows of one response are adjacent and share most cells.
    let [lastValue, cell]: [ReturnType<typeof read>, string] = [undefined, ""];
    return (row: ScriptRow): string => {
      const value = read(row);
      if (value !== lastValue) cell = formatTextCell(escapeText(String((lastValue = value) ?? "")));
      return cell;
    };
  });
  const formatRow = (row: ScriptRow): string => formatters.map((format) => format(row)).join(separator) + LINE_END;
  yield BYTE_ORDER_MARK + Object.keys(columns).join(separator) + LINE_END;
  for (let startIndex = 0; startIndex < rows.length; startIndex += ROWS_PER_CHUNK) {
    yield rows
      .slice(startIndex, startIndex + ROWS_PER_CHUNK)
      .map(formatRow)
      .join("");
  }
}
