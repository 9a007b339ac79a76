import { describe, expect, it } from "vitest";
import { CONDITION_FUNCTIONS, TOPIC_SUBTYPES } from "tes5";
import { PARAMETER_TYPES } from "../../schema/conditions/condition-parameters.js";
import { ACTOR_VALUES, MISC_STATS } from "../../schema/conditions/engine-names.js";
import { getCorpusPath, describeCorpus, readTsv } from "../support/corpus.js";

describe("engine enumerations", () => {
  it("have 402 condition functions, with the commonly confused ones at the correct indices", () => {
    expect(CONDITION_FUNCTIONS.size).toBe(402);
    expect([67, 71, 143, 543].map((index) => CONDITION_FUNCTIONS.get(index).name)).toEqual([
      "GetInCell",
      "GetInFaction",
      "GetCurrentAIProcedure",
      "GetQuestCompleted",
    ]);
  });

  it("have actor values, topic subtypes and statistics at the correct indices", () => {
    expect([17, 24, 68, 96, 114, 135, 163].map((index) => ACTOR_VALUES[index])).toEqual([
      "Speechcraft",
      "Health",
      "Variable01",
      "OneHandedMod",
      "OneHandedSkillAdvance",
      "OneHandedPowerMod",
      "ReflectDamage",
    ]);
    expect([0, 14, 15, 26, 79, 102].map((index) => TOPIC_SUBTYPES[index].code)).toEqual([
      "CUST",
      "SCEN",
      "SHOW",
      "ATCK",
      "HELO",
      "LWBS",
    ]);
    expect(MISC_STATS[0x3c626a90]).toBe("Days Passed");
  });
});

describeCorpus("condition functions", () => {
  it("have FormID parameters where the reference table has them", () => {
    const rows = readTsv(getCorpusPath("..", "format", "condition-functions.tsv")).filter(
      (row) => !row.index.startsWith("#"),
    );
    const RULES = { form: "yes", reference: "unless_flag", vatsValue: "by_param1" };
    const getFormIdRule = (type) =>
      type === "eventForm" ? "by_param1" : (RULES[PARAMETER_TYPES[type]?.valueType] ?? "no");
    const actual = rows.map((row) => {
      const { name, parameters } = CONDITION_FUNCTIONS.get(Number(row.index));
      return [name, getFormIdRule(parameters[0]), getFormIdRule(parameters[1])];
    });
    expect(actual).toEqual(rows.map((row) => [row.name, row.param1_formid, row.param2_formid]));
  });
});
