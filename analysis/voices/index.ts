export type { Change } from "./changes.js";
export { scriptToCsv } from "./csv.js";
export { findDamagedPlugins } from "./damaged-plugins.js";
export { makeSeq, type Seq, type SeqQuest } from "./make-seq.js";
export { recordingScript, type ScriptOptions, type ScriptRow } from "./recording-script.js";
export { isPlayable } from "./recordings.js";
export { getFileName, isAudioMissing, needsRecording, VoiceFileResolver } from "./required-voice-files.js";
export {
  createScope,
  findSubjectPlugin,
  listDialogueIds,
  listLoadedPlugins,
  Scope,
  type ScopeOptions,
} from "./scope.js";
export { searchDialogue, type SearchHit, type SearchQuery, type SearchResult } from "./search.js";
export { isSpokenByScript } from "./spoken-lines.js";
export {
  auditVoices,
  type FaultyFile,
  type MisnamedFile,
  type MissingAudio,
  type UnreadPlugin,
  type VoiceAudit,
  type VoiceCoverage,
  type VoiceWarning,
} from "./voice-audit.js";
