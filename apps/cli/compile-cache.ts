import { mkdirSync, statSync } from "node:fs";
import { enableCompileCache } from "node:module";
import envPaths from "env-paths";

const OWNER_ONLY = 0o700;
const WRITABLE_BY_OTHERS = 0o022;

/** Cached code is executed, so it is kept only where no other user can write. Node's default is the shared temporary directory. */
export function enableUserCompileCache(): void {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return;
  const directory = envPaths("tes5", { suffix: "" }).cache;
  try {
    mkdirSync(directory, { recursive: true, mode: OWNER_ONLY });
    const { uid, mode } = statSync(directory);
    // Windows has no such modes, and its local application data is private to the user.
    if (process.getuid && (uid !== process.getuid() || (mode & WRITABLE_BY_OTHERS) !== 0)) return;
    enableCompileCache(directory);
  } catch {
    // The cache only shortens start-up, so a read-only home directory is no error.
  }
}
