// The incoming edges of topics. Each reverse index is built on first use.

import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { AnyRecord } from "../../../bindings/records/index.js";
import { LinkIndex } from "../../game-data/index.js";
import type { FormStore } from "./form-store.js";
import type { Branch, Line, Scene, SceneDialogueAction, Topic } from "./types.js";

/**
 * An "exclusive" edge leads from any line of an exclusive branch to its starting topic, and a "shared" edge from a line
 * to its shared info.
 */
export interface LineEdge {
  readonly kind: "link" | "walkAway" | "exclusive" | "shared";
  readonly line: Line;
}

export interface ScriptReference {
  readonly kind: "package" | "script";
  readonly record: AnyRecord;
}

export type IncomingEdge =
  | LineEdge
  | { readonly kind: "menu" | "blocking" | "favor"; readonly branch: Branch }
  | { readonly kind: "bark" }
  | { readonly kind: "scene"; readonly action: SceneDialogueAction }
  | ScriptReference
  | { readonly kind: "unknown"; readonly master: string };

export class TopicGraph {
  readonly #store: FormStore;
  #branchesByStartingTopic: Map<LoadOrderFormId, Branch[]> | undefined;
  readonly #actionsByScene = new Map<Scene, Map<LoadOrderFormId, SceneDialogueAction[]>>();
  #scenesByTopic: LinkIndex | undefined;

  constructor(store: FormStore) {
    this.#store = store;
  }

  /** Returns the edges into `topic` that require no preceding line. */
  getRootEdges(topic: Topic): IncomingEdge[] {
    if (topic.kind === "bark") {
      // The player requests rumors from the menu.
      const branch =
        topic.subtypeCode === "RUMO" && this.getBranchesStartingAt(topic).find(({ isTopLevel }) => isTopLevel);
      return [branch ? { kind: "menu", branch } : { kind: "bark" }];
    }
    if (topic.kind === "shared") return [];
    const edges: IncomingEdge[] = [];
    if (topic.kind !== "scene") {
      for (const branch of this.getBranchesStartingAt(topic)) {
        if (branch.isBlocking) edges.push({ kind: "blocking", branch });
        if (branch.isTopLevel) edges.push({ kind: branch.isForFavors ? "favor" : "menu", branch });
      }
    }
    if (edges.length === 0) for (const action of this.getSceneActions(topic)) edges.push({ kind: "scene", action });
    const master = topic.missingMaster;
    return master ? [...edges, { kind: "unknown", master }] : edges;
  }

  getLineEdges(topic: Topic): LineEdge[] {
    const createEdges = (kind: LineEdge["kind"], lines: readonly Line[]): LineEdge[] =>
      lines.map((line) => ({ kind, line }));
    if (topic.kind === "shared")
      return topic.lines.flatMap((line) => createEdges("shared", this.getSharedInfoUsers(line)));
    const exclusiveLines = this.getBranchesStartingAt(topic)
      .filter((branch) => branch.isExclusive)
      .flatMap((branch) => branch.topics.filter((other) => other !== topic).flatMap((other) => other.lines));
    return [
      ...createEdges("link", this.#getReferencingLines("link", topic.id)),
      ...createEdges("walkAway", this.#getReferencingLines("walkAway", topic.id)),
      ...createEdges("exclusive", exclusiveLines),
    ];
  }

  /** Returns the lines that use the responses of `sharedInfo`. */
  getSharedInfoUsers(sharedInfo: Line): readonly Line[] {
    return this.#getReferencingLines("sharedInfo", sharedInfo.id);
  }

  getBranchesStartingAt(topic: Topic): readonly Branch[] {
    this.#branchesByStartingTopic ??= Map.groupBy(this.#store.branches, (branch) => branch.startingTopicId);
    return this.#branchesByStartingTopic.get(topic.id) ?? [];
  }

  getSceneActions(topic: Topic): SceneDialogueAction[] {
    const groupActions = (scene: Scene): Map<LoadOrderFormId, SceneDialogueAction[]> =>
      Map.groupBy(scene.dialogueActions, (action) => action.topicId);
    return this.getScenes(topic).flatMap(
      (scene) => this.#actionsByScene.getOrInsertComputed(scene, groupActions).get(topic.id) ?? [],
    );
  }

  getScenes(topic: Topic): Scene[] {
    const store = this.#store;
    const { items, offsets } = store.sceneColumns.getColumn("actions.topic");
    const scenes = new Set((this.#scenesByTopic ??= new LinkIndex(items.values, offsets)).findRows(topic.id));
    const winners = store.order.winners("SCEN");
    return [...scenes].filter((index) => !winners.isDeleted(index)).map((index) => store.getSceneByIndex(index));
  }

  #getReferencingLines(field: "link" | "walkAway" | "sharedInfo", id: LoadOrderFormId): Line[] {
    const store = this.#store;
    const { firstVersions } = store.versionIndex;
    // Sort as `DialogueModel.lines` does, so that an override does not change the order.
    const lineIndexes = store.lineColumns.backlinks[field]
      .findRows(id)
      .sort((a, b) => firstVersions[a] - firstVersions[b]);
    return lineIndexes.flatMap((index) => store.getLineByIndex(index) ?? []);
  }
}

/** Returns whether the flags of `line` allow the conversation to continue along an edge of this `kind`. */
export function isTraversable({ kind, line }: LineEdge): boolean {
  if (line.isDeleted) return false;
  if (kind === "link") return !line.has("goodbye");
  return kind !== "walkAway" || line.has("walkAway");
}
