import { PLAYER_BASE } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { Comparison } from "../../conditions/index.js";
import { getExpectedBoolean, getFunctionName, isRunOnSpeaker } from "../../dialogue/index.js";
import type { Actor, StaticGameData } from "../../game-data/index.js";

/** Returns the loaded NPC that `condition` requires as the speaker through GetIsID, or undefined. */
export function findRequiredActor(condition: Comparison, { actors }: StaticGameData): Actor | undefined {
  const { parameter1 } = condition.query;
  const requiresActor =
    getFunctionName(condition) === "GetIsID" &&
    isRunOnSpeaker(condition) &&
    parameter1 !== PLAYER_BASE &&
    getExpectedBoolean(condition);
  return requiresActor ? actors.get(parameter1 as LoadOrderFormId) : undefined;
}
