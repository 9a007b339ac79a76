import type { ConditionFunction } from "../../schema/conditions/index.js";
import { getDescriptor } from "../condition-functions/index.js";

/** The order in which queries are resolved. The first ones read the fewest records, and fail for the most speakers. */
export const enum QueryRank {
  Identity,
  Trait,
  Attribute,
  Other,
}

const ranks = new Map<ConditionFunction, QueryRank>();

/** `speakerFunction` is undefined for a query that does not run on the speaker. */
export function getQueryRank(speakerFunction: ConditionFunction | "literal" | undefined): QueryRank {
  if (speakerFunction === undefined) return QueryRank.Other;
  return speakerFunction === "literal" ? QueryRank.Identity : ranks.getOrInsertComputed(speakerFunction, rankFunction);
}

function rankFunction(conditionFunction: ConditionFunction): QueryRank {
  const { isImmutable, identifiesSpeaker, isStaticTrait, isSpeakerAttribute } = getDescriptor(conditionFunction);
  if (isImmutable) return QueryRank.Identity;
  if (isStaticTrait) return QueryRank.Trait;
  return identifiesSpeaker || isSpeakerAttribute ? QueryRank.Attribute : QueryRank.Other;
}
