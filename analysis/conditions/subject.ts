// Resolves a run-on or a reference parameter to the game object that it denotes.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { ConditionFunction } from "../../schema/conditions/index.js";
import {
  createRef,
  getFunction,
  isPlayer,
  isSameRef,
  PLAYER,
  PLAYER_BASE,
  PLAYER_REFERENCE,
  type Query,
  type Ref,
  SPEAKER,
} from "../../bindings/conditions/index.js";
import type { Subject } from "../condition-functions/index.js";
import type { Fact, FactIndex } from "../game-state/index.js";
import type { Alias, Quest, StaticGameData } from "../game-data/index.js";

function createSubject(
  kind: Subject["kind"],
  name: Ref,
  speakerIndex: number,
  base: LoadOrderFormId = 0,
  reference: LoadOrderFormId = 0,
  isDefaultFill = false,
): Subject {
  return { kind, name, base, reference, speakerIndex, isDefaultFill };
}

const markDefaultFill = ({ kind, name, speakerIndex, base, reference }: Subject): Subject =>
  createSubject(kind, name, speakerIndex, base, reference, true);

const SPEAKER_SUBJECT = createSubject("speaker", SPEAKER, -1);

export class SubjectResolver {
  readonly #definedFills = new Map<Alias, Subject>();
  readonly #doesNotExist = getFunction("DoesNotExist");
  readonly #isAliasRef = getFunction("GetIsAliasRef");
  readonly #isAliasLocation = getFunction("LocAliasIsLocation");

  constructor(
    private readonly gameData: StaticGameData,
    private readonly facts: FactIndex,
  ) {}

  resolve(name: Ref, newGame: boolean): Subject {
    if (name.kind === "speaker") return SPEAKER_SUBJECT;
    if (name.kind === "alias") return this.#resolveAlias(name, newGame);
    if (name.kind === "form" || isPlayer(name)) return this.#resolveForm(name.id, false);
    return this.#createGenericSubject(this.#isStatedEmpty(name) ? "nothing" : "unknown", name);
  }

  /** Like `resolve`, but treats a form in a missing master as an NPC, so that the fact applies when that NPC speaks. */
  resolveInFact(name: Ref, newGame: boolean): Subject {
    return name.kind === "form" ? this.#resolveForm(name.id, true) : this.resolve(name, newGame);
  }

  #createGenericSubject(
    kind: Subject["kind"],
    name: Ref,
    base: LoadOrderFormId = 0,
    reference: LoadOrderFormId = 0,
  ): Subject {
    return createSubject(kind, name, this.gameData.speakerTable.any, base, reference);
  }

  /** A base in a missing master may be a leveled list or not an actor, so it gets no speaker index of its own. */
  #createInstanceSubject(base: LoadOrderFormId, name: Ref, reference: LoadOrderFormId = 0): Subject {
    const speakerIndex = this.gameData.actors.get(base)?.speakerIndex ?? -1;
    return speakerIndex < 0
      ? this.#createGenericSubject("copy", name, base === PLAYER_BASE ? 0 : base, reference)
      : createSubject("copy", name, speakerIndex, base, reference);
  }

  /** `treatMissingAsNpc` selects whether a form in a missing master is an NPC or a reference. */
  #resolveForm(form: LoadOrderFormId, treatMissingAsNpc: boolean): Subject {
    const { actors, forms, locationIndex, speakerTable } = this.gameData;
    if (form === PLAYER_REFERENCE || form === PLAYER_BASE)
      return createSubject("actor", PLAYER, speakerTable.player, PLAYER_BASE, PLAYER_REFERENCE);
    const name = createRef("form", form);
    const actor = actors.get(form);
    if (actor) return createSubject("actor", name, actor.speakerIndex, form);
    if (forms.isInMissingMaster(form)) {
      return treatMissingAsNpc
        ? createSubject("actor", name, speakerTable.internMissingNpc(form), form)
        : this.#createGenericSubject("copy", name, 0, form);
    }
    if (forms.isAbsent(form)) return this.#createGenericSubject("nothing", name);
    if (forms.hasType(form, "LCTN")) return this.#createGenericSubject("location", name, form);

    const base = locationIndex.getBase(form);
    const placed = actors.get(base);
    const isSingleInstance = placed && placed.speakerIndex >= 0 && locationIndex.hasSingleInstance(placed);
    return isSingleInstance
      ? createSubject("actor", createRef("form", base), placed.speakerIndex, base, form)
      : this.#createInstanceSubject(base, name, form);
  }

  #isStatedEmpty(name: Ref): boolean {
    const facts = this.facts.findFacts(this.#doesNotExist, 0);
    return facts.length > 0 && facts.findLast(({ fact }) => isSameRef(fact.query.runOn!, name))?.fact.low === 1;
  }

  /**
   * Returns the last query on `alias` that is stated to be 1. Ignores those that run on an alias, which could recurse.
   */
  #findStatedQuery(alias: Ref, conditionFunction: ConditionFunction): Query | undefined {
    const facts = this.facts.findFacts(conditionFunction, alias);
    if (facts.length === 0) return undefined;
    const assertsAlias = ({ low, query }: Fact): boolean =>
      low === 1 && isSameRef(query.parameter1 as Ref, alias) && query.runOn?.kind !== "alias";
    return facts.findLast(({ fact }) => assertsAlias(fact))?.fact.query;
  }

  #findStatedFill(alias: Ref): Subject | undefined {
    if (this.#isStatedEmpty(alias)) return this.#createGenericSubject("nothing", alias);
    const filler = this.#findStatedQuery(alias, this.#isAliasRef)?.runOn;
    if (filler) return this.resolveInFact(filler, false);
    const location = this.#findStatedQuery(alias, this.#isAliasLocation)?.parameter2 as LoadOrderFormId | undefined;
    return location ? this.#createGenericSubject("location", createRef("form", location), location) : undefined;
  }

  /** Follows external aliases to the end of the chain. Every alias in the chain gets the `name` of the last. */
  #resolveAlias(initialAlias: Ref, newGame: boolean): Subject {
    let visited: Set<Alias> | undefined;
    for (let name = initialAlias; ;) {
      const stated = this.#findStatedFill(name);
      if (stated) return stated;
      const quest = this.gameData.quests.get(name.id);
      const alias = quest?.aliases.get(name.selector);
      if (!alias || visited?.has(alias)) {
        // The unreadable rest of a damaged quest may define the alias.
        const isAbsent = quest && name === initialAlias && !this.gameData.order.get(name.id)?.problem;
        return this.#createGenericSubject(isAbsent ? "nothing" : "unknown", name);
      }
      if (!alias.externalQuest) {
        const isEmpty = newGame && startsEmpty(alias, quest!);
        return isEmpty
          ? markDefaultFill(this.#createGenericSubject("nothing", name))
          : (this.#definedFills.get(alias) ?? this.#resolveDefinedFill(alias, name));
      }
      (visited ??= new Set()).add(alias);
      name = createRef("alias", alias.externalQuest, alias.externalAlias);
    }
  }

  #resolveDefinedFill(alias: Alias, name: Ref): Subject {
    const form = alias.uniqueActor || alias.form;
    const target = form
      ? this.#resolveForm(form, form === alias.uniqueActor)
      : alias.createdObject && this.#createInstanceSubject(alias.createdObject, name);
    const fill =
      target && target.kind !== "nothing" ? markDefaultFill(target) : this.#createGenericSubject("unknown", name);
    this.#definedFills.set(alias, fill);
    return fill;
  }
}

function startsEmpty(alias: Alias, { forcedAliases }: Quest): boolean {
  const isNamed = alias.form || alias.uniqueActor || alias.createdObject;
  return !isNamed && !alias.isFilledBySearch && alias.sourceAlias < 0 && !forcedAliases.includes(alias.id);
}
