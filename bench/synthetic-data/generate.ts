// Writes one cache directory: generate.ts OUTPUT_DIRECTORY JOB. It runs in a separate process, because its large heap
// would slow down every process that the benchmark spawns afterwards.

import { linkSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateMaster } from "./master.js";
import { generateMods } from "./mods.js";

export type GeneratorJob = { seed: number } | { seed: number; modCount: number; masterData: string };

const outputDirectory = process.argv[2];
const job = JSON.parse(process.argv[3]) as GeneratorJob;
const data = join(outputDirectory, "Data");
mkdirSync(join(data, "Strings"), { recursive: true });

if (!("modCount" in job)) {
  const { files } = generateMaster(job.seed);
  for (const [path, contents] of Object.entries(files)) writeFileSync(join(data, path), contents);
} else {
  for (const path of readdirSync(job.masterData, { recursive: true, encoding: "utf8" })) {
    if (path !== "Strings") linkSync(join(job.masterData, path), join(data, path));
  }
  let pluginList = "";
  for (const mod of generateMods(job.modCount, job.seed)) {
    writeFileSync(join(data, mod.name), mod.data);
    pluginList += `*${mod.name}\r\n`;
  }
  writeFileSync(join(outputDirectory, "plugins.txt"), pluginList);
}
