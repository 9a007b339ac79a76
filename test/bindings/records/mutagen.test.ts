// Compares the decoded Mantella.esp with the YAML that Mutagen wrote from it. Mutagen omits default values.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { Link } from "tes5";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { openStandalonePlugin } from "./open.js";

const MOD = "art-from-the-machine__Mantella-Spell";

async function readRecordPairs(...types: string[]) {
  const directory = createTemporaryDirectory();
  execFileSync("tar", ["-xz"], {
    cwd: directory,
    input: readFileSync(getCorpusPath(MOD, "ground-truth", "spriggit.tar.gz")),
  });
  const expected = new Map(
    readdirSync(directory, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".yaml"))
      .map((path) => parse(readFileSync(join(directory, path), "utf8"), { schema: "failsafe" }))
      .map((record) => [record.FormKey, record]),
  );
  const plugin = await openStandalonePlugin({
    name: "Mantella.esp",
    data: readFileSync(getCorpusPath(MOD, "Mantella.esp")),
  });
  return types.flatMap((type) => [...plugin.records(type)]).map((actual) => [actual, expected.get(actual.key)]);
}

/** The schema's names by Mutagen's names. All other names differ only in the case of the first letter. */
const NAME_BY_MUTAGEN_NAME = {
  Misc: "miscellaneous",
  "0x10": "startsEnabled",
  "0x1000": "repeatsConditions",
  MatchingRefInLoadedArea: "inLoadedArea",
  MatchingRefClosest: "closest",
  ClearNamesWhenRemoved: "clearNameWhenRemoved",
  StandOnFurniture: "standonFurniture",
  EqualTo: "==",
  NotEqualTo: "!=",
  GreaterThan: ">",
  GreaterThanOrEqualTo: ">=",
  LessThan: "<",
  LessThanOrEqualTo: "<=",
};
const uncapitalize = (name) => name[0].toLowerCase() + name.slice(1);
const convertName = (name) => NAME_BY_MUTAGEN_NAME[name] ?? uncapitalize(name);
const convertFlags = (names = []) => names.map(convertName);
const getLinkKey = (link) => link?.key ?? "Null";
const parseFloat32 = (text = "0") => Math.fround(Number(text));

function expectScripts(actual = [], expected = []) {
  const toObject = (items) => Object.fromEntries(items);
  const getActualValue = ({ type, value }) => (type === "object" ? [getLinkKey(value.form), value.alias] : value);
  const getExpectedValue = (property) =>
    property.MutagenObjectType === "ScriptObjectProperty"
      ? [property.Object ?? "Null", Number(property.Alias ?? -1)]
      : property.Data;
  expect(
    toObject(
      actual.map(({ name, properties }) => [
        name,
        toObject(properties.map((property) => [property.name, getActualValue(property)])),
      ]),
    ),
  ).toEqual(
    toObject(
      expected.map(({ Name, Properties = [] }) => [
        Name,
        toObject(Properties.map((property) => [property.Name, getExpectedValue(property)])),
      ]),
    ),
  );
}

/** Returns the forms in which Mutagen may print `parameter`. It prints some as the stored number, and omits zeros. */
function getMutagenRepresentations(parameter) {
  if (parameter instanceof Link) return [parameter.key, String(parameter.fileFormId)];
  const value = String(parameter?.alias ?? parameter);
  return ["0", "null", "Male", "Activator"].includes(value) ? [value, undefined] : [value];
}

function expectConditions(actual, expected = []) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach(
    ({ Data, Flags = [], CompareOperator = "EqualTo", ComparisonValue, MutagenObjectType: kind }, index) => {
      const condition = actual[index];
      const { MutagenObjectType, RunOnType = "Subject", Reference, UseAliases, ...parameters } = Data;
      expect(`${condition.function}ConditionData`).toBe(MutagenObjectType);
      expect([condition.operator, condition.or, condition.runOn, condition.reference?.key]).toEqual([
        convertName(CompareOperator),
        Flags.includes("OR"),
        convertName(RunOnType),
        Reference,
      ]);
      if (kind === "ConditionGlobal") expect(condition.value.key).toBe(ComparisonValue);
      else expect(condition.value).toBe(parseFloat32(ComparisonValue));

      const values = Object.values(parameters);
      const actualParameters = [condition.parameter1, condition.parameter2].filter(
        (parameter) => parameter !== undefined,
      );
      expect(values.length).toBeLessThanOrEqual(actualParameters.length);
      actualParameters.forEach((parameter, parameterIndex) =>
        expect(getMutagenRepresentations(parameter), String(condition)).toContain(values[parameterIndex]),
      );
      if (actualParameters.some((parameter) => parameter?.alias !== undefined)) expect(UseAliases).toBe("True");
    },
  );
  return actual.length;
}

describeCorpus("Mantella.esp as decoded by Mutagen", () => {
  it("has the same topics and branches", async () => {
    const topics = await readRecordPairs("DIAL");
    expect(topics).toHaveLength(5);
    for (const [actual, expected] of topics) {
      expect([
        actual.editorId,
        actual.prompt,
        actual.priority,
        actual.branch?.key,
        actual.quest.key,
        actual.subtypeCode,
      ]).toEqual([
        expected.EditorID,
        expected.Name?.Value,
        parseFloat32(expected.Priority ?? "50"),
        expected.Branch,
        expected.Quest,
        expected.SubtypeName,
      ]);
      expect([uncapitalize(actual.subtype), actual.category]).toEqual([
        convertName(expected.Subtype ?? "Custom"),
        convertName(expected.Category ?? "Player"),
      ]);
    }
    const branches = await readRecordPairs("DLBR");
    expect(branches).toHaveLength(2);
    for (const [actual, expected] of branches)
      expect([
        actual.editorId,
        actual.quest.key,
        actual.category,
        actual.branchFlags,
        actual.startingTopic.key,
      ]).toEqual([
        expected.EditorID,
        expected.Quest,
        convertName(expected.Category),
        convertFlags(expected.Flags),
        expected.StartingTopic,
      ]);
  });

  it("has the same lines", async () => {
    const lines = await readRecordPairs("INFO");
    expect(lines).toHaveLength(41);
    for (const [actual, expected] of lines) {
      expect([
        actual.editorId,
        actual.infoFlags,
        actual.favorLevel,
        actual.prompt,
        actual.sharedInfo?.key,
        actual.formerTopic?.key,
      ]).toEqual([
        expected.EditorID,
        convertFlags(expected.Flags?.Flags),
        convertName(expected.FavorLevel),
        expected.Prompt?.Value,
        expected.ResponseData,
        expected.Topic,
      ]);
      expect(actual.previous === undefined ? undefined : getLinkKey(actual.previous)).toBe(expected.PreviousDialog);
      expect(
        actual.responses.map((r) => [
          r.text,
          r.emotion,
          r.emotionStrength,
          r.number,
          r.responseFlags,
          r.speakerIdle?.key,
          r.actorNotes,
          r.editNotes,
        ]),
      ).toEqual(
        (expected.Responses ?? []).map((r) => [
          r.Text.Value,
          convertName(r.Emotion ?? "Neutral"),
          parseFloat32(r.EmotionValue),
          parseFloat32(r.ResponseNumber),
          convertFlags(r.Flags),
          r.SpeakerIdleAnimation,
          r.ScriptNotes,
          r.Edits,
        ]),
      );

      const { Scripts, ScriptFragments } = expected.VirtualMachineAdapter ?? {};
      const convertFragment = (part) => part && { scriptName: part.ScriptName, functionName: part.FragmentName };
      expectScripts(actual.scripts?.attached, Scripts);
      expect(actual.scripts?.fragments).toEqual(
        ScriptFragments && {
          fileName: ScriptFragments.FileName,
          begin: convertFragment(ScriptFragments.OnBegin),
          end: convertFragment(ScriptFragments.OnEnd),
        },
      );
    }
  });

  it("has the same quests", async () => {
    const quests = await readRecordPairs("QUST");
    expect(quests).toHaveLength(34);
    for (const [actual, expected] of quests) {
      expect([
        actual.editorId,
        actual.name,
        actual.questFlags,
        actual.priority,
        actual.questType,
        actual.editorFolder,
        actual.nextAliasId,
      ]).toEqual([
        expected.EditorID,
        expected.Name?.Value,
        convertFlags(expected.Flags),
        parseFloat32(expected.Priority),
        convertName(expected.Type ?? "None"),
        expected.Filter,
        parseFloat32(expected.NextAliasID),
      ]);
      expect(
        actual.aliases.map((a) => [
          a.id,
          a.name,
          a.aliasFlags,
          a.specificReference?.key,
          a.packages.map(getLinkKey),
          getLinkKey(a.voiceTypes),
        ]),
      ).toEqual(
        (expected.Aliases ?? []).map((a) => [
          parseFloat32(a.ID),
          a.Name,
          convertFlags(a.Flags),
          a.ForcedReference,
          a.PackageData ?? [],
          a.VoiceTypes,
        ]),
      );

      const { Scripts, Aliases = [] } = expected.VirtualMachineAdapter ?? {};
      const scriptedAliases = actual.scripts?.fragments?.aliases ?? [];
      expectScripts(actual.scripts?.attached, Scripts);
      expect(scriptedAliases.map(({ owner }) => [owner.form.key, owner.alias])).toEqual(
        Aliases.map(({ Property }) => [Property.Object, parseFloat32(Property.Alias)]),
      );
      scriptedAliases.forEach(({ attached }, index) => expectScripts(attached, Aliases[index].Scripts));
    }
  });

  it("has the same conditions", async () => {
    let comparedCount = 0;
    for (const [actual, expected] of await readRecordPairs("INFO", "PACK", "MGEF"))
      comparedCount += expectConditions(actual.conditions, expected.Conditions);
    for (const [actual, expected] of await readRecordPairs("SPEL"))
      actual.effects.forEach(
        (effect, index) => (comparedCount += expectConditions(effect.conditions, expected.Effects[index].Conditions)),
      );
    for (const [actual, expected] of await readRecordPairs("QUST")) {
      comparedCount += expectConditions(actual.dialogueConditions, expected.DialogConditions);
      comparedCount += expectConditions(actual.eventConditions, expected.EventConditions);
      actual.aliases.forEach(
        (alias, index) => (comparedCount += expectConditions(alias.conditions, expected.Aliases[index].Conditions)),
      );
    }
    expect(comparedCount).toBe(378);
  });
});
