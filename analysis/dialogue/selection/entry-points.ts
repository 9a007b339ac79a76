// Evaluates the scenes and AI packages that make a speaker say a topic without the player choosing it.

import { MAYBE, NO, YES } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { findConflict, type ListId, type Requirement } from "../../conditions/index.js";
import { TemplateFlag } from "../../game-data/index.js";
import type { PackageHolder } from "../model/package-index.js";
import type { Scene } from "../model/types.js";
import { toVerdictCode, type ValidityEvaluation } from "./validity.js";

/** An action of any kind, performed by the actor that fills `alias`. */
interface SceneAction {
  readonly scene: Scene;
  readonly alias: number;
  readonly phase: number;
}

export interface PackageResult {
  readonly verdictCode: number;
  /** The holder through which the speaker most certainly has the package. Undefined if there is none. */
  readonly holder: PackageHolder | undefined;
  /** Whether the speaker has the package. */
  readonly holderCode: number;
  /** Whether the package's conditions pass. */
  readonly conditionsCode: number;
  /** True if the package has a schedule, or an earlier package of `holder` may run instead. */
  readonly mayBeDeferred: boolean;
}

export class EntryPoints {
  readonly #validity: ValidityEvaluation;
  readonly #packageResults = new Map<LoadOrderFormId, PackageResult>();
  readonly #sceneListCodes = new Map<ListId, number>();

  constructor(validity: ValidityEvaluation) {
    this.#validity = validity;
  }

  /** Returns whether the scene reaches `action` with the speaker as its actor. */
  evaluateSceneAction(action: SceneAction): number {
    const validity = this.#validity;
    const { scene, phase } = action;
    if (!scene.quest) return NO;
    const actorCode = validity.evaluateList(validity.context.lists.getActorList(action));
    const questCode = actorCode === NO ? NO : validity.evaluateQuestRunning(scene.quest);
    if (questCode === NO) return NO;
    const listCodes = validity.context.lists
      .getScenePhaseLists(scene, phase)
      .map((list) => this.#evaluateSceneList(list));
    const playingCode = this.needsScript(scene) ? MAYBE : this.#evaluatePlaying(scene) === NO ? NO : YES;
    return Math.min(actorCode, questCode, playingCode, ...listCodes);
  }

  /** Whether `scene` plays only if a script starts it, and no fact says that one has. */
  needsScript(scene: Scene): boolean {
    return this.#evaluatePlaying(scene) === MAYBE && !scene.record.sceneFlags.includes("beginOnQuestStart");
  }

  getSceneRequirements(action: SceneAction): Requirement[] {
    const { evaluator, speaker, context } = this.#validity;
    const { scene, phase } = action;
    const playingLists = this.needsScript(scene) ? [evaluator.playingList(scene.id)] : [];
    const lists = [context.lists.getActorList(action), evaluator.runningList(scene.quest!.id), ...playingLists];
    return [
      { lists, speaker, shouldPass: true },
      { lists: context.lists.getScenePhaseLists(scene, phase), speaker: evaluator.speakers.any, shouldPass: true },
    ];
  }

  /** Returns whether the speaker runs the package `record`. */
  evaluatePackage(record: RecordOf<"PACK">): PackageResult {
    const validity = this.#validity;
    const { order, lists, packages } = validity.context;
    const id = order.idOf(record);
    return this.#packageResults.getOrInsertComputed(id, () => {
      const holders = packages.getHolders(id);
      const holderCodes = holders.map((candidate) => this.#evaluateHolder(candidate));
      // A script can assign a package through an extension, and a missing master can hold one that nothing else does.
      const hasUnknownHolder = holders.length === 0 || validity.evaluator.gameData.runtimeChanges.isScripted(id);
      const holderCode = holderCodes.reduce((best, code) => Math.max(best, code), hasUnknownHolder ? MAYBE : NO);
      const holder = holderCode === NO ? undefined : holders.find((_, index) => holderCodes[index] === holderCode);
      const conditionsCode = validity.evaluateList(lists.getPackageList(record));
      const mayBeDeferred = hasSchedule(record) || (holder !== undefined && this.#hasEarlierPackage(holder, id));
      const statedCode = validity.evaluateList(validity.evaluator.getCurrentPackageList(id));
      const inferredCode = Math.min(holderCode, conditionsCode, mayBeDeferred ? MAYBE : YES);
      const verdictCode = statedCode === MAYBE ? inferredCode : statedCode;
      return { verdictCode, holder, holderCode, conditionsCode, mayBeDeferred };
    });
  }

  getPackageRequirements(record: RecordOf<"PACK">): Requirement[] {
    const { evaluator, speaker, context } = this.#validity;
    const { verdictCode, holder, holderCode, mayBeDeferred } = this.evaluatePackage(record);
    if (verdictCode === YES) return [];
    const lists = [context.lists.getPackageList(record)];
    if (holder?.kind === "alias")
      lists.push(evaluator.aliasList(holder.quest.id, holder.alias), evaluator.runningList(holder.quest.id));
    const isHolderStatable = holderCode === YES || holder?.kind === "alias" || holder?.kind === "scene";
    if (mayBeDeferred || !isHolderStatable) lists.push(evaluator.getCurrentPackageList(context.order.idOf(record)));
    return [
      { lists, speaker, shouldPass: true },
      ...(holder?.kind === "scene" ? this.getSceneRequirements(holder) : []),
    ];
  }

  #evaluatePlaying(scene: Scene): number {
    return this.#validity.evaluateList(this.#validity.evaluator.playingList(scene.id));
  }

  /** Scene conditions do not run on the speaker, so their subject is unknown. */
  #evaluateSceneList(list: ListId): number {
    const { evaluator } = this.#validity;
    const { any } = evaluator.speakers;
    return this.#sceneListCodes.getOrInsertComputed(list, () =>
      findConflict(evaluator.encoder.encodePass(evaluator.evaluateConditions(list, any)))
        ? NO
        : toVerdictCode(evaluator.verdict(list, any)),
    );
  }

  #evaluateHolder(holder: PackageHolder): number {
    const validity = this.#validity;
    const { evaluator, speaker } = validity;
    if (holder.kind === "list") return MAYBE;
    if (holder.kind === "scene") return this.evaluateSceneAction(holder);
    if (holder.kind === "alias") {
      const fillCode = validity.evaluateList(evaluator.aliasList(holder.quest.id, holder.alias));
      return fillCode === NO ? NO : Math.min(fillCode, validity.evaluateQuestRunning(holder.quest));
    }
    const { actors } = evaluator.gameData;
    const actor = speaker.kind === "actor" ? actors.get(speaker.id) : undefined;
    if (!actor) return speaker.kind === "missing" ? NO : MAYBE;
    if (actors.hasSource(actor, holder.id, TemplateFlag.Packages))
      return actors.findFirstSources(actor, TemplateFlag.Packages).values.length === 1 ? YES : MAYBE;
    // The NPC lists the package but inherits its packages, and it is unverified that the game then ignores its own.
    return actor.id === holder.id ? MAYBE : NO;
  }

  #hasEarlierPackage({ packages }: PackageHolder, id: LoadOrderFormId): boolean {
    const validity = this.#validity;
    const { order, lists } = validity.context;
    return packages.slice(0, packages.indexOf(id)).some((earlierId) => {
      const earlier = order.get(earlierId, "PACK");
      return !earlier || validity.evaluateList(lists.getPackageList(earlier)) !== NO;
    });
  }
}

function hasSchedule({ schedule }: RecordOf<"PACK">): boolean {
  return schedule !== undefined && (schedule.day !== "any" || schedule.month >= 0 || schedule.hour >= 0);
}
