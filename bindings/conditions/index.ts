export type { Interval, IntervalColumn, SpeakerSelector } from "./column.js";
export type { EvaluatorCore, SpeakerMasks, TracedCondition } from "./core.js";
export { GAME_HOUR, GOLD, PLAYER_BASE, PLAYER_REFERENCE } from "./engine-forms.js";
export { ConditionListReader, getRecordListPath } from "./list-reader.js";
export { ConditionProgram, type ListContext, type Target } from "./program.js";
export {
  type Argument,
  createQuery,
  createRef,
  findFunction,
  getFunction,
  getParameterKind,
  isPlayer,
  isSameRef,
  PLAYER,
  type Query,
  type Ref,
  SPEAKER,
  TARGET,
  UNREADABLE,
  usesRunOn,
} from "./query.js";
export { MAYBE, NO, orVerdicts, Outcome, type Verdict, VERDICTS, YES } from "./verdict.js";
