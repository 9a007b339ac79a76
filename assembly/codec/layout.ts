export const enum InflateStatus {
  Ok,
  /** The output is complete, but its Adler-32 differs from the stored checksum. */
  ChecksumMismatch,
  BadHeader,
  BadBlock,
  BadCodeLengths,
  BadSymbol,
  BadDistance,
  Truncated,
  TooLong,
  TooShort,
}

/** DEFLATE's maximum compression ratio: a 258-byte match encoded in two bits. */
export const MAX_INFLATE_RATIO = 1032;
