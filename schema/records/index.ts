export { ACTOR_FLAGS, TEMPLATE_FLAGS } from "./actor-flags.js";
export type { INFO_FLAGS } from "./info-flags.js";
export { RECORD_TYPES, type RecordType } from "./record-signatures.js";
export { SCHEMAS } from "./record-types.js";
export {
  TOPIC_CATEGORIES,
  TOPIC_SUBTYPES,
  type TopicCategory,
  type TopicSubtype,
  type TopicSubtypeName,
} from "./topic-subtypes.js";
