// The CLI, from the start of the process to its end. Standard output is discarded.

import { type CommandCase, defineSuite, type Input, type Target } from "../harness/suite.js";

interface Prepared {
  /** The form key of a reply that is reachable only through links, so that `why` has a path to trace. */
  line: string;
  /** The form key of an NPC who may say `line`. */
  speaker: string;
  /** The editor ID of an NPC. NPCs are compressed, so they are the slowest common type to search. */
  editorId: string;
}

async function findArguments({ data }: Input): Promise<Prepared> {
  const { openDialogue, openLoadOrder } = await import("tes5");
  const order = await openLoadOrder(data);
  const npcs = order.winners("NPC_");
  const editorId = npcs.getRecord(npcs.count >> 1).editorId!;
  const dialogue = await openDialogue(order);
  for (const line of dialogue.model.lines) {
    const { topic } = line;
    if (topic.kind !== "conversation" || topic.branch?.startingTopic === topic) continue;
    const { verdict, speaker } = dialogue.why(line);
    if (verdict !== "no" && speaker.kind === "actor") return { line: line.key, speaker: speaker.key!, editorId };
  }
  throw new Error(`${data} has no reply that an NPC can say.`);
}

/** `getArguments` returns the arguments that follow the Data directory. */
function createCommandCase(
  command: string,
  target: Target,
  getArguments: (prepared: Prepared) => string[] = () => [],
): CommandCase<Prepared> {
  return {
    kind: "command",
    name: `tes5 ${command}`,
    target,
    getArguments: (input) => [command, input.data, ...getArguments(input)],
  };
}

export default defineSuite<Prepared>({
  title: "Commands",
  prepare: findArguments,
  cases: [
    createCommandCase("show", { over: 7 }, ({ editorId }) => [editorId]),
    createCommandCase("who", { over: 5 }, ({ line }) => [line]),
    createCommandCase("why", { over: 4.5 }, ({ line }) => [line]),
    createCommandCase("search", { over: 4 }, () => ["blacksmith"]),
    createCommandCase("say", { over: 3.5 }, ({ speaker }) => [speaker]),
    createCommandCase("lint", { over: 2 }),
    createCommandCase("voices", { over: 2 }),
    createCommandCase("export", { over: 2 }),
    createCommandCase("table", { over: 2 }, () => ["REFR", "--fields", "base,position.x,position.y,position.z"]),
    createCommandCase("dump", { times: 1.5, maxPeakMb: 400 }),
  ],
});
