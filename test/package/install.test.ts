import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { buildLargePlugin } from "../bindings/plugin/large-plugin.js";
import { describeIf } from "../support/prerequisites.js";
import { packTarball, createProjectWithPackage, runShellCommand } from "./install.js";

const largePlugin = buildLargePlugin();
const FILES = {
  ...largePlugin.files,
  "use.js": `
    for (const entry of ["tes5", "tes5/scan"]) {
      const { openPlugin } = await import(entry);
      const { subrecords, threads } = await (await openPlugin("Large.esm")).deepScan({ threads: 2 });
      console.log(subrecords, threads);
    }`,
};

function expectInstallationToWork(specifier) {
  const project = createProjectWithPackage(specifier, FILES);
  const scans = JSON.parse(
    runShellCommand("npx --no tes5 scan --deep --json node_modules/tes5/dist/example/Data", project),
  );
  expect(scans.map(({ records, problems }) => [records > 0, problems])).toEqual([
    [true, []],
    [true, []],
  ]);
  expect(runShellCommand("node use.js", project)).toBe(`${largePlugin.totals.subrecords} 2\n`.repeat(2));
}

describe("the packed tarball", () => {
  it("installs into an empty directory, where the CLI and the library run", () =>
    expectInstallationToWork(packTarball().tarball));

  it("passes publint and attw", () => {
    const { tarball } = packTarball();
    expect(runShellCommand(`npx publint run --strict "${tarball}"`, ".")).toContain("All good");
    expect(
      JSON.parse(runShellCommand(`npx attw --profile esm-only --format json "${tarball}"`, ".")).analysis.types.kind,
    ).toBe("included");
  });

  it("contains only the build output and the manual", () => {
    expect(packTarball().paths.filter((path) => !/^(dist|docs)\//.test(path))).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "package.json",
    ]);
  });
});

describeIf(existsSync(".git"), "run the tests in a git clone")("the last commit, by its git URL", () => {
  it(
    "builds itself and installs into an empty directory, where the CLI and the library run",
    { timeout: 900_000 },
    () => expectInstallationToWork(`git+${pathToFileURL(".")}`),
  );
});

describe("tes5/scan", () => {
  it("bundles for browsers to less than 30 KB, gzipped", async () => {
    const { outputFiles } = await build({
      entryPoints: ["dist/browser/scan.js"],
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(30_000);
  });
});
