// Evaluates whether each alias of a quest fills at quest start. A required alias that cannot fill prevents the start.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { isOfficialMaster } from "../../bindings/discovery/index.js";
import type { RecordOf } from "../../bindings/records/index.js";
import type { FunctionContext, Subject } from "../condition-functions/index.js";
import { createRef, PLAYER_BASE, PLAYER_REFERENCE, type Verdict } from "../../bindings/conditions/index.js";
import type { Speaker, Speakers } from "./speakers.js";
import type { Alias, Quest, StaticGameData } from "../game-data/index.js";

export interface AliasFill {
  readonly id: number;
  readonly name: string;
  readonly isLocation: boolean;
  readonly optional: boolean;
  /** Whether the alias allows the quest to start. An alias that starts empty by design is `yes`. */
  readonly fills: Verdict;
  readonly how:
    | "reference"
    | "unique-actor"
    | "location"
    | "external"
    | "created"
    | "from-alias"
    | "event"
    | "conditions"
    | "forced"
    | "none";
  /** The reference, NPC or location that fills the alias in the game state, or 0 if unknown. */
  readonly filledBy: LoadOrderFormId;
  readonly speaker: Speaker | undefined;
  readonly reason: string;
  /** The NPC or form list that adds voice types to the alias for dialogue export, or 0. */
  readonly voices: LoadOrderFormId;
}

type AliasView = RecordOf<"QUST">["aliases"][number];

/** Whether `alias` takes a mod's Unique Actor. The actors of the game's own masters are assumed to be placed. */
const needsPlacement = ({ uniqueActor }: Alias, { order, forms }: StaticGameData): boolean =>
  uniqueActor !== PLAYER_BASE &&
  forms.hasType(uniqueActor, "NPC_") &&
  !isOfficialMaster(order.ownerOf(uniqueActor)?.name ?? "");

/** Whether `alias` takes a Unique Actor that no plugin places, and that no script or alias can create. */
function isNeverPlaced(alias: Alias, gameData: StaticGameData): boolean {
  const { order, quests, placements, runtimeChanges } = gameData;
  const npc = alias.uniqueActor;
  if (!needsPlacement(alias, gameData) || placements.findReference(npc) || runtimeChanges.findCause(npc)) return false;
  const createsActor = (id: LoadOrderFormId): boolean =>
    quests
      .get(id)!
      .aliases.values()
      .some(({ createdObject }) => createdObject === npc);
  return !order.winners("QUST").ids.some(createsActor);
}

/** Returns the reason why `alias` can never fill, or undefined if there is none. */
function findFillError(alias: Alias, quest: Quest, gameData: StaticGameData): string | undefined {
  const { forms, order, quests } = gameData;
  if (alias.sourceAlias >= 0) {
    const source = quest.aliases.get(alias.sourceAlias);
    if (!source) return `it is filled from alias ${alias.sourceAlias}, which the quest does not have`;
    if (source.position >= alias.position) return "it is filled from an alias that does not come before it in the list";
  }
  const form = alias.form || alias.uniqueActor || alias.createdObject;
  if (form && forms.isAbsent(form)) return `${forms.getLabel(form)} does not exist`;
  const record = form ? order.get(form) : undefined;
  if (record?.isDeleted) return `${forms.getLabel(form)} is deleted by ${record.plugin.name}`;
  if (isNeverPlaced(alias, gameData)) return `no reference places ${forms.getLabel(form)}, and nothing creates one`;
  const externalQuest = alias.externalQuest;
  const isBroken =
    externalQuest &&
    !forms.isInMissingMaster(externalQuest) &&
    !quests.get(externalQuest)?.aliases.has(alias.externalAlias);
  return isBroken ? `it copies an alias that ${forms.getLabel(externalQuest)} does not have` : undefined;
}

function getFillType(view: AliasView, alias: Alias, quest: Quest): AliasFill["how"] {
  if (alias.form) return view.kind === "location" ? "location" : "reference";
  if (alias.uniqueActor) return "unique-actor";
  if (alias.createdObject) return "created";
  if (alias.externalQuest) return "external";
  if (alias.sourceAlias >= 0) return "from-alias";
  if (view.fromEvent) return "event";
  return alias.isFilledBySearch ? "conditions" : quest.forcedAliases.includes(alias.id) ? "forced" : "none";
}

type AliasFillResult = readonly [fills: Verdict, reason: string];

const RESULTS_BY_FILL_TYPE: Partial<Record<AliasFill["how"], AliasFillResult>> = {
  "from-alias": ["maybe", "it is filled by a search relative to another alias"],
  event: ["maybe", "it is filled from the event that starts the quest"],
  conditions: ["maybe", "it is filled by a search for its match conditions"],
  forced: ["yes", "another alias is forced into it"],
  none: ["yes", "it starts empty, and a script can fill it"],
};

/** Evaluates an alias that is filled with a specific form or from an external alias. */
function evaluateSpecificFill({ aliasFlags }: AliasView, alias: Alias, gameData: StaticGameData): AliasFillResult {
  const { forms, locationIndex } = gameData;
  const form = alias.form || alias.uniqueActor || alias.createdObject;
  if (form === PLAYER_REFERENCE || form === PLAYER_BASE) return ["yes", "it is filled with the player"];
  const label = forms.getLabel(form || alias.externalQuest);
  if (!form) return ["maybe", `it copies an alias of ${label}, which must be running and have it filled`];
  if (forms.isInMissingMaster(form)) return ["maybe", `${label} is not loaded: ${forms.describeMissingMaster(form)}`];
  const reference = needsPlacement(alias, gameData) ? gameData.placements.findReference(form) : form;
  if (!reference)
    return ["maybe", `no loaded reference places ${label}, so it must be created before the quest starts`];
  const placed = locationIndex.getPlacedRecord(reference);
  if (placed?.startsDisabled && !aliasFlags.includes("allowDisabled")) {
    return ["maybe", `${label} starts disabled, and the alias lacks Allow Disabled`];
  }
  if (placed?.startsDead && forms.hasType(reference, "ACHR") && !aliasFlags.includes("allowDead")) {
    return ["maybe", `${label} starts dead, and the alias lacks Allow Dead`];
  }
  return ["yes", `it is filled with ${label}`];
}

const isFillStated = ({ kind, isDefaultFill }: Subject): boolean =>
  !isDefaultFill && kind !== "unknown" && kind !== "nothing";

export function evaluateAliasFills(
  questId: LoadOrderFormId,
  context: FunctionContext,
  speakers: Speakers,
): AliasFill[] {
  const { gameData } = context;
  const quest = gameData.quests.get(questId);
  return (gameData.order.get(questId, "QUST")?.aliases ?? []).flatMap((view) => {
    const alias = quest!.aliases.get(view.id ?? NaN);
    if (!alias) return [];
    const how = getFillType(view, alias, quest!);
    const fill = context.resolveSubject(createRef("alias", questId, alias.id));
    const fillError = findFillError(alias, quest!, gameData);
    const [fills, reason]: AliasFillResult = isFillStated(fill)
      ? ["yes", "the game state fills it"]
      : fillError
        ? ["no", fillError]
        : (RESULTS_BY_FILL_TYPE[how] ?? evaluateSpecificFill(view, alias, gameData));
    return {
      id: alias.id,
      name: view.name ?? "",
      isLocation: view.kind === "location",
      optional: alias.isOptional,
      fills,
      how,
      filledBy: fill.reference || fill.base,
      speaker:
        fill.speakerIndex >= 0 && fill.speakerIndex !== gameData.speakerTable.any
          ? speakers.getByIndex(fill.speakerIndex)
          : undefined,
      reason,
      voices: gameData.order.idOf(view.voiceTypes),
    };
  });
}

export function isStoppedByAlias(questId: LoadOrderFormId, context: FunctionContext): boolean {
  const quest = context.gameData.quests.get(questId);
  const preventsStart = (alias: Alias): boolean =>
    !alias.isOptional &&
    findFillError(alias, quest!, context.gameData) !== undefined &&
    !isFillStated(context.resolveSubject(createRef("alias", questId, alias.id)));
  return quest !== undefined && quest.aliases.values().some(preventsStart);
}
