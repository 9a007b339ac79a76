import { Evaluator } from "tes5";
import { expect, test } from "vitest";
import {
  buildCell,
  buildNpc,
  buildPlacedActor,
  buildPlugin,
  buildQuest,
  encodeLink,
  encodeSubrecord,
} from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";

async function evaluateAlias(alias, records = []) {
  const quest = buildQuest("Quest", { startGameEnabled: true, aliases: [{ name: "Required", ...alias }] });
  const mod = buildPlugin("Mod.esp", [buildNpc("Hermit", { unique: true }), quest, ...records], {
    masters: ["Skyrim.esm"],
  });
  const order = await openListed([mod]);
  const evaluator = new Evaluator(order);
  const id = order.idOf(order.require("Quest"));
  return { ...evaluator.aliases(id)[0], isStopped: evaluator.isStoppedByAlias(id) };
}

const placeHermit = (options) => buildCell("Hut", {}, [buildPlacedActor("HermitRef", { base: "Hermit", ...options })]);

test.each([
  ["is placed", "yes", [placeHermit()]],
  ["is not placed", "no", []],
  ["starts disabled", "maybe", [placeHermit({ disabled: true })]],
  [
    "a script may create",
    "maybe",
    [buildQuest("Spawner", { scripts: [{ name: "Spawn", properties: { Base: { object: "Hermit" } } }] })],
  ],
  [
    "another alias creates",
    "maybe",
    [
      buildQuest("Spawner", {
        aliases: [{ name: "Spawned", fill: encodeSubrecord("ALCO", encodeLink("Hermit")) }],
      }),
    ],
  ],
])("a Unique Actor that %s fills its alias: %s", async (_, fills, records) => {
  expect(await evaluateAlias({ uniqueActor: "Hermit" }, records)).toMatchObject({ fills, isStopped: fills === "no" });
});

test.each([{ reference: 0x14 }, { uniqueActor: 0x7 }])("the player fills %j without Skyrim.esm", async (alias) => {
  expect(await evaluateAlias(alias)).toMatchObject({ fills: "yes", reason: "it is filled with the player" });
});
