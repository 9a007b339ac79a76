// A condition, printed in either style, is a fact that makes that condition pass.

import { globSync } from "node:fs";
import { Evaluator, openLoadOrder } from "tes5";
import { describe, expect, test } from "vitest";
import { CONDITION_FUNCTIONS } from "../../../schema/conditions/condition-functions.js";
import { PARAMETER_TYPES } from "../../../schema/conditions/condition-parameters.js";
import { buildLine, buildPlugin, buildQuest, buildRace, buildTopic } from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";
import { describeCorpus, getCorpusPath } from "../../support/corpus.js";
import { openLists } from "./fixtures.js";

const MISSING_MASTER = "Gone (v1.2), Really.esm";

/** Returns a message for each printed condition of `line` that is rejected, or that does not make itself pass. */
function findRoundTripFailures(evaluator, line, list) {
  const { state, speakers } = evaluator;
  const explainConditions = (source) =>
    source.explain(list, speakers.any).groups.flatMap(({ conditions }) => conditions);
  return explainConditions(evaluator).flatMap(({ text, index, verdict }) =>
    [text, String(line.conditions[index])].flatMap((printed) => {
      try {
        const stated = state.withInRecord(line, printed);
        expect(state.with(...stated.facts).facts).toEqual(stated.facts);
        // A comparison with a global also needs the value of the global.
        if (verdict !== "maybe" || typeof line.conditions[index].value !== "number") return [];
        const after = explainConditions(evaluator.withState(stated))[index].verdict;
        return after === "yes" ? [] : `${printed} is ${after}`;
      } catch (error) {
        return error.message;
      }
    }),
  );
}

async function findSyntheticFailures(conditions) {
  const evaluator = await openLists(conditions, { masters: [MISSING_MASTER] });
  return conditions.flatMap((_, list) =>
    findRoundTripFailures(evaluator, evaluator.order.require(`Line${list}`), list),
  );
}

const PARAMETERS = {
  form: `000900:${MISSING_MASTER}`,
  reference: `000902:${MISSING_MASTER}`,
  text: { text: "::Name_var" },
  float: { float: 1.5 },
  alias: 2,
  eventSelector: 0x31520003,
};

const buildCalls = (parametersByType, options) =>
  Array.from(CONDITION_FUNCTIONS.values(), ({ index, parameters }) => ({
    function: index,
    parameters: parameters.map(
      (type) => ({ ...PARAMETERS, ...parametersByType })[PARAMETER_TYPES[type].valueType] ?? 1,
    ),
    ...options,
  }));

describe("every function", () => {
  test.each([
    {},
    { swap: true },
    { runOn: "Target" },
    { runOn: "Target", swap: true },
    { runOn: "Reference", reference: "Player" },
    { runOn: "Reference", reference: "GuardRef" },
    { runOn: "Reference", reference: `000901:${MISSING_MASTER}` },
    { runOn: "CombatTarget", swap: true },
    { runOn: "LinkedReference" },
    { runOn: "Alias", selector: 2 },
    { runOn: "Package", selector: 3 },
    { runOn: "Event", selector: 0x3152 },
    { operator: "!=", or: true },
    { operator: "<", global: "Price" },
  ])("with %j", async (options) => {
    expect(await findSyntheticFailures(buildCalls({}, options))).toEqual([]);
  });

  test.each([
    ["null references and empty text", { reference: 0, text: { text: "" } }, {}],
    ["null references, run on the target", { reference: 0 }, { runOn: "Target" }],
    ["aliases as references", { reference: 2 }, { aliasParameters: true }],
    ["package inputs as references", { reference: 2 }, { packageParameters: true }],
    ["values without a name", { enum: -123456 }, {}],
  ])("with %s", async (_, parameters, options) => {
    expect(await findSyntheticFailures(buildCalls(parameters, options))).toEqual([]);
  });
});

test.each(["GetItemCount(Main) > 0", "GetDistance(Main) > 0", "GetDistance(4095) > 0"])(
  "the fact suggested for %s, whose parameter is invalid, is accepted",
  async (condition) => {
    const evaluator = await openLists([condition]);
    const { state, speakers } = evaluator;
    expect(evaluator.verdict(0, speakers.any)).toBe("maybe");
    expect(evaluator.withState(state.with(...evaluator.factsToPass(0, speakers.any))).verdict(0, speakers.any)).toBe(
      "yes",
    );
  },
);

test("an alias is printed and evaluated under a partial override of its topic", async () => {
  const master = buildPlugin(
    "Base.esm",
    [buildQuest("Q", { aliases: [{ name: "Who" }] }), buildTopic("T", { quest: "Q" }, [])],
    { master: true },
  );
  const line = buildLine("L", { conditions: ["GetIsAliasRef(0)"] });
  const order = await openListed([
    master,
    buildPlugin("Mod.esp", [buildTopic("T", { recordFlags: 0x4000 }, [line])], { masters: [master] }),
  ]);
  const evaluator = new Evaluator(order);
  const record = order.require("L");
  expect(String(record.conditions[0])).toBe("Subject.GetIsAliasRef(alias Who) == 1");
  expect(evaluator.explain(evaluator.addList(record), evaluator.speakers.any).dependsOn).toEqual([
    "GetIsAliasRef(Q/Who)=1",
  ]);
});

describe("without Skyrim.esm", () => {
  async function openLine(conditions, records = []) {
    const topic = buildTopic("T", {}, [buildLine("L", { conditions })]);
    const evaluator = new Evaluator(
      await openListed([buildPlugin("Mod.esp", [...records, topic], { masters: ["Skyrim.esm"] })]),
    );
    const line = evaluator.order.require("L");
    return { evaluator, line, list: evaluator.addList(line) };
  }

  test("its common forms have their editor IDs in conditions, facts and speakers", async () => {
    const { evaluator, line, list } = await openLine([
      "GetIsVoiceType(013AE6:Skyrim.esm)",
      "GetInFaction(05C84E:Skyrim.esm)",
    ]);
    const speaker = evaluator.speakers.find("malenord");
    const { dependsOn } = evaluator.explain(list, speaker);
    expect(String(line.conditions[0])).toBe("Subject.GetIsVoiceType(MaleNord) == 1");
    expect(speaker.toJSON()).toEqual({ kind: "voice", key: "013AE6:Skyrim.esm", label: "MaleNord" });
    expect(dependsOn).toEqual(["GetInFaction(CurrentFollowerFaction)=1"]);
    expect(evaluator.withState(evaluator.state.with(...dependsOn)).verdict(list, speaker)).toBe("yes");
    expect(() => evaluator.state.with("GetIsRace(MaleNord)")).toThrow(/No RACE has the editor ID/);
  });

  test("a loaded record with the same editor ID takes the name", async () => {
    const { evaluator, list } = await openLine(["GetPCIsRace(013746:Skyrim.esm)"], [buildRace("NordRace")]);
    expect(evaluator.factsToPass(list, evaluator.speakers.any)).toEqual(["Player.GetIsRace(013746:Skyrim.esm)=1"]);
  });
});

describeCorpus("real mods", () => {
  test("every condition of every line", async () => {
    const failures = [];
    let conditionCount = 0;
    for (const path of globSync("**/*.es[lmp]", {
      cwd: getCorpusPath(""),
      exclude: ["**/[Ss]ound/**", "Ortham__testing-plugins"],
    })) {
      const order = await openLoadOrder(getCorpusPath(path));
      const evaluator = new Evaluator(order);
      for (const line of order.records("INFO")) {
        conditionCount += line.conditions.length;
        failures.push(...findRoundTripFailures(evaluator, line, evaluator.addList(line, { target: "player" })));
      }
    }
    expect(failures).toEqual([]);
    expect(conditionCount).toBeGreaterThan(0);
  });
});
