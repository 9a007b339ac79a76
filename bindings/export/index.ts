export { type AnyTable, listNamedColumns, tableToJson } from "./column-json.js";
export { BYTE_ORDER_MARK, type CsvOptions, formatTextCell, LINE_END, tableToCsv } from "./csv.js";
export { type JsonLines, type JsonLinesOptions, streamJsonLines } from "./json-lines.js";
