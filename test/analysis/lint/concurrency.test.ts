import { lintDialogue } from "tes5";
import { expect, test } from "vitest";
import { buildLine } from "../../../scripts/builder/index.js";
import { buildConversation, buildMod, game, openTestDialogue } from "../voices/fixtures.js";

test("why() with a state does not change the result of a pending lintDialogue()", async () => {
  const line = buildLine("L", { text: "Words.", conditions: ["GetIsID(Bram)"] });
  const mod = buildMod(buildConversation([line], { aliases: [{ name: "Friend", reference: "000F00:Mod.esp" }] }));
  const dialogue = await openTestDialogue({ plugins: [game, mod] });
  const expected = await lintDialogue(dialogue);
  expect(expected).toMatchObject([{ code: "alias-cannot-fill", severity: "error" }]);
  expect(dialogue.why("L").verdict).toBe("no");

  const pendingFindings = lintDialogue(dialogue);
  // This state fills the alias, so the finding is lost if the lint run reads it.
  const { verdict } = dialogue.why("L", { state: { facts: ["Bram.GetIsAliasRef(Q/Friend)=1"] } });

  expect(verdict).not.toBe("no");
  expect(await pendingFindings).toEqual(expected);
});
