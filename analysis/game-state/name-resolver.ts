// Resolves the names in a fact: forms, actors, aliases and event data, in either printed style.

import {
  createRef,
  GOLD,
  PLAYER,
  PLAYER_BASE,
  PLAYER_REFERENCE,
  type Ref,
  SPEAKER,
} from "../../bindings/conditions/index.js";
import { isHardCoded, type LoadOrderFormId } from "../../bindings/formid/index.js";
import { createAmbiguousError, type LoadOrder, unquote } from "../../bindings/load-order/index.js";
import type { RecordType } from "../../bindings/records/index.js";
import { EVENT_FUNCTIONS } from "../../schema/conditions/index.js";
import { filterByName, findUnloadedFormId } from "../game-data/index.js";
import { ACTOR_TYPES, formatFormName, listRefTypes, RUN_ON_KEYWORDS } from "./format-query.js";
import { equalsIgnoringCase, parseInteger, throwParseError, throwUnknownName } from "./tokens.js";

const MAX_LISTED_QUESTS = 8;

const BUILT_IN_FORMS = new Map([
  ["none", 0],
  ["player", PLAYER_BASE],
  ["playerref", PLAYER_REFERENCE],
  ["gold001", GOLD],
]);

const PACKAGE_INPUT = /^(?:Package:|Package\(|input )\s*(-?\d+)\)?$/i;
const UNQUALIFIED_ALIAS = /^(?:Alias\((.+)\)|alias (.+))$/i;
const UNQUALIFIED_EVENT_MEMBER = /^Event\((\w+)\)$/i;
const EVENT_DATA = /^(\w+):(\w\w|None)$/i;

export class NameResolver {
  constructor(
    readonly order: LoadOrder,
    /** The quest of the aliases and event data that are written without one, or 0. */
    private readonly defaultQuest: LoadOrderFormId = 0,
  ) {}

  /**
   * Resolves `name` to a form with one of `types`. A form key may have any type, as the parameter of a condition may.
   * It may also have no record, if `mayBeAbsent`.
   */
  resolveForm(name: string, types: readonly string[], mayBeAbsent = false): LoadOrderFormId {
    const { order } = this;
    const builtIn = BUILT_IN_FORMS.get(name.toLowerCase());
    if (builtIn !== undefined) return builtIn;
    const id = order.idOf(name);
    if (id && (mayBeAbsent || order.typeOf(id) || isHardCoded(id) || order.ownerOf(id)?.missing)) return id;
    const match = id
      ? 0
      : this.#findByEditorId(name, types) ||
        findUnloadedFormId(name, types, order) ||
        (types.includes("NPC_") && this.#findActorByName(name));
    return match || order.idOf(order.require(name, ...(types as RecordType[])));
  }

  /** Resolves a run-on or a reference argument. `types` are those of the references that it may name. */
  resolveRef(text: string, types: readonly string[], mayBeAbsent = false): Ref {
    const input = PACKAGE_INPUT.exec(text)?.[1];
    if (input) return createRef("packageData", 0, parseInteger(input));
    if (UNQUALIFIED_ALIAS.test(text) || UNQUALIFIED_EVENT_MEMBER.test(text) || text.includes("/"))
      return this.resolveQuestMember(text);
    if (equalsIgnoringCase("Speaker", text)) return SPEAKER;
    const keyword = Object.entries(RUN_ON_KEYWORDS).find(([name]) => equalsIgnoringCase(name, text))?.[1];
    if (keyword) return createRef(keyword.kind, 0, keyword.selector);
    // Most names are actors. Looking those up first avoids reading every placed reference.
    const allowedTypes = listRefTypes(types);
    const isActor = allowedTypes.includes("NPC_") && this.order.findEditorId(text, ACTOR_TYPES).length > 0;
    const form = this.resolveForm(text, isActor ? ACTOR_TYPES : allowedTypes, mayBeAbsent);
    return form === PLAYER_BASE ? PLAYER : createRef("form", form);
  }

  /** Resolves an alias or a member of a start event: `Quest/Name`, or a name of the `record` style. */
  resolveQuestMember(text: string): Ref {
    const [, runOnAlias, argumentAlias] = UNQUALIFIED_ALIAS.exec(text) ?? [];
    const alias = runOnAlias ?? argumentAlias;
    if (alias) return this.#resolveMember(this.defaultQuest || this.#findQuestOfAlias(alias), alias);
    const slash = text.indexOf("/");
    if (slash >= 0)
      return this.#resolveMember(this.resolveForm(text.slice(0, slash).trim(), ["QUST"]), text.slice(slash + 1).trim());
    const name = text.replace(UNQUALIFIED_EVENT_MEMBER, "Event:$1");
    return this.#resolveMember(this.defaultQuest || throwUnqualified(name), name);
  }

  #resolveMember(quest: LoadOrderFormId, name: string): Ref {
    const [, selector, member] = EVENT_DATA.exec(name) ?? [];
    if (selector) {
      const letters = member.length === 2 ? member.toUpperCase().charCodeAt(0) | (member.charCodeAt(1) << 8) : 0;
      if (equalsIgnoringCase("Event", selector)) return createRef("eventMember", quest, letters);
      const index = EVENT_FUNCTIONS.findIndex((candidate) => equalsIgnoringCase(candidate, selector));
      if (index < 0) throwUnknownName(selector, "an event data function", EVENT_FUNCTIONS);
      return createRef("eventQuery", quest, (letters << 16) | index);
    }
    const aliases = this.order.get(quest, "QUST")?.aliases;
    const alias = aliases?.find((candidate) => equalsIgnoringCase(candidate.name, name));
    if (alias) return createRef("alias", quest, alias.id);
    if (!aliases || /^-?\d+$/.test(name)) return createRef("alias", quest, parseInteger(name));
    return throwUnknownName(
      name,
      `an alias of ${formatFormName(quest, this.order)}`,
      aliases.map((candidate) => candidate.name ?? ""),
    );
  }

  #findQuestOfAlias(name: string): LoadOrderFormId {
    const table = this.order.readColumnsSync("QUST", ["formId", "aliases.name"]);
    const aliasNames = table.getColumn("aliases.name");
    const quests = [...table.getColumn("formId").values].filter((_, row) =>
      aliasNames.get(row)?.some((candidate) => equalsIgnoringCase(candidate ?? undefined, name)),
    );
    if (quests.length === 1) return quests[0];
    if (quests.length === 0) throwUnqualified(name);
    const choices = quests.slice(0, MAX_LISTED_QUESTS).map((quest) => `${formatFormName(quest, this.order)}/${name}`);
    return throwParseError(`${quests.length} quests have the alias ${name}. Qualify it, as in ${choices.join(", ")}.`);
  }

  #findByEditorId(name: string, types: readonly string[]): LoadOrderFormId {
    const matches = this.order.findEditorId(unquote(name), types.length > 0 ? types : undefined);
    if (matches.length > 1)
      throw createAmbiguousError(name, "record", matches, ({ key, type, editorId }) => [key, type, editorId]);
    return this.order.idOf(matches[0]);
  }

  #findActorByName(text: string): LoadOrderFormId {
    const table = this.order.readColumnsSync(ACTOR_TYPES, ["formId", "name"]);
    const [ids, names] = [table.getColumn("formId").values, table.getColumn("name")];
    const rows = filterByName([...ids.keys()], (row) => names.get(row), text);
    if (rows.length <= 1) return rows.length === 1 ? ids[rows[0]] : 0;
    throw createAmbiguousError(text, "actor", rows, (row) => [
      this.order.keyOf(ids[row]),
      this.order.get(ids[row])?.editorId,
      String(names.get(row)),
    ]);
  }
}

function throwUnqualified(name: string): never {
  return throwParseError(`An alias or event data must be qualified with its quest, as in MyQuest/${name}.`);
}
