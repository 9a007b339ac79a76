import { openDialogue } from "tes5";
import { expect, test } from "vitest";
import {
  buildCell,
  buildLine,
  buildNpc,
  buildPlacedActor,
  buildPlugin,
  buildRecord,
} from "../../../scripts/builder/index.js";
import { encodeSubrecord, encodeZeros } from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";
import { buildBranchWithTopic, buildRunningQuest } from "./fixtures.js";

test("a query reads the cell groups only if its answer depends on a placed reference", async () => {
  const padding = buildRecord("LAND", 0x900, encodeSubrecord("ZZZZ", encodeZeros(8 * 1024 * 1024)));
  const records = [
    buildNpc("Ulla", { name: "Ulla", unique: true }),
    buildNpc("Vik", { name: "Vik", unique: true }),
    buildCell("Inn", {}, [padding, buildPlacedActor("UllaRef", { base: "Ulla", persistent: true })]),
    buildRunningQuest("Q"),
    buildRecord("KYWD", 0x901),
    buildRecord("KYWD", 0x901),
    ...buildBranchWithTopic("Ask", [
      buildLine("Line", { text: "Yes.", conditions: ["GetIsID(Vik)"] }),
      buildLine("Placed", { text: "No.", conditions: ["GetIsReference(UllaRef)", "GetIsID(Ulla)"] }),
    ]),
  ];
  const order = await openListed([buildPlugin("Master.esm", records, { master: true })]);
  const dialogue = await openDialogue(order);
  const { file } = order.plugins[0];

  expect(dialogue.why("Line").verdict).toBe("yes");
  expect(dialogue.who("Line").yes).toHaveLength(1);
  expect(dialogue.say("Vik").menu).toHaveLength(1);
  expect(order.knownProblems.map(({ code }) => code)).toEqual(["form-repeated"]);
  expect(file.isFullyIndexed).toBe(false);

  expect(dialogue.say("Ulla").menu).toHaveLength(1);
  expect(file.isFullyIndexed).toBe(true);
});
