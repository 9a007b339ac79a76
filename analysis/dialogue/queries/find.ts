// Resolves user input to lines, topics, branches and quests.

import { toPluginKey } from "../../../bindings/assets/index.js";
import { type LoadOrderFormId, parseFormKey } from "../../../bindings/formid/index.js";
import { createAmbiguousError, type FormRef, unquote } from "../../../bindings/load-order/index.js";
import { formatSuggestions, Tes5Error } from "../../../bindings/io/index.js";
import { isLine } from "../model/line.js";
import type { DialogueModel } from "../model/model.js";
import { isQuest } from "../model/quest.js";
import { isTopic } from "../model/topic.js";
import type { Branch, Line, Quest, Topic } from "../model/types.js";
import { parseVoiceFile, voiceFilesOf } from "../model/voice-files.js";
import { formatExcerpt } from "../gates/format.js";

/** Normalizes letter case, quotation marks, ellipses and whitespace for searching. */
export function normalizeSearchText(text: string): string {
  return unquote(text)
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/…/g, "...")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * Returns a predicate for texts that contain `substring` after normalization. Testing for the longest word first
 * rejects most texts without normalizing them.
 */
export function createSubstringMatcher(substring: string): (text: string) => boolean {
  const normalizedQuery = normalizeSearchText(substring);
  const [longestWord] = normalizedQuery.split(/[ '".]/).sort((a, b) => b.length - a.length);
  return (text) => text.toLowerCase().includes(longestWord) && normalizeSearchText(text).includes(normalizedQuery);
}

function requireSingleLine(text: string, lines: readonly Line[]): Line {
  if (lines.length === 1) return lines[0];
  throw createAmbiguousError(text, "line", lines, (line) => [line.key, line.topic.label, formatExcerpt(line.text)]);
}

/**
 * Returns the `forms` whose normalized text equals `text` or, if none does, contains it. Searches `order.subject`
 * before the other plugins.
 */
function findByText<Form extends Line | Topic>(
  model: DialogueModel,
  forms: readonly Form[],
  text: string,
  getText: (form: Form) => string,
): Form[] {
  const normalizedQuery = normalizeSearchText(text);
  if (normalizedQuery === "") return [];
  const containsQuery = createSubstringMatcher(text);
  const { subject } = model.order;
  const isInSubject = (form: Line | Topic): boolean => (isLine(form) ? form : form.record)?.plugin === subject;
  for (const scope of subject ? [forms.filter(isInSubject), forms] : [forms]) {
    const matches = scope.filter((form) => containsQuery(getText(form)));
    const exact = matches.filter((form) => normalizeSearchText(getText(form)) === normalizedQuery);
    if (matches.length > 0) return exact.length > 0 ? exact : matches;
  }
  return [];
}

function findByVoiceFile(model: DialogueModel, path: string): Line[] {
  const parts = parseVoiceFile(path);
  if (!parts) return [];
  const lines = model.lines.filter(
    (line) =>
      parseFormKey(line.key)!.objectId === parts.objectId &&
      (!parts.plugin || toPluginKey(line.origin) === toPluginKey(parts.plugin)),
  );
  const prefix = `${parts.prefix}_`.toLowerCase();
  const exact = lines.filter((line) => voiceFilesOf(line).some(({ name }) => name?.toLowerCase().startsWith(prefix)));
  return exact.length > 0 ? exact : lines;
}

/** Resolves `name`, which is an editor ID, a key or a FormID. */
function resolveIds({ order }: DialogueModel, name: FormRef, type: "INFO" | "DIAL"): LoadOrderFormId[] {
  const id = order.idOf(name);
  return id !== 0 || typeof name !== "string"
    ? [id]
    : order.findEditorId(unquote(name), [type]).map((record) => order.idOf(record));
}

/** Throws an error that reports similar names, the missing master or the actual record type. */
function throwNotFound(
  { order }: DialogueModel,
  name: FormRef,
  type: "INFO" | "DIAL" | "QUST",
  messagePrefix: string,
): never {
  if (typeof name === "string" && order.idOf(name) === 0 && !parseFormKey(name) && !order.get(name)) {
    const hint = formatSuggestions(order.suggest(name, [type]));
    throw new Tes5Error("unknown-record", `${messagePrefix} "${name}".${hint}`);
  }
  const record = order.require(name, type);
  throw new Tes5Error("unknown-record", `${record.key} is not in a topic group.`, { file: record.plugin.name });
}

export function findLine(model: DialogueModel, name: FormRef | Line): Line {
  if (isLine(name)) return name;
  const searches = [
    () => resolveIds(model, name, "INFO").flatMap((id) => model.findLine(id) ?? []),
    // A topic name selects its lines, since few lines have an editor ID.
    () => resolveIds(model, name, "DIAL").flatMap((id) => model.findTopic(id)?.lines ?? []),
  ];
  if (typeof name === "string" && model.order.idOf(name) === 0) {
    searches.push(
      () => findByVoiceFile(model, name),
      () => findByText(model, model.lines, name, (line) => (line.sharedInfoId === 0 ? line.text : "")),
      () => findByText(model, model.lines, name, (line) => line.prompt ?? ""),
    );
  }
  for (const search of searches) {
    const lines = search();
    if (lines.length > 0) return requireSingleLine(String(name), lines);
  }
  const emptyTopic = model.findTopic(resolveIds(model, name, "DIAL")[0]);
  if (emptyTopic) throw new Tes5Error("unknown-record", `The topic ${emptyTopic.label} has no lines.`);
  return throwNotFound(model, name, "INFO", "No line has the editor ID, text or voice file");
}

export function findTopic(model: DialogueModel, name: FormRef | Topic): Topic {
  if (isTopic(name)) return name;
  let topics = resolveIds(model, name, "DIAL").flatMap((id) => model.findTopic(id) ?? []);
  // Many topics have no editor ID, so the name of one of their lines is accepted.
  if (topics.length === 0) topics = resolveIds(model, name, "INFO").flatMap((id) => model.findLine(id)?.topic ?? []);
  if (topics.length === 0 && typeof name === "string")
    topics = findByText(model, model.topics, name, (topic) => topic.prompt ?? "");
  if (topics.length === 0) return throwNotFound(model, name, "DIAL", "No topic has the editor ID or prompt");
  if (topics.length === 1) return topics[0];
  throw createAmbiguousError(String(name), "topic", topics, (topic) => [
    topic.key,
    topic.editorId,
    formatExcerpt(topic.prompt ?? ""),
  ]);
}

export function findQuest(model: DialogueModel, name: FormRef | Quest): Quest {
  if (isQuest(name)) return name;
  const { order } = model;
  const id = order.idOf(name) || (typeof name === "string" ? order.idOf(order.find(name, "QUST")) : 0);
  const quest = id ? model.getQuest(id) : undefined;
  return quest?.record || quest?.isUnknown ? quest : throwNotFound(model, name, "QUST", "No quest has the editor ID");
}

export function findExclusiveBranch(model: DialogueModel, name: string): Branch {
  const { order } = model;
  const branch = model.findBranch(order.idOf(order.find(name, "DLBR") ?? order.require(name, "DLBR")))!;
  if (!branch.isExclusive)
    throw new Tes5Error(
      "bad-argument",
      `The branch ${branch.label} is not exclusive, but inBranch requires an exclusive branch.`,
    );
  return branch;
}
