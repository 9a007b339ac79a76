import { expect, it } from "vitest";
import { CODECS } from "../../bindings/assets/codecs.js";
import { openDialogue, openLoadOrder } from "../../entries/index.node.js";
import { assertDeterministic } from "./outcome.js";
import { runAllQueries } from "./queries.js";
import {
  BRANCH_WITH_NULL_FORM_ID,
  LINE_WITH_ENAM,
  LINE_WITH_ENAM_AND_DATA,
  NPC_WITH_NULL_FORM_ID,
  TRUNCATED_STREAM,
} from "./regression-inputs.js";

it("a stream that ends inside an invalid distance code fails in the same way whatever follows it in memory", async () => {
  const decompress = () => CODECS[104].decompress(TRUNCATED_STREAM.data, TRUNCATED_STREAM.inflatedSize);
  await assertDeterministic(decompress);
  expect(decompress()).toEqual({ failure: expect.any(String) });
});

it.each([
  ["NPC_", NPC_WITH_NULL_FORM_ID, 2],
  ["DLBR", BRANCH_WITH_NULL_FORM_ID, 1],
])("a record of type %s with FormID 0 is not a winner, and no query fails on it", async (type, files, masterCount) => {
  await assertDeterministic(() => runAllQueries(files, false));
  expect((await openLoadOrder(files)).winners(type).count).toBe(masterCount);
});

it("a line's flags do not depend on a load order that was opened earlier", async () => {
  const readFlags = async (files) => (await openDialogue(await openLoadOrder(files))).findLine("Psst").flags;
  expect(await readFlags(LINE_WITH_ENAM_AND_DATA)).toEqual(["sayOnce"]);
  expect(await readFlags(LINE_WITH_ENAM)).toEqual(["random"]);
});
