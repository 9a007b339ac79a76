export interface NamedFile {
  /** The path, starting with the name of the selected directory if there is one. */
  readonly name: string;
  readonly data: Blob;
}

export const getFileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const getDirectoryPath = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Matches textures, meshes, animations and scripts: most of a Data directory, and unused by the explorer. */
export const isIgnoredAsset = (path: string): boolean => /\.(dds|nif|tri|hkx|bto|btr|pex|psc)$/i.test(path);
