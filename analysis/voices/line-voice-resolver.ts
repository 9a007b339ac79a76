// Resolves the voices that each line needs. A reply rarely has speaker conditions, so it inherits the voices of the
// lines that link to it.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { WinnerColumns } from "../../bindings/load-order/index.js";
import { type Dialogue, isTraversable, type Line, type Topic } from "../dialogue/index.js";
import { SpeakerResolver } from "./speaker-resolver.js";
import { type ActorsByVoice, addVoice, UNKNOWN_VOICE_TYPE, type VoiceTypeSet } from "./voice-set.js";

const UNKNOWN_VOICES: ActorsByVoice = new Map([[UNKNOWN_VOICE_TYPE, []]]);

const filterVoicesWithActors = (voices: ActorsByVoice): ActorsByVoice =>
  new Map([...voices].filter(([voice, actors]) => actors.length > 0 || voice === UNKNOWN_VOICE_TYPE));

export class LineVoiceResolver {
  readonly #dialogue: Dialogue;
  readonly #speakerResolver: SpeakerResolver;
  readonly #directVoicesByLine = new Map<Line, VoiceTypeSet>();
  /** For each topic that is reachable only through links: the voices of the lines that link to it. */
  readonly #incomingVoicesByTopic = new Map<Topic, Map<LoadOrderFormId, readonly LoadOrderFormId[]>>();
  readonly #speakerColumns: WinnerColumns<"INFO", "speaker">;
  readonly #exportedVoicesCache = new Map<ActorsByVoice, ActorsByVoice>();

  constructor(dialogue: Dialogue) {
    this.#dialogue = dialogue;
    this.#speakerColumns = new WinnerColumns(dialogue.order, "INFO", ["speaker"]);
    this.#speakerResolver = new SpeakerResolver(dialogue.evaluator);
  }

  /**
   * Returns the voices of `line`: at least one, which may be `UNKNOWN_VOICE_TYPE`. The conditions of its shared info
   * limit only the Creation Kit's export, so they play no part.
   */
  resolveLine(line: Line): VoiceTypeSet {
    const directVoices = this.#getDirectVoices(line);
    if (
      directVoices.precision === "open" &&
      !this.#incomingVoicesByTopic.has(line.topic) &&
      this.#getSourceLines(line.topic).length > 0
    ) {
      this.#propagateVoices(line.topic);
    }
    const voices = this.#getCurrentVoices(line);
    return { voices: voices.size > 0 ? voices : UNKNOWN_VOICES, precision: directVoices.precision };
  }

  /** Returns the voices given by the Speaker field, conditions and scene actions of `line`, without following links. */
  #getDirectVoices(line: Line): VoiceTypeSet {
    return this.#directVoicesByLine.getOrInsertComputed(line, ({ index, topic }) => {
      const { model, lists } = this.#dialogue;
      const { table, row } = this.#speakerColumns.readRow(index);
      const speaker = table.getColumn("speaker").values[row];
      if (speaker !== 0) return this.#speakerResolver.resolveActor(speaker);
      const listIds = lists.getQuestAndLineLists(line);
      const sceneActions = topic.kind === "scene" ? model.graph.getSceneActions(topic) : [];
      const voiceSets = sceneActions.map((action) =>
        this.#speakerResolver.resolveLists([...listIds, lists.getActorList(action)]),
      );
      if (voiceSets.length < 2) return voiceSets[0] ?? this.#speakerResolver.resolveLists(listIds);
      const voices = new Map<LoadOrderFormId, readonly LoadOrderFormId[]>();
      for (const voiceSet of voiceSets) voiceSet.voices.forEach((actors, voice) => addVoice(voices, voice, actors));
      return { voices, precision: "likely" };
    });
  }

  /** Returns the voices of `line`, using the incoming voices that have been propagated so far. */
  #getCurrentVoices(line: Line): ActorsByVoice {
    const { voices, precision, hasTraitTest } = this.#getDirectVoices(line);
    if (precision !== "open") return voices;
    const incomingVoices = this.#incomingVoicesByTopic.get(line.topic);
    if (!incomingVoices)
      return this.#exportedVoicesCache.getOrInsertComputed(
        voices,
        hasTraitTest ? filterVoicesWithActors : this.#filterDefaultDialogueVoices,
      );
    const { order } = this.#dialogue;
    const canPass = (voice: LoadOrderFormId): boolean => voices.has(voice) || order.typeOf(voice) !== "VTYP";
    // The same object for all lines of a topic lets callers cache their results.
    return incomingVoices.keys().every(canPass)
      ? incomingVoices
      : new Map([...incomingVoices].filter(([voice]) => canPass(voice)));
  }

  readonly #filterDefaultDialogueVoices = (voices: ActorsByVoice): ActorsByVoice => {
    const { order } = this.#dialogue;
    const allowsDefaultDialogue = (voice: LoadOrderFormId): boolean =>
      order.get(voice, "VTYP")?.voiceFlags.includes("allowDefaultDialogue") ?? true;
    return new Map([...voices].filter(([voice]) => allowsDefaultDialogue(voice)));
  };

  /** Returns the lines that link to `topic`, or an empty array if the game can also enter the topic without a link. */
  #getSourceLines(topic: Topic): Line[] {
    const { graph, scriptReferences } = this.#dialogue.model;
    if (graph.getRootEdges(topic).length > 0) return [];
    const lines = graph.getLineEdges(topic).flatMap((edge) => (isTraversable(edge) ? edge.line : []));
    return lines.length > 0 && scriptReferences.findReferences(topic).length > 0 ? [] : lines;
  }

  /**
   * Computes the incoming voices of `targetTopic`. Follows links backward to lines that select their speakers, then
   * propagates voices forward to a fixed point, because links can form cycles.
   */
  #propagateVoices(targetTopic: Topic): void {
    const outgoingEdges = new Map<Topic, { line: Line; to: Topic }[]>();
    const topics = new Set([targetTopic]);
    for (const topic of topics) {
      const sources = this.#getSourceLines(topic);
      if (sources.length > 0) this.#incomingVoicesByTopic.set(topic, new Map());
      for (const line of sources) {
        outgoingEdges.getOrInsert(line.topic, []).push({ line, to: topic });
        if (this.#getDirectVoices(line).precision === "open" && !this.#incomingVoicesByTopic.has(line.topic))
          topics.add(line.topic);
      }
    }
    const worklist = new Set([...outgoingEdges.keys()].reverse());
    for (const topic of worklist) {
      worklist.delete(topic);
      for (const { line, to } of outgoingEdges.get(topic) ?? []) {
        for (const [voice, actors] of this.#getCurrentVoices(line)) {
          if (addVoice(this.#incomingVoicesByTopic.get(to)!, voice, actors)) worklist.add(to);
        }
      }
    }
  }
}
