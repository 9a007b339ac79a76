import { existsSync, statSync } from "node:fs";

// `existsSync` also returns false for an invalid path, such as one that passes through a file, where `statSync` throws.

export const isDirectory = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Returns 0 if `path` does not exist. */
export const getFileSize = (path: string): number => (existsSync(path) ? statSync(path).size : 0);
