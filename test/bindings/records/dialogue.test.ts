import { describe, expect, it } from "vitest";
import {
  encodeAscii,
  encodeCondition,
  encodeFloat32,
  buildLine,
  encodeLink,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildScene,
  encodeStringSubrecord,
  encodeSubrecord,
  buildTopic,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeWString,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { decodeRecord, toPlainJson, openStandalonePlugin } from "./open.js";

const openTestPlugin = (...items) => openStandalonePlugin(buildPlugin("Mod.esp", items));
const getFirstRecord = (opened, type) => opened.records(type).next().value;
const getFunctionIndices = (conditions) => conditions.map((item) => item.functionIndex);
const buildCondition = (index) => encodeCondition({ function: index });

describe("topics", () => {
  it("take subtype and category from the SNAM code, not from the outdated number in DATA", async () => {
    const hello = await decodeRecord("DIAL", [
      encodeSubrecord("DATA", encodeUint8(0, 6), encodeUint16(73)),
      encodeSubrecord("SNAM", encodeAscii("HELO")),
    ]);
    expect([hello.subtype, hello.category, hello.subtypeCode, hello.undecoded]).toEqual([
      "Hello",
      "miscellaneous",
      "HELO",
      [],
    ]);
  });

  it("use the number in DATA when SNAM is absent", async () => {
    const hello = await decodeRecord("DIAL", [encodeSubrecord("DATA", encodeUint8(0, 7), encodeUint16(79))]);
    expect([hello.subtype, hello.category, hello.subtypeCode]).toEqual(["Hello", "miscellaneous", undefined]);
  });
});

describe("lines", () => {
  it("distinguish an absent PNAM, 0, 0xFFFFFFFF and a link", async () => {
    const lines = [
      buildLine("A"),
      buildLine("B", { previous: 0 }),
      buildLine("C", { previous: 0xffffffff }),
      buildLine("D", { previous: "A" }),
    ];
    const opened = await openTestPlugin(buildQuest("Q"), buildTopic("T", { quest: "Q" }, lines));
    const [absent, zero, allOnes, after] = [...opened.records("INFO")].map((info) => info.previous);
    expect([absent, zero, allOnes, String(after)]).toEqual([undefined, null, "last", "A"]);
  });

  it.each([false, true])("decode to the same values in the old and the current layout (old: %s)", async (old) => {
    const options = {
      text: "Hello.",
      sayOnce: true,
      resetHours: 12,
      prompt: "Hi",
      conditions: ["GetIsID(Bram)"],
      oldData: old,
      oldScripts: old,
    };
    const info = getFirstRecord(
      await openTestPlugin(
        buildNpc("Bram"),
        buildQuest("Q"),
        buildTopic("T", { quest: "Q" }, [buildLine("L", options)]),
      ),
      "INFO",
    );
    expect([info.infoFlags, info.responses[0].text, info.prompt, info.conditions.length, info.undecoded]).toEqual([
      ["sayOnce"],
      "Hello.",
      "Hi",
      1,
      [],
    ]);
    expect(info.resetHours).toBeCloseTo(12, 2);
    expect(info.parent.quest.target.editorId).toBe("Q");
  });
});

describe("quests", () => {
  it("assign each condition to the most recently opened group", async () => {
    const record = await decodeRecord("QUST", [
      buildCondition(5),
      encodeSubrecord("NEXT"),
      buildCondition(12),
      encodeSubrecord("INDX", encodeUint16(10, 0)),
      encodeSubrecord("QSDT", encodeUint8(0)),
      buildCondition(18),
      encodeSubrecord("QSDT", encodeUint8(1)),
      buildCondition(24),
      encodeSubrecord("QOBJ", encodeUint16(1)),
      encodeSubrecord("FNAM", encodeUint32(1)),
      encodeStringSubrecord("NNAM", "Go"),
      encodeSubrecord("QSTA", encodeUint32(7, 0)),
      buildCondition(25),
      encodeSubrecord("ANAM", encodeUint32(8)),
      encodeSubrecord("ALLS", encodeUint32(7)),
      encodeSubrecord("FNAM", encodeUint16(2)),
      buildCondition(26),
      encodeSubrecord("ALED"),
      encodeStringSubrecord("NNAM", "Old"),
      encodeSubrecord("QSTA", encodeLink(0x900), encodeUint32(0)),
      buildCondition(35),
    ]);
    const [{ targets, objectiveFlags, text }] = record.objectives;
    const lists = [
      record.dialogueConditions,
      record.eventConditions,
      ...record.stages[0].logEntries.map((entry) => entry.conditions),
      targets[0].conditions,
      record.aliases[0].conditions,
      record.oldTargets[0].conditions,
    ];
    expect(lists.map(getFunctionIndices)).toEqual([[5], [12], [18], [24], [25], [26], [35]]);
    expect([objectiveFlags, text, targets[0].alias]).toEqual([["orWithPrevious"], "Go", 7]);
    expect(record.aliases[0]).toMatchObject({ kind: "location", id: 7, aliasFlags: ["optional"] });
    expect([record.oldDescription, record.oldTargets[0].reference.key, record.undecoded]).toEqual([
      "Old",
      "000900:Mod.esp",
      [],
    ]);
  });

  it("decode one alias when its subrecords are out of order", async () => {
    const record = await decodeRecord("QUST", [
      encodeSubrecord("ALST", encodeUint32(0)),
      encodeSubrecord("ALFC", encodeLink(0x900)),
      buildCondition(5),
      encodeStringSubrecord("FULL", "Stray"),
      encodeSubrecord("FNAM", encodeUint32(2)),
      encodeStringSubrecord("ALID", "Keeper"),
      encodeSubrecord("ALED"),
    ]);
    expect(record.aliases).toHaveLength(1);
    expect(record.aliases[0]).toMatchObject({
      name: "Keeper",
      aliasFlags: ["optional"],
      conditions: [{ functionIndex: 5 }],
    });
    expect([record.name, record.undecoded]).toEqual(["Stray", []]);
  });
});

describe("scenes", () => {
  it.each([false, true])(
    "distinguish the signatures that phases, actions and the scene share (old layout: %s)",
    async (oldForm) => {
      const record = getFirstRecord(
        await openTestPlugin(
          buildQuest("Q"),
          buildTopic("T", { quest: "Q", subtype: "SCEN" }, []),
          buildScene("S", {
            quest: "Q",
            oldForm,
            phases: [
              { name: "One", startConditions: [{ function: 5 }], completionConditions: [{ function: 12 }] },
              {},
              {},
            ],
            actions: [
              { alias: 3, topic: "T" },
              { alias: 3, packages: [0x900, 0x901] },
              { alias: 4, seconds: 2.5 },
            ],
            conditions: [{ function: 18 }],
          }),
        ),
        "SCEN",
      );
      expect(
        [record.phases[0].startConditions, record.phases[0].completionConditions, record.conditions].map(
          getFunctionIndices,
        ),
      ).toEqual([[5], [12], [18]]);
      expect(record.actors.map(({ alias }) => alias)).toEqual([3, 4]);
      expect(
        record.actions.map((action) => [
          action.kind,
          action.startPhase,
          action.topic?.toString(),
          action.packages.length,
          action.seconds,
        ]),
      ).toEqual([
        ["dialogue", 0, "T", 0, undefined],
        ["package", 1, undefined, 2, undefined],
        ["timer", 2, undefined, 0, 2.5],
      ]);
      expect([record.phases.length, String(record.quest), record.undecoded]).toEqual([3, "Q", []]);
    },
  );
});

describe("scripts", () => {
  const formats = [
    [5, 2],
    [5, 1],
    [4, 1],
    [3, 1],
    [2, 2],
  ];

  it.each(formats)("decode in version %i with object format %i", async (version, objectFormat) => {
    const properties = {
      Who: { object: "Bram" },
      Slot: { object: "Q", alias: 2 },
      Word: "é",
      Count: -3,
      Part: { float: 0.5 },
      On: true,
      Many: [1, 2],
    };
    const options = {
      scripts: [{ name: "Main", properties }],
      stages: [10],
      fragmentScript: "QF",
      aliases: [{ name: "A", scripts: [{ name: "OnAlias" }] }],
      vmadFormat: { version, objectFormat },
    };
    const { scripts, undecoded } = getFirstRecord(
      await openTestPlugin(buildNpc("Bram"), buildQuest("Q", options)),
      "QUST",
    );
    expect(toPlainJson(scripts.attached[0].properties.map(({ value }) => value))).toEqual([
      { form: "000800:Mod.esp", alias: -1 },
      { form: "000801:Mod.esp", alias: 2 },
      "é",
      -3,
      0.5,
      true,
      [1, 2],
    ]);
    expect(scripts.fragments.stages).toEqual([
      { stage: 10, logEntry: 0, scriptName: "QF", functionName: "Fragment_10" },
    ]);
    expect([scripts.fragments.aliases[0].attached[0].name, undecoded]).toEqual(["OnAlias", []]);
  });

  it("list only the fragments whose flags are set", async () => {
    const tail = [
      encodeUint8(2, 0b110),
      encodeWString("PF"),
      ["End", "Change"].map((name) => [encodeUint8(1), encodeWString("PF"), encodeWString(name)]),
    ];
    const { fragments } = (await decodeRecord("PACK", [encodeSubrecord("VMAD", encodeUint16(5, 2, 0), tail)])).scripts;
    expect([fragments.begin, fragments.end.functionName, fragments.change.functionName]).toEqual([
      undefined,
      "End",
      "Change",
    ]);
  });

  it("are left undecoded after a property of unknown type", async () => {
    const script = [
      encodeWString("Main"),
      encodeUint8(0),
      encodeUint16(2),
      encodeWString("Odd"),
      encodeUint8(7, 1),
      encodeWString("Next"),
      encodeUint8(4, 1),
      encodeFloat32(1),
      encodeZeros(64),
    ];
    const record = await decodeRecord("MISC", [
      encodeSubrecord("VMAD", encodeUint16(5, 2, 1), script),
      encodeStringSubrecord("FULL", "Cup"),
    ]);
    expect([record.scripts, record.undecoded, record.name]).toEqual([undefined, ["VMAD"], "Cup"]);
  });
});
