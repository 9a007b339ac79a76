// The workloads on which tes5 is compared with Mutagen, and their targets.

import { MASTER_NAME } from "../synthetic-data/master-header.js";
import type { Answer, WorkloadInput } from "./answer.js";
import * as columns from "./columns.js";
import * as views from "./views.js";

export type Reader = (input: WorkloadInput) => Promise<Answer>;

export interface Workload {
  title: string;
  /** The workload's name in mutagen/Benchmark/Workloads.cs. */
  id: string;
  /** The fastest interface of tes5 for the workload, and its name. */
  fastest: [api: string, read: Reader];
  /** A plain loop over views, if that exists and is not the fastest interface. */
  readViews?: Reader;
  minWarmSpeedUp: number;
  key?: string;
  hasMods?: boolean;
  /** By default, the cold call uses two threads, and the warm calls try two and one. */
  mutagenThreadCounts?: number[];
}

/** The player's NPC_ record, which the game's master and the synthetic one both have. */
const PLAYER_KEY = `000007:${MASTER_NAME}`;

export const WORKLOADS: Workload[] = [
  {
    title: "FormID of every record",
    id: "form-ids",
    fastest: ["index", columns.readFormIds],
    readViews: views.readFormIds,
    minWarmSpeedUp: 30,
  },
  {
    title: "Winner of every form, with 2,000 plugins",
    id: "winners",
    fastest: ["winners", columns.findWinners],
    readViews: views.findWinners,
    minWarmSpeedUp: 12,
    hasMods: true,
  },
  {
    title: "Every link, to find the referrers of a form",
    id: "links",
    fastest: ["referencesTo", columns.findReferrers],
    minWarmSpeedUp: 4,
    key: PLAYER_KEY,
  },
  {
    title: "Editor ID of every record",
    id: "editor-ids",
    fastest: ["columns", columns.readEditorIds],
    readViews: views.readEditorIds,
    minWarmSpeedUp: 6,
  },
  {
    title: "Every field of every record",
    id: "fields",
    fastest: ["views", views.readFields],
    minWarmSpeedUp: 4,
    mutagenThreadCounts: [2],
  },
  {
    title: "The same, with Mutagen copying overlays on two threads",
    id: "copied-fields",
    fastest: ["views", views.readFields],
    minWarmSpeedUp: 2,
    mutagenThreadCounts: [2],
  },
  {
    title: "Base and position of every REFR",
    id: "placements",
    fastest: ["columns", columns.readPlacements],
    readViews: views.readPlacements,
    minWarmSpeedUp: 3,
  },
  {
    title: "Open a load order, and read one NPC by key",
    id: "one-npc",
    fastest: ["views", views.readOneNpc],
    minWarmSpeedUp: 3,
    key: PLAYER_KEY,
    mutagenThreadCounts: [1],
  },
  {
    title: "Text and condition functions of every INFO",
    id: "lines",
    fastest: ["columns", columns.readLines],
    readViews: views.readLines,
    minWarmSpeedUp: 2,
  },
  {
    title: "Editor ID, name, race and factions of every NPC",
    id: "npcs",
    fastest: ["columns", columns.readWinningNpcs],
    readViews: views.readWinningNpcs,
    minWarmSpeedUp: 2,
  },
  {
    title: "The same of every winning NPC, with 2,000 plugins",
    id: "npcs",
    fastest: ["columns", columns.readWinningNpcs],
    readViews: views.readWinningNpcs,
    minWarmSpeedUp: 2,
    hasMods: true,
  },
];
