/** Converts a four-character signature to the form that index columns use: a little-endian u32. */
export function signatureOf(text: string): number {
  return (
    (text.charCodeAt(0) | (text.charCodeAt(1) << 8) | (text.charCodeAt(2) << 16) | (text.charCodeAt(3) << 24)) >>> 0
  );
}

/** Converts the space-separated signatures in `names` to numbers. */
export function parseSignatures(names: string): number[] {
  return names.split(" ").map(signatureOf);
}

/** Converts `signature` to text, one character for each byte. Some signatures contain bytes that are not letters. */
export function signatureText(signature: number): string {
  return String.fromCharCode(signature & 0xff, (signature >>> 8) & 0xff, (signature >>> 16) & 0xff, signature >>> 24);
}
