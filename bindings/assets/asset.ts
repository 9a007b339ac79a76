import type { ByteSource } from "../io/index.js";

export type AssetBytes = Pick<ByteSource, "size" | "read" | "readSync">;

/** A file under Data, loose or in an archive. Its contents are read on demand. */
export abstract class Asset {
  /** Relative to Data, with forward slashes. Normalize it with `toAssetKey` before comparing. */
  abstract readonly path: string;
  /** The path of the loose file, or of the archive that contains the asset. */
  abstract readonly origin: string;
  abstract readonly isLoose: boolean;

  /** Opens the file for range reads. A compressed file is decompressed completely. */
  abstract open(): Promise<AssetBytes>;

  async read(): Promise<Uint8Array> {
    const bytes = await this.open();
    return bytes.read(0, bytes.size);
  }
}

/** Normalizes a path under Data for comparison: lower case, forward slashes, and no leading or trailing slash. */
export function toAssetKey(path: string): string {
  return path
    .toLowerCase()
    .split(/[\\/]/)
    .filter((segment) => segment !== "" && segment !== ".")
    .join("/");
}

export function splitAssetKey(key: string): { directory: string; name: string } {
  const slashIndex = key.lastIndexOf("/");
  return { directory: key.slice(0, Math.max(slashIndex, 0)), name: key.slice(slashIndex + 1) };
}

export function joinPath(directory: string, name: string): string {
  return directory === "" ? name : `${directory}/${name}`;
}
