// The dialogue object graph. Its forms refer to each other, so they are declared together here, and the class that
// implements each one depends only on this file and on `FormStore`.

import type { Verdict } from "../../../bindings/conditions/index.js";
import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadedPlugin } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import type { INFO_FLAGS } from "../../../schema/records/index.js";

/** A quest, branch, topic, line or scene. A model has one object per form, so compare forms with `===`. */
export interface DialogueForm {
  readonly id: LoadOrderFormId;
  readonly key: FormKey;
  readonly record: { readonly editorId: string | undefined } | undefined;
  readonly editorId: string | undefined;
  /** The editor ID, or the key if there is none. Both are valid record references. */
  readonly label: string;
  /** The name of the missing master that defines the form, if any. An override can still provide `record`. */
  readonly missingMaster: string | undefined;
}

/** A QUST record. */
export interface Quest extends DialogueForm {
  /** Undefined if no loaded plugin has the form, or if the form is not a quest. */
  readonly record: RecordOf<"QUST"> | undefined;
  /** True if the quest is defined in a missing master and has no loaded override. */
  readonly isUnknown: boolean;
  /** False if the quest is not loaded. */
  readonly isStartGameEnabled: boolean;
  /** Undefined if the quest is not loaded. */
  readonly priority: number | undefined;
  /** The Story Manager event that starts the quest, such as "CLOC". */
  readonly event: string | undefined;
  /** True if only the Story Manager can start the quest and no node lists it. False if a missing master may list it. */
  readonly lacksStoryNode: boolean;
  readonly topics: readonly Topic[];
  readonly branches: readonly Branch[];
  readonly scenes: readonly Scene[];
}

/** A DLBR record. */
export interface Branch extends DialogueForm {
  readonly record: RecordOf<"DLBR">;
  /** The plugin of the winning version. */
  readonly plugin: LoadedPlugin;
  readonly isDeleted: boolean;
  /** @internal False if the record has no flags (DNAM). The branch then counts as top-level. */
  readonly hasFlags: boolean;
  readonly isTopLevel: boolean;
  readonly isBlocking: boolean;
  readonly isExclusive: boolean;
  /** True if the branch is offered while the player commands a follower, instead of in conversation. */
  readonly isForFavors: boolean;
  /** The quest that the record references (QNAM). */
  readonly quest: Quest | undefined;
  /** Whether `quest` exists and the game resolves the reference to it, although it fixes up the FormID twice. */
  readonly questResolution: Verdict;
  /** @internal */
  readonly startingTopicId: LoadOrderFormId;
  readonly startingTopic: Topic | undefined;
  readonly topics: readonly Topic[];
}

/**
 * How the game reaches a topic. A "bark" is selected by subtype, which includes hellos and rumors. A topic is
 * "unknown" if its record is not loaded or its subtype does not exist.
 */
export type TopicKind = "conversation" | "bark" | "scene" | "shared" | "unknown";

/** A DIAL record and its lines from all plugins. */
export interface Topic extends DialogueForm {
  /** @internal The topic index in the `LineVersionIndex`. */
  readonly index: number;
  /** Undefined if the loaded plugins only add lines to the topic. */
  readonly record: RecordOf<"DIAL"> | undefined;
  /** True if the quest and subtype are unknown, because only a missing master stores them. */
  readonly isUnknown: boolean;
  readonly questId: LoadOrderFormId;
  readonly quest: Quest | undefined;
  readonly branchId: LoadOrderFormId;
  /** Undefined if the topic has no branch, or if the branch is not loaded. */
  readonly branch: Branch | undefined;
  /** The four-character code, such as "HELO". Empty if the record has no subtype. */
  readonly subtypeCode: string;
  /** The subtype name, such as "Hello". */
  readonly subtype: string | undefined;
  readonly kind: TopicKind;
  readonly prompt: string | undefined;
  /** The lines in the order in which the game evaluates them, including deleted lines. */
  readonly lines: readonly Line[];
  /** True if at least one line is not deleted. Unlike `lines`, this does not compute the line order. */
  readonly hasLines: boolean;
  /** @internal True if `lines` required a merge, false if it is the file order. */
  readonly isMerged: boolean;
  /** @internal All versions of the topic's lines, in load order. */
  readonly versions: readonly LineVersion[];
  readonly history: TopicHistory;
  /** @internal Returns the index of `line` in `lines`. */
  getLinePosition(line: Line): number;
}

export type LineFlag = keyof typeof INFO_FLAGS;

/** An INFO record: one exchange with any number of responses. */
export interface Line extends DialogueForm {
  /** The index among the load order's INFO winners. */
  readonly index: number;
  readonly record: RecordOf<"INFO">;
  /** The topic that contains the line's last version. */
  readonly topic: Topic;
  readonly quest: Quest | undefined;
  /** The plugin of the winning version. */
  readonly plugin: LoadedPlugin;
  /** The name of the plugin that first defines the line. */
  readonly origin: string;
  readonly isDeleted: boolean;
  /** The zero-based index in `topic.lines`. */
  readonly position: number;
  readonly flags: LineFlag[];
  /** True if the line becomes invalid once spoken: permanently (Say Once) or until its reset time elapses. */
  readonly hasRepeatLimit: boolean;
  /** True if the line has a script fragment, which can change the game state. */
  readonly runsScript: boolean;
  /** The FormIDs of the linked topics, which may not exist. */
  readonly links: readonly LoadOrderFormId[];
  readonly walkAwayId: LoadOrderFormId;
  readonly sharedInfoId: LoadOrderFormId;
  /** @internal */
  readonly sharedInfoKey: FormKey | undefined;
  /** The numbers of the line's own responses, in file order. Voice file names contain them. */
  readonly responseNumbers: readonly number[];
  /** The line that provides the responses and audio: this line or its shared info. Undefined if that is not loaded. */
  readonly responseSource: Line | undefined;
  /** The text of all responses, joined by spaces. */
  readonly text: string;
  /** The menu text that the player selects: the line's own prompt, or else the topic's. */
  readonly prompt: string | undefined;
  has(flag: LineFlag): boolean;
}

/** A SCEN record. */
export interface Scene extends DialogueForm {
  readonly record: RecordOf<"SCEN">;
  readonly quest: Quest | undefined;
  /** Sorted by phase. */
  readonly dialogueActions: readonly SceneDialogueAction[];
  getAliasName(alias: number): string;
}

/** A scene action in which the actor that fills `alias` in the scene's quest speaks the topic `topicId`. */
export interface SceneDialogueAction {
  readonly scene: Scene;
  readonly topicId: LoadOrderFormId;
  readonly alias: number;
  /** The zero-based index of the start phase. */
  readonly phase: number;
}

/** One plugin's version of a line. A version that changes the topic is listed under both topics. */
export interface LineVersion {
  readonly line: Line;
  readonly plugin: LoadedPlugin;
  readonly record: RecordOf<"INFO">;
  readonly topic: Topic;
  /** The topic of the previous version. Undefined for the first version. */
  readonly formerTopic: Topic | undefined;
}

export interface LineChange {
  readonly line: Line;
  readonly plugin: LoadedPlugin;
  /** A line that changes topic is "adopted" in the new topic and "removed" in the former one. */
  readonly action: "added" | "overrode" | "moved" | "deleted" | "adopted" | "removed";
  /** The preceding line after `plugin` has loaded. */
  readonly after: Line | undefined;
}

/** A line whose position depends on unverified engine behavior, or differs from the position in xEdit. */
export interface OrderWarning {
  readonly line: Line;
  readonly plugin: LoadedPlugin;
  readonly message: string;
}

export interface TopicHistory {
  /** In load order. */
  readonly changes: readonly LineChange[];
  readonly warnings: readonly OrderWarning[];
}
