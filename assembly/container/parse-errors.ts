import { ParseErrorCode, ParseErrorWord, GRUP, MAX_PARSE_ERRORS, RecordField } from "./layout";

const ERROR_BYTES = ParseErrorWord.Count * 4;
const ERRORS = memory.data(MAX_PARSE_ERRORS * ERROR_BYTES, 4);
let errorCount: u32 = 0;

/** Counts every error, including those that were taken or did not fit in the table. */
export let errorTotal: u32 = 0;

/** The address of file offset 0, modulo 2^32. Add it to a file offset to get an address. */
export let fileToMemory: usize = 0;


@inline
export function mapFile(address: usize, byteOffset: u32): void {
  fileToMemory = address - byteOffset;
}

export function getParseErrorTable(): usize {
  return ERRORS;
}

/** Returns the number of errors reported since the previous call, and clears the table. */
export function takeParseErrorCount(): u32 {
  const count = errorCount;
  errorCount = 0;
  return count;
}

/** Reports an error in the record or group whose complete header is at `header`. */
export function reportError(
  code: ParseErrorCode,
  header: usize,
  expected: u32 = 0,
  actual: u32 = 0,
  detail: u32 = 0,
): void {
  const signature = load<u32>(header, RecordField.Signature);
  const row = reportErrorAtOffset(code, <u32>(header - fileToMemory), expected, actual, detail);
  if (!row || signature == GRUP) return;
  store<u32>(row, signature, ParseErrorWord.Signature * 4);
  store<u32>(row, load<u32>(header, RecordField.FormId), ParseErrorWord.FormId * 4);
}

/** Reports an error at a file offset. Returns the address of its row, or 0 if the table is full. */
export function reportErrorAtOffset(
  code: ParseErrorCode,
  byteOffset: u32,
  expected: u32 = 0,
  actual: u32 = 0,
  detail: u32 = 0,
): usize {
  errorTotal++;
  if (errorCount == <u32>MAX_PARSE_ERRORS) return 0;
  const row = ERRORS + errorCount++ * ERROR_BYTES;
  store<u32>(row, code, ParseErrorWord.Code * 4);
  store<u32>(row, byteOffset, ParseErrorWord.ByteOffset * 4);
  store<u32>(row, 0, ParseErrorWord.Signature * 4);
  store<u32>(row, expected, ParseErrorWord.Expected * 4);
  store<u32>(row, actual, ParseErrorWord.Actual * 4);
  store<u32>(row, detail, ParseErrorWord.Detail * 4);
  return row;
}
