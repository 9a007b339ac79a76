export { type ActorFieldName, type FieldValues, SCALED_LEVEL } from "./actor-fields.js";
export type { ActorSet } from "./actor-set.js";
export { type Actor, ActorFlag, TemplateFlag } from "./actors.js";
export type { PossibleValues } from "./attribute-index.js";
export { filterByName, findUnloadedForm, findUnloadedFormId } from "./form-names.js";
export { LinkIndex } from "./link-index.js";
export { readNumberList } from "./number-lists.js";
export { type Alias, ESSENTIAL, getQuests, type Quest } from "./quests.js";
export type { Race } from "./races.js";
export type { Relationship } from "./relationships.js";
export { getScriptedBaseTypes } from "./scripted-forms.js";
export type { SpeakerKind } from "./speaker-table.js";
export { StaticGameData } from "./static-game-data.js";
export {
  type Case,
  type Column,
  createConstantColumn,
  createExactRange,
  createRange,
  createUnknownBoolean,
  FALSE,
  FALSE_BY_DEFAULT,
  fromBoolean,
  fromDefaultBoolean,
  isExact,
  mapColumn,
  markDefault,
  markUnverified,
  narrowRange,
  TRUE,
  TRUE_BY_DEFAULT,
  UNKNOWN_BOOLEAN,
  type ValueRange,
  type ValueSource,
} from "./value-range.js";
