// The names of the cases that targets refer to.

export const FILE_READ = "File read";
export const STREAMED_READ = "Chromium: streamed read";
export const INDEX = "Index";
export const BASELINE = "Deep scan: baseline (B)";
export const DEEP_SCAN_ON_TWO_THREADS = "Deep scan, two threads";
