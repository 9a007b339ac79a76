import * as fc from "fast-check";
import { openDialogue, openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import { buildLine, buildPlugin, buildQuest, buildTopic } from "../../../scripts/builder/index.js";

const master = buildPlugin(
  "Base.esm",
  [
    buildQuest("Q"),
    buildTopic(
      "T",
      { quest: "Q" },
      [..."ABCD"].map((id) => buildLine(id)),
    ),
    buildTopic("Other", { quest: "Q" }, [buildLine("E")]),
  ],
  { master: true },
);
const buildPatch = (name, lines, masters = [], id = "T") =>
  buildPlugin(name, [buildTopic(id, { quest: "Q" }, lines)], { masters: [master, ...masters] });
const openPlugins = async (...plugins) => openDialogue(await openLoadOrder(plugins));
const mergeTopic = async (...patches) => (await openPlugins(master, ...patches)).topic("T");
const joinLabels = ({ lines }) => lines.map(({ label }) => label).join("");
const findLine = ({ lines }, name) => lines.find(({ label }) => label === name);

describe("a topic's lines across plugins", () => {
  it("are reordered by each plugin in turn", async () => {
    const first = buildPatch("1.esp", [buildLine("B")]);
    const second = buildPatch("2.esp", [buildLine("X", { previous: "A" }), buildLine("Y", { previous: "A" })], [first]);
    const third = buildPatch("3.esp", [buildLine("C", { previous: 0 })], [second]);
    expect(joinLabels(await mergeTopic())).toBe("ABCD");
    expect(joinLabels(await mergeTopic(first))).toBe("ACDB");
    expect(joinLabels(await mergeTopic(first, second))).toBe("AYXCDB");

    const result = await mergeTopic(first, second, third);
    expect(result.lines.map(({ label, plugin, addedBy, movedBy }) => [label, plugin, addedBy, movedBy])).toEqual([
      ["C", "3.esp", "Base.esm", "3.esp"],
      ["A", "Base.esm", "Base.esm", null],
      ["Y", "2.esp", "2.esp", null],
      ["X", "2.esp", "2.esp", null],
      ["D", "Base.esm", "Base.esm", null],
      ["B", "1.esp", "Base.esm", "1.esp"],
    ]);
  });

  it.each([
    ["absent", undefined, "ABCDX", false],
    ["0", 0, "XABCD", false],
    ["FFFFFFFF", 0xffffffff, "ABCDX", true],
    ["a line of the topic", "B", "ABXCD", false],
    ["a line that is not in the topic", "E", "XABCD", true],
    ["no line at all", 0x00000fff, "XABCD", false],
  ])("position a line whose PNAM is %s, and warn if xEdit differs", async (_, previous, expected, expectsWarning) => {
    const result = await mergeTopic(buildPatch("1.esp", [buildLine("X", { previous })]));
    expect(joinLabels(result)).toBe(expected);
    expect(findLine(result, "X").warnings.length > 0).toBe(expectsWarning);
  });

  it("start with a line if its PNAM points forward", async () => {
    const result = await mergeTopic(
      buildPatch("1.esp", [buildLine("X", { previous: "Y" }), buildLine("Y", { previous: "A" })]),
    );
    expect(joinLabels(result)).toBe("XAYBCD");
    expect(findLine(result, "X").warnings[0]).toContain("xEdit");
  });

  it.each([
    ["names its predecessor", [buildLine("B", { previous: "A" })]],
    ["follows a line that it inserts", [buildLine("X", { previous: "A" }), buildLine("B", { previous: "X" })]],
    ["repeats all lines without PNAM", [..."ABCD"].map((id) => buildLine(id))],
  ])("are not reported as moved by a plugin that %s", async (_, lines) => {
    const result = await mergeTopic(buildPatch("1.esp", lines));
    expect(result.lines.filter(({ movedBy }) => movedBy !== null)).toEqual([]);
    expect(findLine(result, "B").history.at(-1)).toMatchObject({ plugin: "1.esp", action: "overrode" });
  });

  it("exclude a line that is overridden under another topic", async () => {
    const dialogue = await openPlugins(master, buildPatch("1.esp", [buildLine("B")], [], "Other"));
    expect(joinLabels(dialogue.topic("T"))).toBe("ACD");
    expect(dialogue.topic("T").removed).toMatchObject([{ label: "B", plugin: "1.esp", topic: { label: "Other" } }]);
    expect(findLine(dialogue.topic("Other"), "B")).toMatchObject({
      movedBy: "1.esp",
      warnings: [expect.stringContaining("unverified")],
    });
  });

  it("keep a deleted line at its position", async () => {
    const { lines } = await mergeTopic(buildPatch("1.esp", [buildLine("B", { deleted: true })]));
    expect(lines.map(({ isDeleted }) => isDeleted)).toEqual([false, true, false, false]);
    expect(lines[1].history.at(-1).action).toBe("deleted");
  });

  it("keep their file's order where they follow the lines of a missing master", async () => {
    const result = (
      await openPlugins(buildPatch("1.esp", [buildLine("X", { previous: "A" }), buildLine("Y", { previous: "C" })]))
    ).topic("T");
    expect(joinLabels(result)).toBe("XY");
    expect(result.missingMaster).toBe("Base.esm");
  });

  it("keep the quest of a topic whose override omits QNAM", async () => {
    const withoutQuest = buildPlugin("1.esp", [buildTopic("T", {}, [buildLine("X")])], { masters: [master] });
    expect((await mergeTopic(withoutQuest)).quest.label).toBe("Q");
  });

  it("match an array-based reference implementation", async () => {
    const letter = fc.constantFrom(..."ABCD");
    const override = fc.record({ id: letter, previous: fc.oneof(letter, fc.constantFrom(undefined, 0)) });
    const patches = fc.array(fc.uniqueArray(override, { selector: ({ id }) => id }), { maxLength: 3 });
    const property = fc.property(patches, async (plugins) => {
      let expected = [..."ABCD"];
      for (const { id, previous } of plugins.flat()) {
        expected = expected.filter((other) => other !== id);
        expected.splice(previous === undefined ? expected.length : expected.indexOf(previous) + 1, 0, id);
      }
      const built = plugins.map((lines, index) =>
        buildPatch(
          `${index}.esp`,
          lines.map(({ id, previous }) => buildLine(id, { previous })),
        ),
      );
      expect(joinLabels(await mergeTopic(...built))).toBe(expected.join(""));
    });
    await fc.assert(property, { numRuns: 60 });
  });
});

it("lists the lines that lead to a topic in the same order after an override that changes nothing", async () => {
  const buildLinkingLine = (id) => buildLine(id, { links: ["Reply"] });
  const base = buildPlugin(
    "Base.esm",
    [
      buildQuest("Q"),
      buildTopic("T", { quest: "Q" }, [buildLinkingLine("A"), buildLinkingLine("B")]),
      buildTopic("Reply", { quest: "Q" }),
    ],
    { master: true },
  );
  const copy = buildPlugin("Copy.esp", [buildTopic("T", { quest: "Q" }, [buildLinkingLine("A")])], { masters: [base] });
  const dialogue = await openPlugins(base, copy);
  expect(dialogue.model.getIncomingEdges(dialogue.findTopic("Reply")).map(({ line }) => line.label)).toEqual([
    "A",
    "B",
  ]);
});

it("ignores an earlier duplicate of a topic in the same file", async () => {
  const twice = buildPlugin("Twice.esp", [
    buildQuest("Q"),
    buildTopic("T", { quest: "Q", formId: 0x900 }),
    buildTopic(0x900, {}),
  ]);
  expect((await openPlugins(twice)).findTopic("000900:Twice.esp").quest).toBeUndefined();
});
