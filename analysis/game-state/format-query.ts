// Formats queries in the syntax that modders use and that `parseFact` accepts.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { toShortestFloat } from "../../bindings/records/index.js";
import { EVENT_FUNCTIONS, formatCallSyntax, type Operand } from "../../schema/conditions/index.js";
import { findUnloadedForm } from "../game-data/index.js";
import { PLACED_TYPES } from "../../schema/language/index.js";
import { formatFormId } from "../../bindings/io/index.js";
import {
  getParameterKind,
  GOLD,
  PLAYER_BASE,
  PLAYER_REFERENCE,
  type Query,
  type Ref,
} from "../../bindings/conditions/index.js";

/** The run-ons that are written as a keyword. */
export const RUN_ON_KEYWORDS: Readonly<Record<string, Pick<Ref, "kind" | "selector">>> = {
  Subject: { kind: "speaker", selector: 0 },
  Target: { kind: "target", selector: 0 },
  CombatTarget: { kind: "combatTarget", selector: 0 },
  LinkedReference: { kind: "linkedReference", selector: 0 },
  TargetsCombatTarget: { kind: "combatTarget", selector: 1 },
  TargetsLinkedReference: { kind: "linkedReference", selector: 1 },
};

export const ACTOR_TYPES = ["NPC_", "TACT"] as const;

/** Matches a name that the parser cannot mistake for a number, a FormID or a keyword. */
const UNAMBIGUOUS_NAME = /^(?!\d+$|(0x)?[\da-f]{8}$|(none|player|playerref|speaker|subject|target)$)\w+$/i;
/** Types with too many records to check an editor ID for uniqueness. */
const HIGH_VOLUME_TYPES: readonly string[] = [...PLACED_TYPES, "CELL"];

export const formatFloat = (value: number): string => String(toShortestFloat(value));

/** Returns the editor ID of `form` if it is unique within its record type, or else the form key. */
export function formatFormName(form: LoadOrderFormId, order: LoadOrder): string {
  if (form === 0) return "None";
  if (form === PLAYER_REFERENCE) return "PlayerRef";
  if (form === PLAYER_BASE) return "Player";
  if (form === GOLD) return "Gold001";
  if (!order.ownerOf(form)) return formatFormId(form);
  const unloaded = findUnloadedForm(form, order);
  if (unloaded && order.findEditorId(unloaded.editorId, [unloaded.type]).length === 0) return unloaded.editorId;
  const record = order.get(form);
  const editorId = record?.editorId ?? "";
  const isUnambiguous =
    record &&
    UNAMBIGUOUS_NAME.test(editorId) &&
    (HIGH_VOLUME_TYPES.includes(record.type) || order.findEditorId(editorId, [record.type]).length === 1);
  return isUnambiguous ? editorId : order.keyOf(form);
}

function formatAliasName(quest: LoadOrderFormId, id: number, order: LoadOrder): string {
  const aliases = order.get(quest, "QUST")?.aliases ?? [];
  const name = aliases.find((alias) => alias.id === id)?.name ?? "";
  const matches = aliases.filter((alias) => alias.name?.toLowerCase() === name.toLowerCase());
  return /^(?!\d+$)\w+( \w+)*$/.test(name) && matches.length === 1 ? name : String(id);
}

const formatEventMember = (letters: number): string =>
  /^\w\w$/.exec(String.fromCharCode(letters & 0xff, (letters >>> 8) & 0xff))?.[0] ?? "None";

function hasWrongType(form: LoadOrderFormId, types: readonly string[], order: LoadOrder): boolean {
  const type = order.typeOf(form);
  return type !== undefined && types.length > 0 && !types.includes(type);
}

/** The parser checks the type of an editor ID but not that of a form key, so a form of the wrong type gets its key. */
const formatTypedName = (form: LoadOrderFormId, types: readonly string[], order: LoadOrder): string =>
  hasWrongType(form, types, order) ? order.keyOf(form) : formatFormName(form, order);

/** A base actor stands for its reference. */
export const listRefTypes = (types: readonly string[]): readonly string[] =>
  types.includes("PACK") ? types : [...ACTOR_TYPES, ...types];

function toRefOperand({ kind, id, selector }: Ref, types: readonly string[], order: LoadOrder): Operand {
  switch (kind) {
    case "form":
      return id === PLAYER_REFERENCE ? "Player" : formatTypedName(id, listRefTypes(types), order);
    case "alias":
      return { kind, quest: formatFormName(id, order), name: formatAliasName(id, selector, order) };
    case "packageData":
      return { kind, name: String(selector) };
    case "eventMember":
      return { kind, quest: formatFormName(id, order), name: formatEventMember(selector) };
    case "eventQuery": {
      const name = `${EVENT_FUNCTIONS[selector & 0xffff] ?? selector & 0xffff}:${formatEventMember(selector >>> 16)}`;
      return { kind, quest: formatFormName(id, order), name };
    }
    default:
      return Object.keys(RUN_ON_KEYWORDS).find(
        (name) => RUN_ON_KEYWORDS[name].kind === kind && RUN_ON_KEYWORDS[name].selector === selector,
      )!;
  }
}

/** Whether parameter 1 is a loaded record of a type that the function does not take. */
export function hasWrongParameterType({ function: conditionFunction, parameter1 }: Query, order: LoadOrder): boolean {
  const kind = getParameterKind(conditionFunction, 0, 0);
  return kind?.valueType === "form" && hasWrongType(parameter1 as LoadOrderFormId, kind.targets, order);
}

function toArgumentOperand(query: Query, position: 0 | 1, order: LoadOrder): Operand {
  const argument = position === 0 ? query.parameter1 : query.parameter2;
  const kind = getParameterKind(query.function, position, query.parameter1)!;
  if (typeof argument === "string") return argument;
  if (typeof argument === "object") return toRefOperand(argument, "targets" in kind ? kind.targets : [], order);
  if (kind.valueType === "form") return formatTypedName(argument, kind.targets, order);
  return (
    (kind.valueType === "enum" && kind.names[argument]) ||
    (kind.valueType === "float" ? formatFloat(argument) : String(argument))
  );
}

/** Formats `query` in the `fact` style without normalizing it, as in `Target.GetItemCount(Gold001)`. */
export function formatQuery(query: Query, order: LoadOrder): string {
  const { name, parameters } = query.function;
  const operands = parameters.map((_, position) => toArgumentOperand(query, position as 0 | 1, order));
  return formatCallSyntax(
    { name, runOn: query.runOn && toRefOperand(query.runOn, PLACED_TYPES, order), arguments: operands },
    "fact",
  );
}
