export {
  Dialogue,
  type DialogueOptions,
  type EvaluationOptions,
  openDialogue,
  type SayOptions,
  type WhoOptions,
  type WhyOptions,
} from "./dialogue.js";
export { checkAliases } from "./gates/aliases.js";
export { checkBranch, checkBranchQuest } from "./gates/branch.js";
export type { ConflictingConditions } from "./gates/conflict.js";
export { deduplicate, formatExcerpt, formatLineReference, formatList } from "./gates/format.js";
export type { Gate, GateName, GateResult, PackageSummary } from "./gates/gate.js";
export { checkQuestExists } from "./gates/quest-running.js";
export { describeUnreachableTopic } from "./gates/reachability.js";
export { checkResponse } from "./gates/response.js";
export { checkSeq } from "./gates/seq.js";
export { DialogueFiles } from "./model/dialogue-files.js";
export { isLine } from "./model/line.js";
export type { DialogueModel } from "./model/model.js";
export { isQuest } from "./model/quest.js";
export { findSeqQuests } from "./model/seq-status.js";
export type { LineBrief, LineSummary, NamedRef, SpeakerSummary, TopicSummary } from "./model/summaries.js";
export { type IncomingEdge, isTraversable } from "./model/topic-graph.js";
export { isTopic } from "./model/topic.js";
export type { Branch, DialogueForm, Line, Quest, Scene, SceneDialogueAction, Topic, TopicKind } from "./model/types.js";
export { AUDIO_EXTENSIONS, parseVoiceFile, VOICE_ROOT, type VoiceFile, voiceFilesOf } from "./model/voice-files.js";
export { createSubstringMatcher, normalizeSearchText } from "./queries/find.js";
export type { EntryTopic, SayResult, SpokenLine, SpokenTopic } from "./queries/say.js";
export type { OrderedLine, TopicResult } from "./queries/topic-order.js";
export type { VoiceGroup, WhoResult } from "./queries/who.js";
export type { LineVerdict, WhyResult } from "./queries/why.js";
export { acceptsResult, getExpectedBoolean, getFunctionName, isRunOnSpeaker } from "./selection/condition-shape.js";
export { OrderDependence } from "./selection/order-dependence.js";
export { findOutrankedLines, findShadowedLines } from "./selection/shadowing.js";
export { isNameless } from "./selection/speaker-name.js";
export { findUnknownStage } from "./selection/stages.js";
