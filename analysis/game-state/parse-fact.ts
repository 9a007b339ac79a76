// Parses a fact such as `Player.GetItemCount(Gold001)>=100`. A condition in either printed style is also a fact.

import {
  type Argument,
  createQuery,
  createRef,
  findFunction,
  getFunction,
  getParameterKind,
  type Query,
  type Ref,
  SPEAKER,
  TARGET,
  usesRunOn,
} from "../../bindings/conditions/index.js";
import { CONDITION_FUNCTIONS, type ConditionFunction } from "../../schema/conditions/index.js";
import { PLACED_TYPES } from "../../schema/language/index.js";
import { ANY_NUMBER, getDomain, requiresForm } from "../condition-functions/index.js";
import { Fact, type FactOperator } from "./fact.js";
import type { NameResolver } from "./name-resolver.js";
import { normalizeQuery } from "./normalize-query.js";
import { equalsIgnoringCase, parseInteger, parseNumber, throwParseError, throwUnknownName } from "./tokens.js";

const MAX_FACT_LENGTH = 1000;

// A plugin name can contain any punctuation, so a form key is matched up to the file extension.
const KEY = String.raw`[\da-f]{1,6}\s*:.+?\.es[lmp]\b`;
const RUN_ON = String.raw`(?:Alias|Package|Event)\(.+?\)|(?:${KEY})?[^.(),=<>]*`;
const ARGUMENT = String.raw`\s*(alias [^,]+|(?:${KEY})?[^(),]*)`;
const CALL = String.raw`(?:(${RUN_ON})\.)?\s*(\w+)\s*(?:\(${ARGUMENT}(?:,${ARGUMENT})?\))?`;
const COMPARISON = String.raw`([=!<>]=|[=<>])\s*(${KEY}|\S+)(?:\s+OR)?`;
const FACT = new RegExp(String.raw`^${CALL}\s*(\[swapped\]\s*)?(?:${COMPARISON})?$`, "i");
/** The call syntax of the console and the Creation Kit wiki: `GetStageDone MQ101 20 == 1`. */
const SPACED_CALL = /^([\w./]+)\s+([\w:./]+)(?:\s+([\w:./]+))?(?=\s*(?:[=!<>]|$))/;
/** cmd.exe does not strip single quotes, and word processors substitute typographic quotes. */
const QUOTED = /^["'‘“](.*)["'’”]$/;
/** Matches a comparand that is not the name of a global. */
const LITERAL = /^(?:[-+.]|\d[\d.e+-]*$|0x[\da-f]{1,7}$|(?:true|false|Infinity|NaN)$)/i;

const stripQuotes = (text: string): string => text.trim().replace(QUOTED, "$1").trim();

function isNumericFunction(conditionFunction: ConditionFunction): boolean {
  const domain = getDomain(conditionFunction);
  return domain !== ANY_NUMBER && domain.high > 1;
}

/** The parts of a call, before any name is resolved. */
interface CallText {
  readonly runOn: string | undefined;
  readonly arguments: readonly string[];
  readonly isSwapped: boolean;
}

function parseArgument(
  text: string,
  conditionFunction: ConditionFunction,
  position: 0 | 1,
  parameter1: Argument,
  names: NameResolver,
): Argument {
  const kind = getParameterKind(conditionFunction, position, parameter1)!;
  switch (kind.valueType) {
    case "form":
      return names.resolveForm(text, kind.targets, position === 1 || !requiresForm(conditionFunction));
    case "reference":
      return names.resolveRef(text, kind.targets, true);
    case "alias":
    case "eventSelector": {
      const parsed = names.resolveQuestMember(text);
      if (parsed.kind === (kind.valueType === "alias" ? "alias" : "eventQuery")) return parsed;
      const expected = kind.valueType === "alias" ? "an alias" : "event data, such as MyQuest/GetIsID:R1";
      return throwParseError(`${text} is not ${expected}.`);
    }
    case "packageData":
      return parseInteger(text.replace(/^input /i, ""));
    case "text":
      return text;
    case "float":
      return parseNumber(text);
    case "enum": {
      const entry = Object.entries(kind.names).find(([, name]) => equalsIgnoringCase(name, text));
      if (!entry && !/^-?\d/.test(text)) throwUnknownName(text, "a value of this parameter", Object.values(kind.names));
      const value = parseInteger(entry?.[0] ?? text);
      return conditionFunction.parameters[position] === "miscStat" ? value >>> 0 : value;
    }
    default:
      return parseInteger(text);
  }
}

/** Applies the swap flag, which exchanges the speaker and the target. */
function swapParticipant(runOn: Ref): Ref {
  if (runOn.kind === "speaker" || runOn.kind === "target") return runOn.kind === "speaker" ? TARGET : SPEAKER;
  return runOn.kind === "combatTarget" || runOn.kind === "linkedReference" ? createRef(runOn.kind, 0, 1) : runOn;
}

function validateArgumentCount({ name, parameters }: ConditionFunction, count: number): void {
  // These parameters are optional, because the Creation Kit and modders leave them at 0.
  const requiredCount = parameters.filter(
    (type) => type !== "factionOptional" && !(type === "int" && name === "IsInCombat"),
  ).length;
  if (count >= requiredCount && count <= parameters.length) return;
  const expected = parameters.join(" and ").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  throwParseError(`${name} takes ${expected || "no parameter"}.`);
}

function parseQuery(conditionFunction: ConditionFunction, call: CallText, names: NameResolver): Query {
  // Only a text parameter can be empty.
  const texts = call.arguments.filter((text, position) => text || conditionFunction.parameters[position] === "string");
  validateArgumentCount(conditionFunction, texts.length);
  const subject = call.runOn ? names.resolveRef(call.runOn, PLACED_TYPES, !usesRunOn(conditionFunction)) : SPEAKER;
  const applySwap = (participant: Ref): Ref => (call.isSwapped ? swapParticipant(participant) : participant);

  let parameter1 = texts.length > 0 ? parseArgument(texts[0], conditionFunction, 0, 0, names) : 0;
  const parameter2 = texts.length > 1 ? parseArgument(texts[1], conditionFunction, 1, parameter1, names) : 0;
  // A null reference in parameter 1 means the other participant in the conversation.
  const isNull = typeof parameter1 === "object" && parameter1.kind === "form" && parameter1.id === 0;
  if (isNull && conditionFunction.parameters[0] !== "package")
    parameter1 = applySwap(subject.kind === "target" ? SPEAKER : TARGET);
  return createQuery(
    conditionFunction,
    parameter1,
    parameter2,
    usesRunOn(conditionFunction) ? applySwap(subject) : undefined,
  );
}

const parseComparand = (text: string, names: NameResolver): number | Query =>
  LITERAL.test(text)
    ? parseNumber(text)
    : createQuery(getFunction("GetGlobalValue"), names.resolveForm(text, ["GLOB"], true));

/** A fact without a comparison means `=1`. */
export function parseFact(text: string, names: NameResolver): Fact {
  if (text.length > MAX_FACT_LENGTH)
    throwParseError(`The fact has ${text.length} characters, expected at most ${MAX_FACT_LENGTH}.`);
  const unquotedText = stripQuotes(text);
  const [, runOn, name, parameter1, parameter2, swapFlag, operator = "=", valueText] =
    FACT.exec(unquotedText) ??
    FACT.exec(unquotedText.replace(SPACED_CALL, "$1($2,$3)").replace(/,\)/, ")")) ??
    throwParseError("Invalid syntax: expected a fact such as GetStage(MQ101)=20 or Player.GetItemCount(Gold001)=100.");
  const conditionFunction =
    findFunction(name) ??
    throwUnknownName(
      name,
      "a condition function",
      CONDITION_FUNCTIONS.values().map((candidate) => candidate.name),
    );
  const argumentTexts = [parameter1, parameter2].filter((argument) => argument !== undefined).map(stripQuotes);
  const call = { runOn: runOn?.trim(), arguments: argumentTexts, isSwapped: Boolean(swapFlag) };
  const query = normalizeQuery(parseQuery(conditionFunction, call, names));
  if (!valueText && isNumericFunction(query.function))
    throwParseError(`${conditionFunction.name} needs a value, as in ${unquotedText}=1.`);
  const value = valueText ? parseComparand(valueText, names) : 1;
  return new Fact(names.order, query, value, operator === "==" ? "=" : (operator as FactOperator));
}
