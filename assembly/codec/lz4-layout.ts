/** The result of decoding an LZ4 frame. */
export const enum Lz4Status {
  Ok,
  NotAFrame,
  NeedsDictionary,
  Truncated,
  BadDistance,
  TooLong,
  TooShort,
  BadChecksum,
}

/** LZ4's maximum compression ratio: each additional length byte adds at most 255 bytes to a match. */
export const MAX_LZ4_RATIO = 255;
