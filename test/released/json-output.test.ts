// Scripts depend on the keys, codes and values of `--json` output. The snapshots hold them for the example mod, with
// prose masked, because wording may change between releases.

import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli } from "../support/command.js";
import { createTemporaryDirectory } from "../support/temporary.js";

const DATA = "dist/example/Data";
const MOD = `${DATA}/LostLantern.esp`;
const PROSE_KEYS = new Set(["message", "reason", "fix", "detail", "chosenBecause", "defaults"]);

const COMMANDS = {
  scan: ["scan", DATA, "--deep"],
  order: ["order", DATA],
  show: ["show", DATA, "LostLantern"],
  dump: ["dump", DATA],
  refs: ["refs", DATA, "Maren"],
  "why-no": ["why", MOD, "LanternThanks"],
  "why-maybe": ["why", MOD, "LanternConfession"],
  "why-with-state": ["why", MOD, "LanternStory", "--speaker", "Maren", "--new-game"],
  "why-scene": ["why", MOD, "QuarrelOdile"],
  say: ["say", DATA, "Maren"],
  who: ["who", DATA, "HelloRain"],
  topic: ["topic", DATA, "AskSeen"],
  lint: ["lint", MOD],
  voices: ["voices", MOD],
  export: ["export", MOD],
  search: ["search", DATA, "lantern"],
  seq: ["seq", MOD, "--out"],
};

function maskVariableValues(key, value) {
  if (key === "ms") return "<time>";
  if (PROSE_KEYS.has(key) && typeof value === "string") return "<prose>";
  if (PROSE_KEYS.has(key) && Array.isArray(value)) return value.map((item) => maskVariableValues(key, item));
  if (typeof value === "string" && /^(file|path)$/.test(key))
    return value.replaceAll("\\", "/").replace(/^.*\/(Data|tes5 é-\w+)\//, "");
  return value;
}

it.each(Object.entries(COMMANDS))("%s --json keeps its released keys and values", async (name, args) => {
  const outputArguments = args.at(-1) === "--out" ? [join(createTemporaryDirectory(), "Output.seq")] : [];
  const { stdout } = runCli(...args, ...outputArguments, "--json");
  const isJsonLines = name === "dump";
  const documents = isJsonLines ? stdout.trimEnd().split("\n") : [stdout];
  const masked = documents.map((text) => JSON.stringify(JSON.parse(text), maskVariableValues, isJsonLines ? 0 : 1));
  await expect(`${masked.join("\n")}\n`).toMatchFileSnapshot(`snapshots/${name}.${isJsonLines ? "jsonl" : "json"}`);
});
