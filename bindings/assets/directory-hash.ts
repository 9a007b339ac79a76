const MULTIPLIER = 0x1003f;
const PRINTABLE_ASCII = /^[ -~]+$/;

/**
 * Returns the BSA hash of `directoryKey` as two signed 32-bit halves. Returns undefined for the root and for non-ASCII
 * names, because packers hash those inconsistently.
 */
export function computeDirectoryHash(directoryKey: string): { low: number; high: number } | undefined {
  if (!PRINTABLE_ASCII.test(directoryKey)) return undefined;
  const path = directoryKey.replaceAll("/", "\\");
  const { length } = path;
  const secondLastCode = length > 2 ? path.charCodeAt(length - 2) : 0;
  const low =
    path.charCodeAt(length - 1) | (secondLastCode << 8) | ((length & 0xff) << 16) | (path.charCodeAt(0) << 24);
  let high = 0;
  for (let index = 1; index < length - 2; index++) high = (Math.imul(high, MULTIPLIER) + path.charCodeAt(index)) | 0;
  return { low, high };
}
