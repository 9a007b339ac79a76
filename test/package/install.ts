import { execSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "../support/temporary.js";

/** Uses a shell, because npm is a batch script on Windows. */
export const runShellCommand = (command: string, cwd: string) =>
  execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

/** Packs the current build. It packs a copy without the `prepare` script, to avoid a redundant rebuild. */
export function packTarball() {
  const directory = createTemporaryDirectory();
  cpSync(".", directory, { recursive: true, filter: (path) => !/node_modules$|\.git$|\.cache$/.test(path) });
  runShellCommand("npm pkg delete scripts.prepare", directory);
  const [{ filename, files }] = JSON.parse(runShellCommand("npm pack --json", directory));
  return { tarball: join(directory, filename), paths: files.map(({ path }) => path) };
}

/** Creates a project that contains `files`, installs the package from `specifier`, and returns its directory. */
export function createProjectWithPackage(specifier: string, files = {}) {
  const directory = createTemporaryDirectory({ "package.json": '{ "type": "module" }', ...files });
  runShellCommand(`npm install --prefer-offline --no-audit --no-fund "${specifier}"`, directory);
  return directory;
}
