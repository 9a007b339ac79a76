import type { Evaluator, LoadOrder } from "tes5";
import { createCase, defineSuite, type Input, type LibraryCase, type Target } from "../harness/suite.js";

/** Returns an evaluator with the conditions of every line, and the dialogue conditions of every quest. */
async function compileDialogue({ data }: Input): Promise<Evaluator> {
  const { Evaluator, openLoadOrder } = await import("tes5");
  const order = await openLoadOrder(data);
  const quests = order.winners("QUST");
  const evaluator = new Evaluator(order);
  evaluator.addLists(order.winners("INFO"), { quests: await findLineQuests(order), target: "player" });
  evaluator.addLists(quests, { quests: quests.ids, target: "player" });
  return evaluator;
}

/** Returns the ID of the quest of each winning INFO, or 0 if it has none. */
async function findLineQuests(order: LoadOrder): Promise<Uint32Array> {
  const topics = order.winners("DIAL");
  const topicQuests = (await order.readColumns("DIAL", ["quest"])).getColumn("quest").values;
  const lineTopics = (await order.readColumns("INFO", ["parent"])).getColumn("parent").values;
  return lineTopics.map((topic) => topicQuests[topics.indexOf(topic)] ?? 0);
}

const getMiddleId = (ids: Uint32Array): number => ids[ids.length >> 1];

/** Returns a function that switches one quest between two stages. */
function createStageToggle(evaluator: Evaluator): () => void {
  const quest = evaluator.order.keyOf(getMiddleId(evaluator.order.winners("QUST").ids));
  const states = [10, 20].map((stage) => evaluator.state.with(`GetStage(${quest})=${stage}`));
  return () => void (evaluator.state = states[evaluator.state === states[0] ? 1 : 0]);
}

/**
 * Returns a case that changes the game state and evaluates conditions that are already compiled. Its cold call also
 * reads what the conditions refer to: aliases, scripts and placed actors.
 */
function createEvaluationCase(
  name: string,
  target: Target,
  createEvaluation: (evaluator: Evaluator) => () => number,
): LibraryCase {
  return {
    kind: "library",
    name,
    target,
    isRepeated: true,
    async setup(input) {
      const evaluator = await compileDialogue(input);
      const toggleStage = createStageToggle(evaluator);
      const evaluate = createEvaluation(evaluator);
      return () => {
        toggleStage();
        return evaluate();
      };
    },
  };
}

export default defineSuite({
  title: "Conditions",
  cases: [
    createCase(
      "Compile all dialogue conditions and load all actors",
      async (input) => {
        const evaluator = await compileDialogue(input);
        return { speakerCount: evaluator.speakers.count, conditionCount: evaluator.getConditionCount(0) };
      },
      { isRepeated: true, target: { over: 15 } },
    ),
    createEvaluationCase("One speaker against all lines", { over: 2500, isWarm: true }, (evaluator) => {
      const speaker = evaluator.speakers.findByForm(getMiddleId(evaluator.order.winners("NPC_").ids))!;
      return () => evaluator.verdicts(speaker).length;
    }),
    createEvaluationCase(
      "All speakers against all lines",
      { over: 20, isWarm: true },
      (evaluator) => () => evaluator.countSpeakers().yes.length,
    ),
  ],
});
