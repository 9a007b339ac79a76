// Descriptors for the platform, time, weather, inventories and activities, which no record determines.

import { createQuery, GAME_HOUR, getFunction, GOLD, isSameRef, type Ref } from "../../bindings/conditions/index.js";
import { createConstantColumn, createExactRange, isExact } from "../game-data/index.js";
import type { DescriptorTable, FunctionDescriptor } from "./descriptor.js";
import { ANY_NUMBER, BOOLEAN, COUNT, createIntegerDomain, createRealDomain, type Domain } from "./domains.js";
import { createLowerBound, inferExclusive, inferSameValue } from "./implications.js";

/** Describes functions of which only the domain is known. `names` is separated by whitespace. */
const describeDomain = (domain: Domain, names: string): DescriptorTable =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, { domain }]));

const describePlatform = (value: number): FunctionDescriptor => ({
  domain: ANY_NUMBER,
  computeColumn: () => createConstantColumn(createExactRange(value, "default", "the game is assumed to run on a PC")),
});

export const RUNTIME_FUNCTIONS: DescriptorTable = {
  GetRandomPercent: { domain: createIntegerDomain(0, 99), isRandom: true },
  GetCurrentTime: {
    domain: createRealDomain(0, 24),
    implications: [inferSameValue("GetGlobalValue", ({ query }) => query.parameter1 === GAME_HOUR)],
  },
  GetDayOfWeek: { domain: createIntegerDomain(0, 6) },
  GetIsCurrentWeather: { domain: BOOLEAN, isExclusive: true, implications: [inferExclusive("GetIsCurrentWeather")] },
  GetIsCurrentPackage: {
    domain: BOOLEAN,
    implications: [
      {
        from: "GetIsCurrentPackage",
        infer: ({ low, query }, { parameter1 }) =>
          low === 1 ? isSameRef(query.parameter1 as Ref, parameter1 as Ref) : undefined,
      },
    ],
  },
  GetItemCount: {
    domain: COUNT,
    implications: [
      {
        from: "GetEquipped",
        sharesParameter1: true,
        infer: ({ low }) => (low === 1 ? createLowerBound(1) : undefined),
      },
    ],
  },
  GetGold: { domain: COUNT, normalize: ({ runOn }) => createQuery(getFunction("GetItemCount"), GOLD, 0, runOn) },
  GetEquipped: {
    domain: BOOLEAN,
    implications: [
      { from: "GetItemCount", sharesParameter1: true, infer: ({ high }) => (high === 0 ? false : undefined) },
    ],
  },
  IsInCombat: {
    domain: BOOLEAN,
    implications: [
      { from: "GetCombatState", infer: (fact) => (isExact(fact) && fact.low < 2 ? fact.low === 1 : undefined) },
    ],
  },
  GetTalkedToPCParam: {
    domain: BOOLEAN,
    normalize: ({ parameter1 }) => createQuery(getFunction("GetTalkedToPC"), 0, 0, parameter1 as Ref),
  },
  GetPlayerTeammate: { domain: BOOLEAN, isSpeakerAttribute: true },
  IsWin32: describePlatform(1),
  IsXBox: describePlatform(0),
  IsPS3: describePlatform(0),
  ...describeDomain(createIntegerDomain(0, 2), "GetCombatState IsWeaponOut"),
  ...describeDomain(createIntegerDomain(0, 4), "GetSitting GetSleeping"),
  ...describeDomain(COUNT, "GetDeadCount GetCrimeGold GetCrimeGoldViolent GetCrimeGoldNonviolent"),
  ...describeDomain(
    BOOLEAN,
    `GetIsCreature GetPCExpelled SameFaction SameFactionAsPC IsSceneActionComplete IsScenePlaying IsInScene WornHasKeyword HasMagicEffect HasMagicEffectKeyword
    IsInDialogueWithPlayer GetTalkedToPC GetOffersServicesNow IsSneaking IsTrespassing GetBribeSuccess
    GetIntimidateSuccess IsRaining IsSnowing GetAllowWorldInteractions`,
  ),
};
