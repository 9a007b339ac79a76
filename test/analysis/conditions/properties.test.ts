import * as fc from "fast-check";
import { VERDICTS } from "tes5";
import { describe, expect, test } from "vitest";
import { NPCS, openScenario, createScenarioArbitrary } from "./scenario.js";
import { computeReferenceVerdicts } from "./reference-evaluator.js";

const numRuns = Number(process.env.TES5_PROPERTY_RUNS ?? 15);

function testProperty(name, arbitrary, check) {
  const property = fc.property(arbitrary, async (scenario) => check(scenario, await openScenario(scenario)));
  test(name, () => fc.assert(property, { numRuns, endOnFailure: true }), 12_000 * numRuns);
}

/** The NPCs, and one of each kind of placeholder. */
const listSpeakers = ({ speakers }, { missingForms }) =>
  [...NPCS, "Voice0", "any", ...missingForms].map((name) => speakers.find(name)).concat(speakers.others);

const getListIds = ({ lines }) => lines.map((_, list) => list);

describe("on random conditions, actors and states", () => {
  testProperty(
    "the core matches the reference evaluator",
    createScenarioArbitrary(),
    (scenario, { createEvaluator, states }) => {
      const evaluator = createEvaluator();
      states.forEach((state, index) => {
        evaluator.state = state;
        for (const name of NPCS) {
          const verdicts = evaluator.verdicts(evaluator.speakers.find(name));
          const expected = computeReferenceVerdicts(scenario, scenario.states[index], name);
          const mismatchIndex = expected.findIndex((verdict, list) => verdict !== verdicts[list]);
          expect(
            scenario.lines[mismatchIndex],
            `${name} in state ${index}: ${verdicts[mismatchIndex]}, not ${expected[mismatchIndex]}`,
          ).toBeUndefined();
        }
      });
    },
  );

  testProperty(
    "bulk evaluation matches evaluation of each speaker",
    createScenarioArbitrary(true),
    (scenario, { order, createEvaluator, states }) => {
      const bulkEvaluator = createEvaluator();
      for (const state of states) {
        bulkEvaluator.state = state;
        const sets = getListIds(scenario).map((list) => bulkEvaluator.speakersOf(list));
        const speakers = listSpeakers(bulkEvaluator, scenario);
        const repeatedSets = getListIds(scenario).map((list) => bulkEvaluator.speakersOf(list));
        speakers.forEach((speaker, index) => {
          if (index % states.length !== states.indexOf(state)) return;
          // A new evaluator has no cached columns for other speakers or earlier states.
          const freshEvaluator = createEvaluator(state);
          const verdicts = Array.from(
            freshEvaluator.verdicts(listSpeakers(freshEvaluator, scenario)[index]),
            (code) => VERDICTS[code],
          );
          expect(repeatedSets.map((set) => set.getVerdict(speaker))).toEqual(verdicts);
          expect(getListIds(scenario).map((list) => bulkEvaluator.explain(list, speaker).verdict)).toEqual(verdicts);
        });

        const verdictsByActor = Array.from(order.records("NPC_"), (npc) =>
          bulkEvaluator.verdicts(bulkEvaluator.speakers.findByForm(npc)),
        );
        const countVerdicts = (verdict) =>
          getListIds(scenario).map(
            (list) => verdictsByActor.filter((codes) => VERDICTS[codes[list]] === verdict).length,
          );
        const counts = bulkEvaluator.countSpeakers();
        expect([[...counts.yes], [...counts.maybe]]).toEqual([countVerdicts("yes"), countVerdicts("maybe")]);
        expect(sets.map((set) => set.yes().filter(({ kind }) => kind === "actor").length)).toEqual(
          countVerdicts("yes"),
        );
      }
    },
  );

  testProperty(
    "a suggested fact changes a yes or no verdict only if that verdict depended on a default",
    createScenarioArbitrary(true),
    (scenario, { createEvaluator }) => {
      const evaluator = createEvaluator();
      const lists = getListIds(scenario);
      // An undefined operator passes until a fact says that its run-on is absent.
      const hasUndefinedOperator = (list) => scenario.lines[list].conditions.some(({ operator }) => operator === 6);
      for (const speaker of listSpeakers(evaluator, scenario).slice(6)) {
        evaluator.state = createEvaluator().state;
        for (const undecidedList of lists.slice(0, 6)) {
          const [fact] = evaluator.explain(undecidedList, speaker).dependsOn;
          if (!fact) continue;
          const before = lists.map((list) => evaluator.explain(list, speaker));
          evaluator.state = evaluator.state.with(fact);
          const after = evaluator.verdicts(speaker);
          const changed = before.filter(
            ({ verdict, defaults }, list) =>
              verdict !== "maybe" &&
              defaults.length === 0 &&
              VERDICTS[after[list]] !== verdict &&
              !hasUndefinedOperator(list),
          );
          expect(changed, `${speaker.label} after ${evaluator.state.facts}`).toEqual([]);
        }
      }
    },
  );

  testProperty(
    "the fact suggested for a condition makes it pass",
    createScenarioArbitrary(true),
    (scenario, { createEvaluator, states: [state] }) => {
      const evaluator = createEvaluator();
      const speaker = evaluator.speakers.find("Npc6");
      const explainConditions = (list) =>
        evaluator.explain(list, speaker).groups.flatMap(({ conditions }) => conditions);
      for (const list of getListIds(scenario)) {
        evaluator.state = state;
        for (const { fact, index, text } of explainConditions(list)) {
          if (!fact || scenario.lines[list].conditions[index].global) continue;
          evaluator.state = state.with(fact);
          expect(explainConditions(list)[index].verdict, `${text} after ${fact}`).toBe("yes");
        }
      }
    },
  );

  testProperty(
    "contradiction() and implies() agree with the verdicts of every speaker",
    createScenarioArbitrary(true),
    (scenario, { createEvaluator, states }) => {
      const evaluator = createEvaluator();
      const lists = getListIds(scenario);
      const impossible = lists.filter((list) => evaluator.contradiction(list));
      const implied = lists.flatMap((list) =>
        lists.filter((other) => evaluator.implies(list, other)).map((other) => [list, other]),
      );
      for (const state of states) {
        evaluator.state = state;
        for (const speaker of listSpeakers(evaluator, scenario)) {
          const verdicts = Array.from(evaluator.verdicts(speaker), (code) => VERDICTS[code]);
          expect(impossible.filter((list) => verdicts[list] === "yes")).toEqual([]);
          expect(implied.filter(([list, other]) => verdicts[list] === "yes" && verdicts[other] === "no")).toEqual([]);
        }
      }
    },
  );
});
