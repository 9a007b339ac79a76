// Decodes a row of the core's query table into a `Query`.

import { LITERAL, QueryWord, TARGET_IS_PLAYER } from "../../assembly/conditions/layout.js";
import { CtdaFlag, RunOn } from "../../assembly/conditions/ctda-layout.js";
import { CONDITION_FUNCTIONS, type ConditionFunction } from "../../schema/conditions/index.js";
import {
  type Argument,
  getParameterKind,
  PLAYER_AS_TARGET,
  type Query,
  createQuery,
  type Ref,
  createRef,
  SPEAKER,
  TARGET,
  UNREADABLE,
  usesRunOn,
} from "./query.js";

const reinterpretAsFloat = (bits: number): number => new Float32Array(Int32Array.of(bits).buffer)[0];

/** The core stores a literal comparand as a query row. For such a row, returns the number. */
export function decodeQuery(words: Int32Array, rowOffset: number, texts: readonly string[]): Query | number {
  const index = words[rowOffset + QueryWord.Function];
  if (index === LITERAL) return reinterpretAsFloat(words[rowOffset + QueryWord.Parameter1]);
  if (index === UNREADABLE.index) return createQuery(UNREADABLE, words[rowOffset + QueryWord.Parameter1] >>> 0);
  const conditionFunction = CONDITION_FUNCTIONS.get(index);
  if (!conditionFunction)
    return createQuery({ ...UNREADABLE, index, name: `Function${index}` }, words[rowOffset + QueryWord.Parameter1]);

  const parameter1 = decodeArgument(words, rowOffset, texts, conditionFunction, 0, 0);
  if (conditionFunction.name === "GetQuestRunning" && parameter1 === words[rowOffset + QueryWord.Quest] >>> 0)
    return { ...createQuery(conditionFunction, parameter1), isOwningQuest: true };
  const parameter2 = decodeArgument(words, rowOffset, texts, conditionFunction, 1, parameter1);
  return createQuery(
    conditionFunction,
    parameter1,
    parameter2,
    usesRunOn(conditionFunction) ? decodeRunOn(words, rowOffset) : undefined,
  );
}

function decodeRunOn(words: Int32Array, rowOffset: number): Ref {
  const quest = words[rowOffset + QueryWord.Quest] >>> 0;
  const selector = words[rowOffset + QueryWord.RunOnArgument];
  const swapped = words[rowOffset + QueryWord.Flags] & CtdaFlag.SwapsSubjectAndTarget ? 1 : 0;
  switch (words[rowOffset + QueryWord.RunOn]) {
    case RunOn.Subject:
      return resolveSpeakerOrTarget(words[rowOffset + QueryWord.Flags], false);
    case RunOn.Target:
      return resolveSpeakerOrTarget(words[rowOffset + QueryWord.Flags], true);
    case RunOn.Reference:
      return createRef("form", selector >>> 0);
    case RunOn.CombatTarget:
      return createRef("combatTarget", 0, swapped);
    case RunOn.LinkedReference:
      return createRef("linkedReference", 0, swapped);
    case RunOn.QuestAlias:
      return createRef("alias", quest, selector);
    case RunOn.EventData:
      return createRef("eventMember", quest, selector);
    default:
      return createRef("packageData", 0, selector);
  }
}

function decodeArgument(
  words: Int32Array,
  rowOffset: number,
  texts: readonly string[],
  conditionFunction: ConditionFunction,
  position: 0 | 1,
  parameter1: Argument,
): Argument {
  const wordIndex = QueryWord.Parameter1 + position;
  const stored = words[rowOffset + wordIndex];
  const flags = words[rowOffset + QueryWord.Flags];
  const quest = words[rowOffset + QueryWord.Quest] >>> 0;
  switch (getParameterKind(conditionFunction, position, parameter1)?.valueType) {
    case undefined:
      return 0;
    case "form":
      return stored >>> 0;
    case "reference":
      if (flags & CtdaFlag.UsesAliases) return createRef("alias", quest, stored);
      if (flags & CtdaFlag.UsesPackageData) return createRef("packageData", 0, stored);
      // A null reference in parameter 1 means the other participant in the conversation.
      if (stored === 0 && position === 0 && conditionFunction.parameters[0] !== "package") {
        return resolveSpeakerOrTarget(flags, words[rowOffset + QueryWord.RunOn] !== RunOn.Target);
      }
      return createRef("form", stored >>> 0);
    case "alias":
      return createRef("alias", quest, stored);
    case "eventSelector":
      return createRef("eventQuery", quest, stored);
    case "text":
      return texts[stored];
    case "float":
      return reinterpretAsFloat(stored);
    default:
      return conditionFunction.parameters[position] === "miscStat" ? stored >>> 0 : stored;
  }
}

/** Returns the speaker or the target. The swap flag in `flags` exchanges the two. */
function resolveSpeakerOrTarget(flags: number, isTarget: boolean): Ref {
  if (isTarget === ((flags & CtdaFlag.SwapsSubjectAndTarget) !== 0)) return SPEAKER;
  return flags & TARGET_IS_PLAYER ? PLAYER_AS_TARGET : TARGET;
}
