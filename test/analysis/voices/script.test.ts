import { parse } from "csv-parse/sync";
import { recordingScript, scriptToCsv, type ScriptOptions } from "tes5";
import { describe, expect, test } from "vitest";
import {
  buildFormList,
  buildLine,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildScene,
  buildTopic,
  buildVoiceType,
} from "../../../scripts/builder/index.js";
import type { Item, LineOptions, QuestOptions } from "../../../scripts/builder/index.js";
import { FUZ, buildConversation, game, formatVoiceFileId, buildMod, openTestDialogue } from "./fixtures.js";

const formatCsv = async (rows, options?) => (await Array.fromAsync(scriptToCsv(rows, options))).join("");

const getScriptRows = async (items: Item[], options?: ScriptOptions) =>
  recordingScript(await openTestDialogue({ plugins: [game, buildMod(items)] }), { plugin: "Mod.esp", ...options });
const buildSpokenLine = (id: string, options?: LineOptions) => buildLine(id, { text: id, ...options });
const buildReply = (id: string, lines: ReturnType<typeof buildLine>[]) =>
  buildTopic(id, { quest: "Q", branch: "B", prompt: `${id}?` }, lines);
const BRAM = ["GetIsID(Bram)"];

describe("the voice types of a line", () => {
  const cases: [string, string[], (string | null)[], QuestOptions?][] = [
    ["GetIsID gives the NPC's voice type", BRAM, ["Gruff"]],
    [
      "two GetIsID conditions joined by OR give both voice types",
      ["GetIsID(Bram) OR", "GetIsID(Ulf)"],
      ["Gruff", "Unique"],
    ],
    ["an NPC inherits the voice type of its template", ["GetIsID(Copy)"], ["Soft"]],
    ["GetIsVoiceType gives a voice type that no NPC has", ["GetIsVoiceType(Spare)"], ["Spare"]],
    ["a form list gives all of its voice types", ["GetIsVoiceType(Voices)"], ["Gruff", "Soft", "Spare"]],
    [
      "a negated GetIsVoiceType removes a voice type from a form list",
      ["GetIsVoiceType(Voices)", "GetIsVoiceType(Spare) == 0"],
      ["Gruff", "Soft"],
    ],
    ["GetIsSex filters a form list", ["GetIsVoiceType(Voices)", "GetIsSex(0)"], ["Gruff", "Spare"]],
    ["GetInFaction includes members at rank -1", ["GetInFaction(Guards)"], ["Gruff", "Soft"]],
    ["GetFactionRank is treated as GetInFaction", ["GetFactionRank(Guards) >= 1"], ["Gruff", "Soft"]],
    ["conditions on the game state are ignored", [...BRAM, "GetQuestRunning(Q) == 0", "GetDead"], ["Gruff"]],
    ["the quest's conditions apply", [], ["Unique"], { conditions: ["GetIsID(Ulf)"] }],
    [
      "an alias gives the voice type of its unique actor",
      ["GetIsAliasRef(0)"],
      ["Unique"],
      { aliases: [{ name: "A", uniqueActor: "Ulf" }] },
    ],
    [
      "an alias gives the voice types that pass its conditions",
      ["GetIsAliasRef(0)"],
      ["Gruff", "Soft"],
      { aliases: [{ name: "A", conditions: ["GetInFaction(Guards)"] }] },
    ],
    [
      "an alias gives the voice types in its export list",
      ["GetIsAliasRef(0)"],
      ["Gruff", "Soft", "Spare"],
      { aliases: [{ name: "A", voiceTypes: "Voices" }] },
    ],
    [
      "an alias that a script fills gives an unknown voice type",
      ["GetIsAliasRef(0)"],
      [null],
      { aliases: [{ name: "A", optional: true }] },
    ],
    ["GetIsRace ignores Allow Default Dialog", ["GetIsRace(Vampire)"], ["Unique"]],
    ["a line without conditions gets the default dialogue voice types", [], ["Gruff", "Soft"]],
    ["an OR group that any actor can pass is ignored", ["GetIsID(Ulf) OR", "GetStage(Q) >= 10"], ["Gruff", "Soft"]],
    ["a condition on the target is ignored", ["Target.GetIsID(Ulf)"], ["Gruff", "Soft"]],
  ];
  test.for(cases)("%s", async ([, conditions, expected, questOptions]) => {
    const extras = [
      buildVoiceType("Spare"),
      buildFormList("Voices", ["Gruff", "Soft", "Spare"]),
      buildNpc("Copy", { voice: "Gruff", template: "Edda" }),
    ];
    const rows = await getScriptRows([
      ...extras,
      ...buildConversation([buildSpokenLine("L", { conditions })], questOptions),
    ]);
    expect(rows.map((row) => row.voiceType)).toEqual(expected);
  });

  test("the conditions of a shared info do not restrict the voice types", async () => {
    const rows = await getScriptRows([
      buildTopic("Shared", { quest: "Q", subtype: "IDAT" }, [
        buildSpokenLine("Yes", { conditions: ["GetIsVoiceType(Soft)"] }),
      ]),
      ...buildConversation([buildLine("L", { conditions: ["GetInFaction(Guards)"], sharedInfo: "Yes" })]),
    ]);
    expect(rows.map((row) => row.voiceType)).toEqual(["Gruff", "Soft"]);
  });

  test("a shared info that a script references needs the voice types of its own conditions", async () => {
    const rows = await getScriptRows([
      buildQuest("Q", { scripts: [{ name: "Chatter", properties: { Topic: { object: "Shared" } } }] }),
      buildTopic("Shared", { quest: "Q", subtype: "IDAT" }, [buildSpokenLine("Yes", { conditions: BRAM })]),
    ]);
    expect(rows).toMatchObject([{ voiceType: "Gruff", text: "Yes" }]);
  });

  test("the Speaker field takes precedence over the conditions", async () => {
    expect(
      await getScriptRows(buildConversation([buildSpokenLine("L", { conditions: BRAM, speaker: "Ulf" })])),
    ).toMatchObject([{ voiceType: "Unique", speaker: "Ulf" }]);
  });

  test("replies inherit the voice types of the lines that link to them, including through a cycle", async () => {
    const rows = await getScriptRows([
      ...buildConversation([
        buildSpokenLine("First", { conditions: ["GetIsID(Ulf)"], links: ["A"] }),
        buildSpokenLine("Second", { conditions: ["GetIsID(Edda)"], links: ["C"] }),
      ]),
      buildReply("A", [buildSpokenLine("Anyone", { links: ["C"] })]),
      buildReply("C", [buildSpokenLine("Woman", { conditions: ["GetIsSex(1)"], links: ["A"] })]),
    ]);
    const getVoiceTypes = (text: string) =>
      rows
        .filter((row) => row.text === text)
        .map((row) => row.voiceType)
        .sort();
    expect(getVoiceTypes("Anyone")).toEqual(["Soft", "Unique"]);
    expect(getVoiceTypes("Woman")).toEqual(["Soft"]);
  });

  test("a chain of 20,000 replies does not overflow the call stack", async () => {
    const chain = Array.from({ length: 20_000 }, (_, index) =>
      buildReply(`R${index}`, [buildSpokenLine(`L${index}`, { links: index > 0 ? [`R${index - 1}`] : [] })]),
    );
    const rows = await getScriptRows([
      ...chain,
      ...buildConversation([buildSpokenLine("Start", { conditions: ["GetIsID(Ulf)"], links: ["R19999"] })]),
    ]);
    expect(rows).toHaveLength(20_001);
    expect(rows.at(-1)).toMatchObject({ text: "L0", cue: "L1", voiceType: "Unique" });
  }, 60_000);

  test("a shared info is recorded once for each voice type that uses it, under the shared info's file name", async () => {
    const buildReferringLine = (id: string, npcEditorId: string) =>
      buildLine(id, { sharedInfo: "Yes", conditions: [`GetIsID(${npcEditorId})`] });
    const items = [
      ...buildConversation([
        buildReferringLine("A", "Bram"),
        buildReferringLine("C", "Ulf"),
        buildReferringLine("D", "Bram"),
      ]),
      buildTopic("Stock", { quest: "Q", subtype: "IDAT" }, [buildSpokenLine("Yes"), buildSpokenLine("Unused")]),
    ];
    const fileName = `Q_Stock_${formatVoiceFileId(buildMod(items), "Yes")}_1`;
    expect(await getScriptRows(items)).toMatchObject([
      { voiceType: "Gruff", fileName },
      { voiceType: "Unique", fileName },
    ]);
  });
});

describe("without the masters", () => {
  const built = buildMod(
    buildConversation([buildSpokenLine("A", { conditions: BRAM }), buildSpokenLine("L", { conditions: BRAM })]),
  );
  const getFileName = (id: string) => `Q_T_${formatVoiceFileId(built, id)}_1`;

  test("a row has its file name, and no voice type", async () => {
    const [row] = await recordingScript(await openTestDialogue({ plugins: [built] }));
    expect(row).toMatchObject({
      voiceType: null,
      file: null,
      fileName: getFileName("A"),
      speaker: game.getFormKey("Bram"),
      hasAudio: null,
    });
  });

  test("the voice type is inferred from the audio directory of another line", async () => {
    const rows = await recordingScript(
      await openTestDialogue({
        plugins: [built],
        files: { [`Sound/Voice/Mod.esp/Gruff/${getFileName("A")}.wav`]: FUZ },
      }),
    );
    expect(rows).toMatchObject([
      { voiceType: "Gruff", hasAudio: true, file: `Sound/Voice/Mod.esp/Gruff/${getFileName("A")}.wav` },
      { voiceType: "Gruff", hasAudio: false, file: `Sound/Voice/Mod.esp/Gruff/${getFileName("L")}.fuz` },
    ]);
  });

  test("fileName is null if it depends on the editor ID of a quest in a missing master", async () => {
    const foreignQuestMod = buildPlugin(
      "Mod.esp",
      [buildTopic("T", { quest: "000F00:Absent.esm", subtype: "HELO" }, [buildSpokenLine("L")])],
      {
        masters: ["Absent.esm"],
      },
    );
    expect(await recordingScript(await openTestDialogue({ plugins: [foreignQuestMod] }))).toMatchObject([
      { fileName: null, text: "L" },
    ]);
  });
});

describe("recordingScript()", () => {
  const items = [
    buildTopic("Bye", { quest: "Q", subtype: "GBYE" }, [
      buildSpokenLine("Farewell", { conditions: ["GetIsID(Edda)"] }),
    ]),
    buildReply("Deeper", [buildSpokenLine("Last")]),
    buildReply("No", [buildSpokenLine("Pity")]),
    buildReply("Yes", [buildSpokenLine("Good", { links: ["Deeper"] })]),
    ...buildConversation(
      [
        buildLine("Ask", {
          conditions: BRAM,
          links: ["Yes", "No"],
          responses: ["Listen.", { text: "Help me?", number: 5, emotion: "sad", strength: 80, notes: "Pleading" }],
        }),
      ],
      {
        aliases: [
          { name: "Man", uniqueActor: "Bram" },
          { name: "Woman", uniqueActor: "Edda" },
        ],
      },
    ),
    buildTopic("Answer", { quest: "Q", subtype: "SCEN" }, [buildSpokenLine("Here")]),
    buildTopic("Call", { quest: "Q", subtype: "SCEN" }, [buildSpokenLine("Edda!")]),
    buildScene("S", {
      quest: "Q",
      actions: [
        { alias: 0, topic: "Call" },
        { alias: 1, topic: "Answer" },
      ],
    }),
    buildQuest("Private", { excludeFromExport: true }),
    buildTopic("Hush", { quest: "Private", subtype: "HELO" }, [buildSpokenLine("Secret", { conditions: BRAM })]),
  ];
  const getTexts = async (options: ScriptOptions) => (await getScriptRows(items, options)).map(({ text }) => text);

  test("orders rows by conversation and scene, with the preceding response as the cue", async () => {
    const rows = await getScriptRows(items);
    expect(rows.map(({ cue, text, voiceType }) => [cue, text, voiceType])).toEqual([
      ["", "Listen.", "Gruff"],
      ["Listen.", "Help me?", "Gruff"],
      ["Help me?", "Good", "Gruff"],
      ["Good", "Last", "Gruff"],
      ["Help me?", "Pity", "Gruff"],
      ["", "Edda!", "Gruff"],
      ["Edda!", "Here", "Soft"],
      ["", "Farewell", "Soft"],
    ]);
    const fileName = `Q_T_${formatVoiceFileId(buildMod(items), "Ask")}_5`;
    expect(rows[1]).toMatchObject({
      response: 5,
      fileName,
      speaker: "Bram Oakheart",
      quest: "Q",
      topic: "T",
      prompt: "Hello?",
      emotion: "Sad 80",
      notes: "Pleading",
    });
  });

  test("filters by voice type and quest, and rejects an unknown name", async () => {
    expect(await getTexts({ voiceTypes: ["soft"] })).toEqual(["Here", "Farewell"]);
    expect(await getTexts({ quests: ["Private"] })).toEqual(["Secret"]);
    await expect(getTexts({ voiceTypes: ["Gruf"] })).rejects.toThrow(/Gruff/);
    await expect(getTexts({ quests: ["Privat"] })).rejects.toThrow(/Private/);
    await expect(getTexts({ missingOnly: true })).rejects.toThrow(/without their directory/);
  });
});

test("the since option keeps only the rows that must be recorded again", async () => {
  const buildVersion = (isNew: boolean) => [
    ...buildConversation([
      buildSpokenLine("Same", { conditions: BRAM }),
      buildSpokenLine("Spaced", {
        conditions: BRAM,
        responses: [{ text: isNew ? "It’s  so. " : "It's so.", notes: isNew ? "Slowly" : "" }],
      }),
      buildSpokenLine("Reworded", { conditions: BRAM, text: isNew ? "Now." : "Then." }),
      buildSpokenLine("Recast", { conditions: isNew ? ["GetIsID(Bram) OR", "GetIsID(Edda)"] : BRAM }),
      buildSpokenLine("Longer", { conditions: BRAM, responses: isNew ? ["One.", "Two."] : ["One."] }),
      ...(isNew ? [buildSpokenLine("Added", { conditions: BRAM })] : []),
    ]),
  ];
  const { data } = buildMod(buildVersion(false), { masters: [game, "Dropped.esm"] });
  const rows = await getScriptRows(buildVersion(true), { since: { name: "Mod (old).esp", data } });
  expect(rows.map(({ text, voiceType, change }) => [text, voiceType, change])).toEqual([
    ["Now.", "Gruff", "reworded"],
    ["Recast", "Soft", "new voice type"],
    ["Two.", "Gruff", "new"],
    ["Added", "Gruff", "new"],
  ]);
  await expect(getScriptRows(buildVersion(true), { since: data.subarray(0, -20) })).rejects.toThrow(/truncated/);
});

test("the CSV is UTF-8 with a byte order mark, and no cell starts a formula", async () => {
  const texts = ['Он сказал: "да", and\nleft', "=1+1", "-Well.", "@here", "+1", "a;=1+1"];
  const rows = await getScriptRows(buildConversation([buildLine("L", { conditions: BRAM, responses: texts })]));
  const csv = await formatCsv(rows);
  expect(csv).toMatch(/^\uFEFFVoice type,Speaker,.*\r\n/);
  expect(csv).toContain('"a;=1+1"');
  const expected = [texts[0], "'=1+1", "'-Well.", "'@here", "'+1", texts[5]];
  for (const separator of [",", ";"] as const) {
    const records = parse<{ Text: string }>(await formatCsv(rows, { separator }), {
      bom: true,
      columns: true,
      delimiter: separator,
    });
    expect(records.map(({ Text }) => Text)).toEqual(expected);
  }
});
