// The entry `tes5`: the whole public API.

export type { ByteSource } from "../bindings/io/byte-source.js";
export type { ErrorCode, ProblemCode } from "../bindings/io/codes.js";
export type { FileContents, FileInput } from "../bindings/io/input.js";
export { type Problem, Tes5Error, describeProblem, formatFormId } from "../bindings/io/problem.js";
export { signatureOf, signatureText } from "../schema/language/signature.js";
export type { CodePage } from "../bindings/io/text.js";
export { GroupType, RecordFlag } from "../assembly/container/layout.js";
export type { DeepScan } from "../bindings/plugin/deep-scan.js";
export type { PluginHeader } from "../bindings/plugin/header.js";
export type { GroupIndex, RecordIndex } from "../bindings/plugin/record-index.js";
export type { Progress, WorkOptions } from "../bindings/plugin/run-batches.js";
export { isPluginName } from "../bindings/assets/plugin-name.js";
export { findDataDirectory } from "../bindings/discovery/find-data-directory.js";
export { type FormKey, formatFormKey, parseFormKey } from "../bindings/formid/form-key.js";
export type { RawPlugin, RawRecord, Subrecord } from "../bindings/records/raw-plugin.js";
export type { OpenRawOptions } from "../bindings/load-order/open-raw-plugin.js";
export { type Archive, openArchive } from "../bindings/assets/archive.js";
export { type Asset, toAssetKey } from "../bindings/assets/asset.js";
export type { AssetTree } from "../bindings/assets/asset-tree.js";
export type { Assets } from "../bindings/assets/assets.js";
export { checkFuz } from "../bindings/assets/fuz.js";
export { CODE_PAGES } from "../bindings/assets/language.js";
export { encodeSeq, readSeq, seqPathOf } from "../bindings/assets/seq.js";
export { CONDITION_FUNCTIONS, type ConditionFunction } from "../schema/conditions/condition-functions.js";
export { RECORD_TYPES } from "../schema/records/record-signatures.js";
export {
  TOPIC_SUBTYPES,
  type TopicCategory,
  type TopicSubtype,
  type TopicSubtypeName,
} from "../schema/records/topic-subtypes.js";
export {
  type AnyRecord,
  Condition,
  type ConditionParameter,
  type FieldsOf,
  Link,
  type Plugin,
  type RecordJson,
  type RecordOf,
  type RecordType,
  type RecordView,
} from "../bindings/records/record-types.js";
export type { Json } from "../bindings/records/json.js";
export { type Text, UnresolvedText } from "../bindings/assets/unresolved-text.js";
export type { LoadOrderFormId } from "../bindings/formid/slots.js";
export type { BranchQuest } from "../bindings/load-order/branch-quest.js";
export type { Edition, LoadOrderSource, LoadPlan, SourceOptions } from "../bindings/discovery/plan.js";
export type { FormRef, LoadOrder } from "../bindings/load-order/load-order.js";
export type { LoadedPlugin, MissingPlugin, OrderEntry } from "../bindings/load-order/loaded-plugin.js";
export { type OpenOptions, openLoadOrder, openPlugin } from "../bindings/load-order/open.js";
export type { Winners } from "../bindings/load-order/winners.js";
export type { AliasFill } from "../analysis/conditions/alias-fills.js";
export { Evaluator, type ListId, type Lists } from "../analysis/conditions/evaluator.js";
export type {
  ConditionResult,
  ExplainedVerdict,
  GroupResult,
  ListExplanation,
} from "../analysis/conditions/explanation.js";
export type { ConditionRef } from "../analysis/conditions/solver/proofs.js";
export type { Target } from "../bindings/conditions/program.js";
export type { SpeakerSet } from "../analysis/conditions/speaker-set.js";
export type { Speaker, Speakers, VoiceTypes } from "../analysis/conditions/speakers.js";
export { GameState } from "../analysis/game-state/game-state.js";
export type { ActorState, QuestState, StateInput } from "../analysis/game-state/state-input.js";
export { type Verdict, VERDICTS } from "../bindings/conditions/verdict.js";
export {
  type Dialogue,
  type DialogueOptions,
  type SayOptions,
  type EvaluationOptions,
  type WhoOptions,
  type WhyOptions,
  openDialogue,
} from "../analysis/dialogue/dialogue.js";
export type { ConflictingConditions } from "../analysis/dialogue/gates/conflict.js";
export type { Gate, GateName, PackageSummary } from "../analysis/dialogue/gates/gate.js";
export type { IncomingEdge } from "../analysis/dialogue/model/topic-graph.js";
export type { DialogueModel } from "../analysis/dialogue/model/model.js";
export type {
  Branch,
  Line,
  Quest,
  Scene,
  SceneDialogueAction,
  Topic,
  TopicKind,
} from "../analysis/dialogue/model/types.js";
export type { EntryTopic, SayResult, SpokenLine, SpokenTopic } from "../analysis/dialogue/queries/say.js";
export type {
  LineBrief,
  LineSummary,
  NamedRef,
  SpeakerSummary,
  TopicSummary,
} from "../analysis/dialogue/model/summaries.js";
export type { OrderedLine, TopicResult } from "../analysis/dialogue/queries/topic-order.js";
export { type VoiceFile, voiceFilesOf } from "../analysis/dialogue/model/voice-files.js";
export type { VoiceGroup, WhoResult } from "../analysis/dialogue/queries/who.js";
export type { LineVerdict, WhyResult } from "../analysis/dialogue/queries/why.js";
export { LINT_RULES, type LintFinding, type LintOptions, lintDialogue } from "../analysis/lint/lint.js";
export type { Change } from "../analysis/voices/changes.js";
export { scriptToCsv } from "../analysis/voices/csv.js";
export { type Seq, type SeqQuest, makeSeq } from "../analysis/voices/make-seq.js";
export { type ScriptOptions, type ScriptRow, recordingScript } from "../analysis/voices/recording-script.js";
export type { ScopeOptions } from "../analysis/voices/scope.js";
export { type SearchHit, type SearchQuery, type SearchResult, searchDialogue } from "../analysis/voices/search.js";
export {
  type FaultyFile,
  type MisnamedFile,
  type MissingAudio,
  type UnreadPlugin,
  type VoiceAudit,
  type VoiceWarning,
  type VoiceCoverage,
  auditVoices,
} from "../analysis/voices/voice-audit.js";
export { type JsonLines, type JsonLinesOptions, streamJsonLines } from "../bindings/export/json-lines.js";
export type { ColumnPath, TableOf } from "../bindings/columns/column-paths.js";
export type {
  AnyColumn,
  BooleanColumn,
  Column,
  EnumColumn,
  FlagsColumn,
  LinkColumn,
  ListColumn,
  NumberColumn,
  StructColumn,
  TextColumn,
  UnionColumn,
} from "../bindings/columns/column.js";
export { listColumnPaths } from "../bindings/columns/query.js";
export type { Table } from "../bindings/columns/table.js";
export { type AnyTable, listNamedColumns, tableToJson } from "../bindings/export/column-json.js";
export { type CsvOptions, tableToCsv } from "../bindings/export/csv.js";
