// Descriptors for quests, stages and globals.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { createQuery, GAME_HOUR, getFunction, type Query } from "../../bindings/conditions/index.js";
import {
  createConstantColumn,
  createExactRange,
  createUnknownBoolean,
  FALSE_BY_DEFAULT,
  fromDefaultBoolean,
  isExact,
  type Quest,
  type ValueRange,
} from "../game-data/index.js";
import type { FunctionContext } from "./context.js";
import type { DescriptorTable, FunctionDescriptor, FunctionHandler } from "./descriptor.js";
import { ANY_NUMBER, BOOLEAN, createIntegerDomain } from "./domains.js";
import { createLowerBound, inferSameValue } from "./implications.js";

const CONSTANT_GLOBAL = 0x40;

const STARTS_WITH_GAME = createExactRange(1, "default", "it is Start Game Enabled");
const BLOCKED_BY_ALIAS = createUnknownBoolean("it is Start Game Enabled, but a required alias cannot fill");
const STARTED_BY_STAGE = createExactRange(1, "default", "setting a stage starts it");
const MAY_HAVE_STOPPED = createUnknownBoolean("its stage ends it, and a script may then stop it");
const MAY_HAVE_SHUT_DOWN = createUnknownBoolean(
  "its shut-down stage is set when it stops, but a script can also set it",
);
const STOPPED_BY_SCRIPT = createUnknownBoolean("it is Start Game Enabled, but a script may have stopped it");
const DELETED = createExactRange(0, "plugins", "the quest is deleted");
const NOT_STARTED = createExactRange(0, "default", "it is not Start Game Enabled, and the game is new");
const STARTED_BY_SCRIPT = createUnknownBoolean("it is not Start Game Enabled, so a script has to start it");
const STARTED_BY_EVENT = createUnknownBoolean("the Story Manager starts it");

/** Returns the stated range of the stage of `quest` if it is above 0, or else undefined. */
function getStatedStage(quest: LoadOrderFormId, context: FunctionContext): ValueRange | undefined {
  const stage = context.getStatedRange(createQuery(getFunction("GetStage"), quest));
  return stage && stage.low > 0 ? stage : undefined;
}

/**
 * The dialogue of a quest is evaluated on the assumption that no script has stopped the quest. A condition of another
 * quest tests exactly that, so it cannot assume it.
 */
function evaluateRunning(quest: Quest, id: LoadOrderFormId, context: FunctionContext, query: Query): ValueRange {
  if (quest.isDeleted) return DELETED;
  const stated = getStatedStage(id, context);
  if (stated) {
    const stage = isExact(stated) ? quest.stages.find(({ index }) => index === stated.low) : undefined;
    if (stage?.shutsDown) return MAY_HAVE_SHUT_DOWN;
    const mayHaveStopped = !isExact(stated) || stage?.ends;
    if (!quest.startGameEnabled || !(query.isOwningQuest || context.newGame))
      return mayHaveStopped ? MAY_HAVE_STOPPED : STARTED_BY_STAGE;
  }
  if (quest.startGameEnabled && !quest.hasEvent) {
    if (context.isStoppedByAlias(id)) return BLOCKED_BY_ALIAS;
    return context.newGame || query.isOwningQuest ? STARTS_WITH_GAME : STOPPED_BY_SCRIPT;
  }
  if (context.newGame && !quest.startGameEnabled) return NOT_STARTED;
  return quest.hasEvent ? STARTED_BY_EVENT : STARTED_BY_SCRIPT;
}

/**
 * Returns the stages that are set in a new game. Returns undefined if the game is not new, a stage is stated, or it is
 * unknown whether the quest runs.
 */
function getStartingStages(quest: Quest, id: LoadOrderFormId, context: FunctionContext): number[] | undefined {
  if (!context.newGame || getStatedStage(id, context)) return undefined;
  const running = context.getRange(createQuery(getFunction("GetQuestRunning"), id));
  if (!isExact(running)) return undefined;
  return running.low === 0 ? [] : quest.stages.filter(({ startsUp }) => startsUp).map(({ index }) => index);
}

const stagesByOrder = new WeakMap<LoadOrder, Map<LoadOrderFormId, readonly number[] | undefined>>();

/** Returns 0 and the stages of the quest `id`, sorted. Returns undefined if a missing master may define others. */
function listStages(id: LoadOrderFormId, order: LoadOrder): readonly number[] | undefined {
  return stagesByOrder
    .getOrInsertComputed(order, () => new Map())
    .getOrInsertComputed(id, () => {
      const quest = order.get(id, "QUST");
      if (!quest || quest.problem) return undefined;
      const mayBeOverridden =
        order.plugins.findLastIndex(({ missing }) => missing) > order.getPluginOfRecord(quest).position;
      if (mayBeOverridden) return undefined;
      return [...new Set([0, ...quest.stages.map(({ index }) => index ?? 0)])].sort((left, right) => left - right);
    });
}

function createQuestHandler(
  getRange: (quest: Quest, id: LoadOrderFormId, context: FunctionContext, query: Query) => ValueRange | undefined,
): FunctionHandler {
  return {
    computeColumn(query, context) {
      const quest = context.gameData.quests.get(query.parameter1 as LoadOrderFormId);
      const range = quest && getRange(quest, query.parameter1 as LoadOrderFormId, context, query);
      return range && createConstantColumn(range);
    },
  };
}

/** One source says that the two functions without "VM" never return a value. Skyrim.esm uses them as the others. */
const createVariableSynonym = (name: string): FunctionDescriptor => ({
  domain: ANY_NUMBER,
  normalize: ({ parameter1, parameter2 }) => createQuery(getFunction(name), parameter1, parameter2),
  unverified: "GetScriptVariable and GetQuestVariable read Papyrus variables.",
});

export const QUEST_FUNCTIONS: DescriptorTable = {
  GetQuestRunning: { domain: BOOLEAN, ...createQuestHandler(evaluateRunning) },
  // GetStage returns the highest stage set so far. Lower stages may have been skipped.
  GetStage: {
    domain: createIntegerDomain(0, 0xffff),
    listPossibleValues: ({ parameter1 }, order) => listStages(parameter1 as LoadOrderFormId, order),
    implications: [
      {
        from: "GetStageDone",
        sharesParameter1: true,
        infer: ({ low, query }) => (low === 1 ? createLowerBound(query.parameter2 as number) : undefined),
      },
    ],
    ...createQuestHandler((quest, id, context) => {
      const stages = getStartingStages(quest, id, context);
      return (
        stages &&
        createExactRange(
          stages.reduce((highest, stage) => Math.max(highest, stage), 0),
          "default",
        )
      );
    }),
  },
  GetStageDone: {
    domain: BOOLEAN,
    listPossibleValues: ({ parameter1, parameter2 }, order) =>
      listStages(parameter1 as LoadOrderFormId, order)?.includes(parameter2 as number) === false ? [0] : undefined,
    implications: [
      {
        from: "GetStage",
        sharesParameter1: true,
        infer: ({ low, high }, { parameter2 }) =>
          (parameter2 as number) > high ? false : (parameter2 === low && low === high && low > 0) || undefined,
      },
    ],
    ...createQuestHandler((quest, id, context, { parameter2 }) => {
      const stages = getStartingStages(quest, id, context);
      return stages && fromDefaultBoolean(stages.includes(parameter2 as number));
    }),
  },
  GetQuestCompleted: {
    domain: BOOLEAN,
    implications: [
      {
        from: "GetStage",
        sharesParameter1: true,
        infer: (fact, { parameter1 }, { quests }) =>
          (isExact(fact) &&
            quests
              .get(parameter1 as LoadOrderFormId)
              ?.stages.some(({ index, completes }) => completes && index === fact.low)) ||
          undefined,
      },
    ],
    ...createQuestHandler((quest, id, context) => {
      if (!context.newGame) return undefined;
      const highestStage = getStatedStage(id, context)?.high ?? -1;
      return quest.stages.some(({ index, completes }) => completes && index <= highestStage)
        ? undefined
        : FALSE_BY_DEFAULT;
    }),
  },
  GetGlobalValue: {
    domain: ANY_NUMBER,
    implications: [inferSameValue("GetCurrentTime", (_, { parameter1 }) => parameter1 === GAME_HOUR)],
    computeColumn({ parameter1 }, { gameData: { order }, newGame }) {
      const global = order.get(parameter1 as LoadOrderFormId, "GLOB");
      const isConstant = global && global.flags & CONSTANT_GLOBAL;
      if (!global || !(isConstant || newGame) || Number.isNaN(global.value)) return undefined;
      return createConstantColumn(createExactRange(global.value ?? 0, isConstant ? "plugins" : "default"));
    },
  },
  GetScriptVariable: createVariableSynonym("GetVMScriptVariable"),
  GetQuestVariable: createVariableSynonym("GetVMQuestVariable"),
};
