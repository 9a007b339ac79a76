import { searchDialogue, type SearchQuery } from "tes5";
import { expect, test } from "vitest";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { buildLine, buildQuest, buildTopic } from "../../../scripts/builder/index.js";
import { FUZ, buildConversation, game, formatVoiceFileId, buildMod, openTestDialogue } from "./fixtures.js";

const built = buildMod([
  ...buildConversation([
    buildLine("Arrow", {
      responses: ["I used to be an adventurer.", "Then I didn’t duck."],
      conditions: ["GetIsID(Bram)", "GetStage(Q) == 10"],
      links: ["More"],
    }),
    buildLine("Broken", { text: "Never said.", conditions: ["GetIsID(Bram)", "GetIsRace(Vampire)"] }),
  ]),
  buildTopic("More", { quest: "Q", branch: "B", prompt: "Did it hurt?" }, [buildLine("Reply", { text: "Very much." })]),
  buildQuest("Other", { startGameEnabled: true }),
  buildTopic("Hi", { quest: "Other", subtype: "HELO" }, [
    buildLine("Greeting", { text: "Привет, adventurer.", conditions: ["GetIsVoiceType(Soft)"] }),
  ]),
]);
const FILE = `Sound/Voice/Mod.esp/Gruff/Q_T_${formatVoiceFileId(built, "Arrow")}_2.fuz`;
const searchMod = async (query: SearchQuery) =>
  searchDialogue(
    await openTestDialogue({ plugins: [game, built], files: { "Mod.bsa": buildArchive({ [FILE]: FUZ }) } }),
    query,
  );

test.for<[SearchQuery, string[]]>([
  [{ text: "ADVENTURER" }, ["Arrow", "Greeting"]],
  [{ text: "didn't  duck" }, ["Arrow"]],
  [{ text: "привет" }, ["Greeting"]],
  [{ text: "it hurt" }, ["Reply"]],
  [{ text: "a.*r" }, []],
  [{ text: "broken" }, ["Broken"]],
  [{ text: FILE.replaceAll("/", "\\") }, ["Arrow"]],
  [{ voiceType: "Gruff" }, ["Arrow", "Broken", "Reply"]],
  [{ speaker: "Bram Oakheart" }, ["Arrow", "Broken", "Reply"]],
  [{ speaker: "Edda" }, ["Greeting"]],
  [{ quest: "Other" }, ["Greeting"]],
  [{ condition: "getstage(q)=10" }, ["Arrow"]],
  [{ condition: "GetStage(Q) == 1" }, []],
  [{ condition: "GetStage(Q) == 10.000000" }, ["Arrow"]],
  [{ condition: "GetStage(Q) >= 10" }, []],
  [{ condition: "GetStage(Q) ==" }, ["Arrow"]],
  [{ text: "“Very much.”" }, ["Reply"]],
  [{ quest: "“Other”" }, ["Greeting"]],
  [{ condition: "Vampire" }, ["Broken"]],
  [{ text: "adventurer", voiceType: "Soft" }, ["Greeting"]],
])("%j finds %j", async ([query, expected]) => {
  expect((await searchMod(query)).hits.map(({ editorId }) => editorId)).toEqual(expected);
});

test("a hit lists its audio files, and total includes matches beyond the limit", async () => {
  expect(await searchMod({ text: "adventurer", limit: 1 })).toMatchObject({
    total: 2,
    hits: [
      {
        key: built.getFormKey("Arrow"),
        quest: "Q",
        topic: "T",
        voiceTypes: ["Gruff"],
        audio: [{ file: FILE, origin: expect.stringMatching(/Mod\.bsa$/), isLoose: false }],
      },
    ],
  });
});
