// Proves that no speaker ever says a line.

import { NO } from "../../../bindings/conditions/index.js";
import type { Speaker } from "../../conditions/index.js";
import { type DecidingGateName, evaluateGates } from "../gates/gate-verdicts.js";
import type { GateName } from "../gates/gate.js";
import type { Line, Topic } from "../model/types.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { findPossibleSpeakers } from "./possible-speakers.js";

/** An example of the failure: `why` for `speaker` describes it in `gate`. */
export interface DeadLineProof {
  readonly speaker: Speaker;
  readonly gate: GateName;
}

function findFailingGate(evaluation: SpeakerEvaluation, line: Line): DecidingGateName | undefined {
  const { conditions, reachable } = evaluateGates(evaluation, line);
  const codes = Object.entries({ ...conditions, ...reachable }) as [DecidingGateName, number][];
  return codes.find(([, code]) => code === NO)?.[0];
}

/** Keeps the `speakers` that can say a line at each step of the links to `start`. The others cannot reach it. */
function filterByLinkingLines(evaluation: SpeakerEvaluation, start: Topic, speakers: Speaker[]): Speaker[] {
  const { context, evaluator, edges } = evaluation;
  const { graph } = context.model;
  const visitedTopics = new Set<Topic>();
  const isOnlyLinked = (topic: Topic): boolean =>
    topic.kind === "conversation" &&
    !visitedTopics.has(topic) &&
    edges.getRootEdges(topic).length === 0 &&
    evaluation.findReferences(topic).length === 0;
  let remaining = speakers;
  for (let topics = [start]; remaining.length > 0 && topics.every(isOnlyLinked);) {
    for (const topic of topics) visitedTopics.add(topic);
    const parents = new Set(topics.flatMap((topic) => graph.getLineEdges(topic).map(({ line }) => line)));
    const parentSpeakers = new Set(
      parents.values().flatMap((parent) => {
        const { yes, maybe } = findPossibleSpeakers(context, evaluator, parent);
        return yes.concat(maybe);
      }),
    );
    remaining = remaining.filter((speaker) => parentSpeakers.has(speaker));
    topics = [...new Set(parents.values().map(({ topic }) => topic))];
  }
  return remaining;
}

/** `getEvaluation` must return evaluations in the default state. */
export function proveLineDead(
  line: Line,
  likeliestSpeaker: Speaker,
  getEvaluation: (speaker: Speaker) => SpeakerEvaluation,
): DeadLineProof | undefined {
  const { context, evaluator } = getEvaluation(likeliestSpeaker);
  const prove = (speaker: Speaker): DeadLineProof | undefined => {
    const gate = findFailingGate(getEvaluation(speaker), line);
    return gate && { speaker, gate };
  };
  // A "maybe" for a placeholder does not show that one of the speakers that it stands for can say the line.
  const isPlaceholder = likeliestSpeaker.kind === "any" || likeliestSpeaker.kind === "voice";
  const likeliestProof = prove(likeliestSpeaker);
  if (!likeliestProof && !isPlaceholder) return undefined;
  const generalProof = prove(evaluator.speakers.any);
  if (generalProof) return likeliestProof ?? generalProof;
  const othersProof = prove(evaluator.speakers.others);
  if (!othersProof) return undefined;

  // The conditions of the lines that use a shared info select its speakers.
  const users = line.topic.kind === "shared" ? context.model.getSharedInfoUsers(line) : [];
  const speakers = [line, ...users].flatMap((source) => {
    const { yes, maybe } = findPossibleSpeakers(context, evaluator, source);
    return yes.concat(maybe);
  });
  const candidates =
    othersProof.gate === "reachability"
      ? filterByLinkingLines(getEvaluation(othersProof.speaker), line.topic, speakers)
      : speakers;
  if (!candidates.every(prove)) return undefined;
  return likeliestProof ?? (speakers.length > 0 ? prove(speakers[0]) : othersProof);
}
