// A slow, simple evaluator that reads a scenario's plain data, one condition and one speaker at a time. A value is a
// pair of its lower and upper bounds.

import { GLOBALS, RACES, VOICE_LIST } from "./scenario.js";

const [NO, MAYBE, YES] = [0, 1, 2];
const createExactRange = (value) => [Number(value), Number(value)];
const UNKNOWN_BOOLEAN = [0, 1];
const ANY_RANK = [-2, 127];
const ANY_NUMBER = [-Infinity, Infinity];
const unionRanges = (ranges) => [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];

const PLAYER = { name: "Player" };
const UNKNOWN = { name: "unknown" };
const NOTHING = { name: "nothing" };

const OPERATORS = [
  (a, b) => a === b,
  (a, b) => a !== b,
  (a, b) => a > b,
  (a, b) => a >= b,
  (a, b) => a < b,
  (a, b) => a <= b,
  () => true,
];

/** Comparing the endpoints of both ranges produces every outcome that any pair of their values can have. */
function compare(operator, left, right) {
  const getEndpointsInside = ([low, high]) => [...left, ...right].filter((value) => value >= low && value <= high);
  const results = getEndpointsInside(left).flatMap((a) =>
    getEndpointsInside(right).map((b) => OPERATORS[operator](a, b)),
  );
  return results.every(Boolean) ? YES : results.some(Boolean) ? MAYBE : NO;
}

export function computeReferenceVerdicts({ actors, quests, lines, scripted }, { newGame, facts }, speakerName) {
  const findActor = (name) => actors.find((actor) => actor.name === name);
  const findQuest = (name) => quests.find((quest) => quest.name === name);
  const speaker = findActor(speakerName);

  /** `subjectNames` has the names by which a fact can refer to the run-on. */
  const findStatedValue = (name, parameter, subjectNames = [undefined]) =>
    facts.findLast(
      (fact) => fact.function === name && fact.parameter === parameter && subjectNames.includes(fact.about),
    )?.value;
  const toRangeOrDefault = (value, otherwise) => (value === undefined ? otherwise : createExactRange(value));

  function resolveTemplateSources(actor, part) {
    if (!actor.template || !actor.inherits.includes(part)) return [actor];
    return [actor.template].flat().flatMap((name) => resolveTemplateSources(findActor(name), part));
  }
  const mapTemplateSources = (actor, part, read) => unionRanges(resolveTemplateSources(actor, part).map(read));
  const isLeveled = (actor) =>
    Boolean(actor.template) &&
    actor.inherits.includes("traits") &&
    (Array.isArray(actor.template) || isLeveled(findActor(actor.template)));

  function evaluateRunning(name, isOwningQuest = true) {
    const starts =
      (findQuest(name).startGameEnabled && (newGame || isOwningQuest)) || findStatedValue("GetStage", name) > 0;
    return toRangeOrDefault(
      findStatedValue("GetQuestRunning", name),
      starts ? createExactRange(1) : newGame ? createExactRange(0) : UNKNOWN_BOOLEAN,
    );
  }

  const getStartingStage = (name) => (evaluateRunning(name)[0] === 1 ? findQuest(name).startUp : undefined);

  function evaluateStageDone(name, stage) {
    const reached = findStatedValue("GetStage", name);
    if (stage > reached) return createExactRange(0);
    if (reached > 0) return stage === reached ? createExactRange(1) : UNKNOWN_BOOLEAN;
    return newGame ? createExactRange(getStartingStage(name) === stage) : UNKNOWN_BOOLEAN;
  }

  const evaluateGlobal = (name) =>
    toRangeOrDefault(
      findStatedValue("GetGlobalValue", name),
      newGame || GLOBALS[name].constant ? createExactRange(GLOBALS[name].value) : ANY_NUMBER,
    );

  function resolveAlias(quest, id) {
    const alias = findQuest(quest).aliases[id];
    return !alias ? NOTHING : alias.uniqueActor ? findActor(alias.uniqueActor) : newGame ? NOTHING : UNKNOWN;
  }

  function evaluateRank(actor, faction) {
    const granting = quests.flatMap(({ name, aliases }) =>
      aliases
        .filter(({ factions }) => factions.includes(faction) && evaluateRunning(name)[1] === 1)
        .map((alias) => ({ ...alias, name })),
    );
    const isGranted = granting.some(
      ({ uniqueActor, name }) => uniqueActor === actor.name && evaluateRunning(name)[0] === 1,
    );
    const isListed = actors.some(({ factions }) => factions.some(([listed]) => listed === faction));
    const unlistedRange =
      !newGame && (granting.length > 0 || scripted.includes(faction) || !isListed) ? ANY_RANK : [-2, -1];
    const actorRange = mapTemplateSources(actor, "factions", ({ factions }) => {
      const listed = factions.find(([name]) => name === faction)?.[1];
      return listed === undefined
        ? unlistedRange
        : listed >= 0
          ? !newGame && scripted.includes(faction)
            ? ANY_RANK
            : createExactRange(listed)
          : newGame
            ? createExactRange(-1)
            : ANY_RANK;
    });
    return isGranted && actorRange[0] < 0 ? createExactRange(0) : actorRange;
  }

  function evaluateHasKeyword(actor, keyword) {
    const races = actors.map(({ race }) => RACES[race]);
    const isUsedByAnyActor = [...actors, ...races].some(({ keywords }) => keywords.includes(keyword));
    const unlistedRange =
      !newGame && (scripted.includes(keyword) || !isUsedByAnyActor) ? UNKNOWN_BOOLEAN : createExactRange(0);
    const listedRange = !newGame && scripted.includes(keyword) ? UNKNOWN_BOOLEAN : createExactRange(1);
    const read = ({ keywords }, range) => (keywords.includes(keyword) ? range : unlistedRange);
    const [actorRange, raceRange] = [
      mapTemplateSources(actor, "keywords", (source) => read(source, listedRange)),
      mapTemplateSources(actor, "traits", ({ race }) => read(RACES[race], createExactRange(1))),
    ];
    return [Math.max(actorRange[0], raceRange[0]), Math.max(actorRange[1], raceRange[1])];
  }

  function evaluateIsId(actor, name) {
    if (!isLeveled(actor)) return createExactRange(actor.name === name);
    return actor.name === name
      ? UNKNOWN_BOOLEAN
      : mapTemplateSources(actor, "traits", (picked) => createExactRange(picked.name === name));
  }

  function evaluateActorFunction(name, parameter, actor, subjectNames, quest) {
    const testTraits = (test) =>
      actor === PLAYER
        ? UNKNOWN_BOOLEAN
        : mapTemplateSources(actor, "traits", (source) => createExactRange(test(source)));
    const voices = parameter === "VoiceList" ? VOICE_LIST : [parameter];
    const getRankRange = () =>
      toRangeOrDefault(
        findStatedValue("GetFactionRank", parameter, subjectNames),
        actor === PLAYER ? ANY_RANK : evaluateRank(actor, parameter),
      );
    const getLevelRange = () =>
      actor === PLAYER ? [0, 0xffff] : mapTemplateSources(actor, "stats", (source) => createExactRange(source.level));
    return {
      GetIsID: () => (actor === PLAYER ? createExactRange(0) : evaluateIsId(actor, parameter)),
      GetIsVoiceType: () =>
        testTraits(({ voice, race, female }) => voices.includes(voice ?? RACES[race].voices[Number(female)])),
      GetIsRace: () => testTraits(({ race }) => race === parameter),
      GetIsSex: () => testTraits(({ female }) => Number(female) === parameter),
      IsChild: () => testTraits(({ race }) => Boolean(RACES[race].child)),
      GetLevel: () => toRangeOrDefault(findStatedValue("GetLevel", undefined, subjectNames), getLevelRange()),
      GetFactionRank: getRankRange,
      GetInFaction: () => getRankRange().map((value) => Number(value >= 0)),
      HasKeyword: () => (actor === PLAYER ? UNKNOWN_BOOLEAN : evaluateHasKeyword(actor, parameter)),
      GetIsAliasRef: () =>
        resolveAlias(quest, parameter) === UNKNOWN
          ? UNKNOWN_BOOLEAN
          : createExactRange(resolveAlias(quest, parameter) === actor),
      GetSitting: () => toRangeOrDefault(findStatedValue("GetSitting", undefined, subjectNames), [0, 4]),
    }[name]();
  }

  /** Returns undefined if the run-on is absent. */
  function evaluateFunction(
    { function: name, parameters: [first, second], runOn = "Subject", swap, reference, selector },
    { quest, target },
  ) {
    if (name === "GetRandomPercent") return [0, 99];
    if (name === "GetGlobalValue") return evaluateGlobal(first);
    if (name === "GetQuestRunning") return evaluateRunning(first, first === quest);
    if (name === "GetStageDone") return evaluateStageDone(first, second);
    if (name === "GetStage")
      return toRangeOrDefault(
        findStatedValue("GetStage", first),
        newGame ? createExactRange(getStartingStage(first) ?? 0) : [0, 0xffff],
      );

    const isSpeaker = runOn === (swap ? "Target" : "Subject");
    let actor = isSpeaker ? speaker : UNKNOWN;
    if (runOn === (swap ? "Subject" : "Target") && target === "player") actor = PLAYER;
    if (runOn === "Reference")
      actor = reference === "Player" ? PLAYER : reference ? findActor(reference.replace("Ref", "")) : NOTHING;
    if (runOn === "Alias") actor = resolveAlias(quest, selector);
    if (actor === NOTHING) return undefined;
    return actor === UNKNOWN
      ? ANY_NUMBER
      : evaluateActorFunction(name, first, actor, isSpeaker ? ["Speaker", actor.name] : [actor.name], quest);
  }

  return lines.map((line) => {
    let [list, group] = [YES, NO];
    line.conditions.forEach((condition, index) => {
      const value = evaluateFunction(condition, line);
      const comparand = condition.global ? evaluateGlobal(condition.global) : createExactRange(condition.value);
      group = Math.max(group, value ? compare(condition.operator, value, comparand) : NO);
      if (!condition.or || index === line.conditions.length - 1) [list, group] = [Math.min(list, group), NO];
    });
    return list;
  });
}
