import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Resolved through the package name, because this module also runs from a bundle in another directory. */
export const ROOT = dirname(createRequire(import.meta.url).resolve("tes5/package.json"));

export const CACHE = join(ROOT, "bench/.cache");
