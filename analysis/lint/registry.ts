import type { Rule } from "./rule.js";
import { aliasCannotFill } from "./rules/alias-cannot-fill.js";
import { aliasUnknown } from "./rules/alias-unknown.js";
import { branchBlocksMenu } from "./rules/branch-blocks-menu.js";
import { branchQuestMisresolved } from "./rules/branch-quest-misresolved.js";
import { branchWithoutExit } from "./rules/branch-without-exit.js";
import { branchWithoutQuest } from "./rules/branch-without-quest.js";
import { branchWithoutStart } from "./rules/branch-without-start.js";
import { conditionsImpossible } from "./rules/conditions-impossible.js";
import { continueWithoutLink } from "./rules/continue-without-link.js";
import { formUnknown } from "./rules/form-unknown.js";
import { formWrongType } from "./rules/form-wrong-type.js";
import { lineMovedByOverride } from "./rules/line-moved-by-override.js";
import { lineNeverSaid } from "./rules/line-never-said.js";
import { lineOpenToEveryone } from "./rules/line-open-to-everyone.js";
import { lineOrderDoubtful } from "./rules/line-order-doubtful.js";
import { lineOutranked } from "./rules/line-outranked.js";
import { lineOutsidePool } from "./rules/line-outside-pool.js";
import { lineShadowed } from "./rules/line-shadowed.js";
import { lineWithoutResponse } from "./rules/line-without-response.js";
import { lineWithoutSpeaker } from "./rules/line-without-speaker.js";
import { linkAfterGoodbye } from "./rules/link-after-goodbye.js";
import { linkBroken } from "./rules/link-broken.js";
import { orChainLeak } from "./rules/or-chain-leak.js";
import { overrideLost } from "./rules/override-lost.js";
import { pluginDamaged } from "./rules/plugin-damaged.js";
import { questNeverStarted } from "./rules/quest-never-started.js";
import { questWithoutStoryNode } from "./rules/quest-without-story-node.js";
import { recordDeleted } from "./rules/record-deleted.js";
import { responseNumberInvalid } from "./rules/response-number-invalid.js";
import { runOnSuspect } from "./rules/run-on-suspect.js";
import { seqMissing } from "./rules/seq-missing.js";
import { seqStale } from "./rules/seq-stale.js";
import { speakerCannotTalk } from "./rules/speaker-cannot-talk.js";
import { stageUnknown } from "./rules/stage-unknown.js";
import { topicDataSwapped } from "./rules/topic-data-swapped.js";
import { topicSubtypeRepeated } from "./rules/topic-subtype-repeated.js";
import { topicSubtypeUnknown } from "./rules/topic-subtype-unknown.js";
import { topicUnreachable } from "./rules/topic-unreachable.js";
import { topicWithoutBranch } from "./rules/topic-without-branch.js";
import { topicWithoutQuest } from "./rules/topic-without-quest.js";
import { voiceMissing } from "./rules/voice-missing.js";

/** All rules in report order, which is the order in which the game applies the corresponding checks to a line. */
export const RULES: readonly Rule[] = [
  questNeverStarted,
  questWithoutStoryNode,
  aliasCannotFill,
  seqMissing,
  seqStale,
  branchWithoutQuest,
  branchWithoutStart,
  branchQuestMisresolved,
  branchBlocksMenu,
  branchWithoutExit,
  topicWithoutQuest,
  topicWithoutBranch,
  topicUnreachable,
  topicSubtypeUnknown,
  topicSubtypeRepeated,
  topicDataSwapped,
  linkBroken,
  linkAfterGoodbye,
  continueWithoutLink,
  conditionsImpossible,
  orChainLeak,
  runOnSuspect,
  stageUnknown,
  aliasUnknown,
  formUnknown,
  formWrongType,
  lineOpenToEveryone,
  lineWithoutSpeaker,
  speakerCannotTalk,
  lineShadowed,
  lineOutsidePool,
  lineOutranked,
  lineMovedByOverride,
  lineOrderDoubtful,
  recordDeleted,
  overrideLost,
  // Must follow every rule that `explainsUnsaidLines`.
  lineNeverSaid,
  lineWithoutResponse,
  responseNumberInvalid,
  voiceMissing,
  // Must be last: damaged records are detected only when the other rules read them.
  pluginDamaged,
];
