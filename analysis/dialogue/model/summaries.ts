// Summaries of forms for query results. Results are plain data that JSON and postMessage preserve, so absent values are
// null.

import type { Evaluator, Speaker } from "../../conditions/index.js";
import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import type { DialogueForm, Line, Topic } from "./types.js";

export interface NamedRef {
  readonly key: FormKey;
  /** The editor ID, or else the key. */
  readonly label: string;
}

export interface TopicSummary extends NamedRef {
  /** Such as "Custom" or "Hello". */
  readonly subtype: string | null;
  readonly prompt: string | null;
  readonly quest: NamedRef | null;
}

export interface LineBrief extends NamedRef {
  /** The text of all responses, from the line or its shared info. */
  readonly text: string;
  /** The shared info that provides the responses. If it is not loaded, `text` is empty. */
  readonly sharedInfo: FormKey | null;
  /** The line's own prompt, or else the topic's. */
  readonly prompt: string | null;
  /** The plugin of the winning version. */
  readonly plugin: string;
}

export interface LineSummary extends LineBrief {
  readonly topic: TopicSummary;
}

export interface SpeakerSummary {
  readonly kind: Speaker["kind"];
  readonly key: FormKey | null;
  readonly label: string;
  readonly name: string | null;
}

export const toNamedRef = ({ key, label }: DialogueForm): NamedRef => ({ key, label });

/** Accepts a form of any record type, even if it is not loaded. */
export function createNamedRef(order: LoadOrder, id: LoadOrderFormId): NamedRef {
  const key = order.keyOf(id);
  return { key, label: order.get(id)?.editorId || key };
}

export function summarizeTopic(topic: Topic): TopicSummary {
  const { subtype = null, prompt = null, quest } = topic;
  return { ...toNamedRef(topic), subtype, prompt, quest: quest ? toNamedRef(quest) : null };
}

export function toLineBrief(line: Line): LineBrief {
  const { key, label, text, prompt = null, plugin, sharedInfoKey } = line;
  return { key, label, text, sharedInfo: sharedInfoKey ?? null, prompt, plugin: plugin.name };
}

export function summarizeLine(line: Line): LineSummary {
  return { ...toLineBrief(line), topic: summarizeTopic(line.topic) };
}

export function summarizeSpeaker({ speakers }: Evaluator, speaker: Speaker): SpeakerSummary {
  const { kind, key = null, label } = speaker;
  return { kind, key, label, name: speakers.getDisplayName(speaker) || null };
}
