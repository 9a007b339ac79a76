/** Rounds to one decimal place and separates thousands with commas. `Intl` would add 15 ms to the CLI's start-up. */
export function formatNumber(value: number): string {
  return String(Math.round(value * 10) / 10).replace(/\B(?=(\d{3})+\b)/g, ",");
}

/** Formats `count` with its noun, as in "1 record" and "1,024 records". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** Formats a size in decimal units, as in "512 bytes", "1.5 kB" and "250 MB". */
export function formatBytes(byteCount: number): string {
  if (byteCount < 1e3) return formatCount(byteCount, "byte");
  return byteCount < 1e6 ? `${formatNumber(byteCount / 1e3)} kB` : `${formatNumber(byteCount / 1e6)} MB`;
}
