// Descriptors for the current cell, location and distance of a reference. Only facts determine them.

import { createQuery, getFunction, type Ref } from "../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { StaticGameData } from "../game-data/index.js";
import type { DescriptorTable, Implication } from "./descriptor.js";
import { BOOLEAN, createRealDomain } from "./domains.js";
import { inferExclusive, inferExclusiveOrListed, inferFromTrueFact, orderSymmetricQuery } from "./implications.js";

/** Returns the result of `test` if it is the same for all `locations`, or else undefined. */
function findCommonResult(
  locations: readonly LoadOrderFormId[],
  test: (location: LoadOrderFormId) => boolean | undefined,
): boolean | undefined {
  const result = test(locations[0]);
  return locations.every((location) => test(location) === result) ? result : undefined;
}

/**
 * Creates rules that apply `test` to the run-on's location. A cell has exactly one location. GetInCurrentLoc is also
 * true in any descendant of its argument, so it implies a result only if all descendants agree.
 */
function inferFromLocation(
  test: (location: LoadOrderFormId, queried: LoadOrderFormId, gameData: StaticGameData) => boolean | undefined,
): Implication[] {
  return [
    inferFromTrueFact("GetInCell", (cell, queried, gameData) => {
      const location = gameData.locationIndex.getCell(cell)?.location;
      return location === undefined ? undefined : test(location, queried, gameData);
    }),
    inferFromTrueFact("GetInCurrentLoc", (stated, queried, gameData) =>
      findCommonResult(gameData.locationIndex.getDescendants(stated), (location) => test(location, queried, gameData)),
    ),
  ];
}

function isInAny(
  location: LoadOrderFormId,
  ancestors: readonly LoadOrderFormId[] | undefined,
  { locationIndex, forms }: StaticGameData,
): boolean | undefined {
  const { locations, complete } = locationIndex.getAncestry(location);
  if (ancestors?.some((ancestor) => locations.includes(ancestor))) return true;
  // A location in a missing master may be the parent of another missing one, or the child of any location.
  return ancestors && complete && !ancestors.some((ancestor) => forms.isInMissingMaster(ancestor)) ? false : undefined;
}

/** Sources differ on whether the parents of `location` are searched, so a keyword that only they have is unknown. */
export function hasLocationKeyword(
  location: LoadOrderFormId,
  keyword: LoadOrderFormId,
  { locationIndex }: StaticGameData,
): boolean | undefined {
  if (locationIndex.hasKeyword(location, keyword)) return true;
  const { locations } = locationIndex.getAncestry(location);
  return locations.every((ancestor) => locationIndex.hasKeyword(ancestor, keyword) === false) ? false : undefined;
}

export const POSITION_FUNCTIONS: DescriptorTable = {
  GetInCell: {
    domain: BOOLEAN,
    isExclusive: true,
    implications: [
      inferExclusive("GetInCell"),
      inferFromTrueFact("GetInCurrentLoc", (stated, cell, gameData) => {
        const location = gameData.locationIndex.getCell(cell)?.location;
        return location !== undefined && isInAny(location, [stated], gameData) === false ? false : undefined;
      }),
    ],
  },
  GetInCellParam: {
    domain: BOOLEAN,
    normalize: ({ parameter1, parameter2 }) => createQuery(getFunction("GetInCell"), parameter1, 0, parameter2 as Ref),
  },
  GetInSameCell: { domain: BOOLEAN, normalize: orderSymmetricQuery },
  IsInInterior: {
    domain: BOOLEAN,
    implications: [
      inferFromTrueFact("GetInCell", (cell, _, { locationIndex }) => locationIndex.getCell(cell)?.isInterior),
    ],
  },
  GetInWorldspace: {
    domain: BOOLEAN,
    implications: [
      inferExclusiveOrListed("GetInWorldspace"),
      inferFromTrueFact("GetInCell", (cell, queried, { locationIndex, forms }) => {
        const worldspace = locationIndex.getCell(cell)?.worldspace;
        return worldspace === undefined ? undefined : (forms.getListEntries(queried) ?? [queried]).includes(worldspace);
      }),
    ],
  },
  GetInCurrentLoc: {
    domain: BOOLEAN,
    implications: [
      ...inferFromLocation((location, queried, gameData) => isInAny(location, [queried], gameData)),
      {
        from: "GetInCurrentLoc",
        infer: ({ high, query }, { parameter1 }, gameData) =>
          high === 0 && isInAny(parameter1 as LoadOrderFormId, [query.parameter1 as LoadOrderFormId], gameData)
            ? false
            : undefined,
      },
    ],
  },
  GetInCurrentLocFormList: {
    domain: BOOLEAN,
    implications: inferFromLocation((location, list, gameData) =>
      isInAny(location, gameData.forms.getListEntries(list), gameData),
    ),
  },
  LocationHasKeyword: {
    domain: BOOLEAN,
    implications: inferFromLocation(hasLocationKeyword),
  },
  GetDistance: { domain: createRealDomain(0, Infinity), mayPassWithoutRunOn: true, normalize: orderSymmetricQuery },
  GetWithinDistance: {
    domain: BOOLEAN,
    normalize: orderSymmetricQuery,
    implications: [
      {
        from: "GetDistance",
        sharesParameter1: true,
        infer: ({ low, high }, { parameter2 }) =>
          high < (parameter2 as number) || low > (parameter2 as number) ? high < (parameter2 as number) : undefined,
      },
    ],
  },
  LocationHasRefType: { domain: BOOLEAN },
  IsInSameCurrentLocAsRef: { domain: BOOLEAN },
  IsInSameCurrentLocAsRefAlias: { domain: BOOLEAN },
};
