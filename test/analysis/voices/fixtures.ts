// A small synthetic master and builders for a mod that depends on it, shared by the lint and voice tests.

import { openDialogue, openLoadOrder } from "tes5";
import {
  encodeAscii,
  buildBranch,
  toBytes,
  buildFaction,
  buildFuzFile,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRace,
  buildTopic,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import {
  buildVoiceType,
  type BuiltPlugin,
  type Item,
  type PluginOptions,
  type RecordNode,
} from "../../../scripts/builder/index.js";

export const game = buildPlugin(
  "Skyrim.esm",
  [
    buildVoiceType("Gruff", { allowDefaultDialogue: true }),
    buildVoiceType("Soft", { allowDefaultDialogue: true, female: true }),
    buildVoiceType("Unique"),
    buildRace("Human"),
    buildRace("Vampire"),
    buildFaction("Guards"),
    buildNpc("Bram", { name: "Bram Oakheart", voice: "Gruff", race: "Human", unique: true, factions: ["Guards"] }),
    buildNpc("Edda", {
      name: "Edda",
      voice: "Soft",
      race: "Human",
      unique: true,
      female: true,
      factions: [["Guards", -1]],
    }),
    buildNpc("Ulf", { name: "Ulf", voice: "Unique", race: "Vampire", unique: true }),
  ],
  { master: true },
);

export const buildMod = (items: Item[], options?: PluginOptions) =>
  buildPlugin("Mod.esp", items, { masters: [game], ...options });

/** Builds the quest Q, its top-level branch B, and the starting topic T with `lines`. */
export const buildConversation = (lines: RecordNode[], questOptions?: Parameters<typeof buildQuest>[1]) => [
  buildQuest("Q", { startGameEnabled: true, stages: [10, 20], ...questOptions }),
  buildBranch("B", { quest: "Q", start: "T" }),
  buildTopic("T", { quest: "Q", branch: "B", prompt: "Hello?" }, lines),
];

export const XWM = toBytes(encodeAscii("RIFF"), encodeUint32(4), encodeAscii("XWMA"));
export const FUZ = buildFuzFile(XWM, new Uint8Array(4));

export const formatVoiceFileId = (owner: BuiltPlugin, editorId: string) =>
  `00${owner.getFormKey(editorId).slice(0, 6)}`;

export interface Setup {
  plugins: BuiltPlugin[];
  /** File contents by path relative to Data. If undefined, the plugins are opened without a directory. */
  files?: Record<string, Uint8Array | string>;
  /** Adds a plugins.txt, which makes `isRealOrder` true. */
  hasPluginsTxt?: boolean;
}

export async function openTestDialogue({ plugins, files, hasPluginsTxt }: Setup) {
  const encodeContents = (data: Uint8Array | string) =>
    typeof data === "string" ? new TextEncoder().encode(data) : data;
  const inputs = files
    ? Object.entries(Object.assign({}, ...plugins.map((plugin) => plugin.files), files) as typeof files).map(
        ([path, data]) => ({ name: `Data/${path}`, data: encodeContents(data) }),
      )
    : plugins;
  const list = { name: "plugins.txt", data: encodeContents(plugins.map(({ name }) => `*${name}`).join("\n")) };
  return openDialogue(await openLoadOrder(inputs, { edition: "SE", plugins: hasPluginsTxt ? list : undefined }));
}
