// The dialogue of a Start Game Enabled quest works only if a SEQ file lists the quest.

import { readSeq, seqPathOf } from "../../../bindings/assets/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import { isOfficialMaster } from "../../../bindings/discovery/index.js";
import { type LoadedPlugin, type LoadOrder, selectVersions } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { Tes5Error } from "../../../bindings/io/index.js";
import type { Quest } from "./types.js";

/** The FormIDs in a SEQ file before fixup, or the reason why they could not be read. */
export type SeqFile = Uint32Array | "no-file" | "damaged";

export type SeqStatus =
  | { readonly status: "not-needed" }
  | {
      /**
       * "stale": the file lists the quest's object ID with another master index. "unknown": the Data directory or a
       * master is missing.
       */
      readonly status: "listed" | "no-file" | "damaged" | "omitted" | "stale" | "unknown";
      /** The plugin whose SEQ file must list the quest. */
      readonly plugin: LoadedPlugin;
      readonly path: string;
    };

const OBJECT_ID_MASK = 0xffffff;

/** For any version of a quest. `Quest.isStartGameEnabled` has the winner's. */
const isStartGameEnabled = (quest: RecordOf<"QUST">): boolean => quest.questFlags.includes("startGameEnabled");

/**
 * Returns whether this version of `quest` is Start Game Enabled and either defines the quest or adds the flag. Returns
 * undefined if the original is in a missing master.
 */
function needsEntry(order: LoadOrder, quest: RecordOf<"QUST">): boolean | undefined {
  if (!isStartGameEnabled(quest)) return false;
  const id = order.idOf(quest);
  if (order.ownerOf(id)?.missing) return undefined;
  const original = order.versions(id)[0] as RecordOf<"QUST"> | undefined;
  return original?.plugin === quest.plugin || (original?.type === "QUST" && !isStartGameEnabled(original));
}

/**
 * Returns the quests that the SEQ file of `plugin` must list, and as `unknown` those for which this depends on a
 * missing master.
 */
export function findSeqQuests(
  order: LoadOrder,
  plugin: LoadedPlugin,
): { needed: RecordOf<"QUST">[]; unknown: RecordOf<"QUST">[] } {
  const quests = [...plugin.records("QUST")];
  return {
    needed: quests.filter((quest) => needsEntry(order, quest) === true),
    unknown: quests.filter((quest) => needsEntry(order, quest) === undefined),
  };
}

/** Reads the SEQ file of each plugin that has a quest. Returns undefined if `order` has no Data directory. */
export async function readSeqFiles(order: LoadOrder): Promise<Map<LoadedPlugin, SeqFile> | undefined> {
  const { assets } = order;
  if (!assets) return undefined;
  const files = new Map<LoadedPlugin, SeqFile>();
  for (const plugin of order.plugins) {
    if (plugin.missing || selectVersions(plugin, ["QUST"]).rows.length === 0) continue;
    const asset = await assets.find(seqPathOf(plugin.name));
    try {
      files.set(plugin, asset ? readSeq(await asset.read(), asset.path) : "no-file");
    } catch (error) {
      if (!(error instanceof Tes5Error)) throw error;
      files.set(plugin, "damaged");
    }
  }
  return files;
}

/** Returns whether `file`, the SEQ file of `plugin`, has a valid entry for `quest`. */
function getSeqEntryStatus(
  file: SeqFile,
  plugin: LoadedPlugin,
  quest: RecordOf<"QUST">,
): "listed" | "no-file" | "damaged" | "omitted" | "stale" {
  if (typeof file === "string") return file;
  const id: LoadOrderFormId = plugin.fixUp(quest.fileFormId);
  const sameObjectIdEntries = file.filter((entry) => ((entry ^ quest.fileFormId) & OBJECT_ID_MASK) === 0);
  if (sameObjectIdEntries.some((entry) => plugin.fixUp(entry) === id)) return "listed";
  return sameObjectIdEntries.length > 0 ? "stale" : "omitted";
}

export function computeSeqStatus(
  order: LoadOrder,
  files: ReadonlyMap<LoadedPlugin, SeqFile> | undefined,
  quest: Quest,
): SeqStatus {
  if (!quest.record || isOfficialMaster(quest.record.plugin.name) || !quest.isStartGameEnabled)
    return { status: "not-needed" };
  const statuses = (order.versions(quest.id) as RecordOf<"QUST">[]).flatMap((version) => {
    const isNeeded = needsEntry(order, version);
    const plugin = order.getPluginOfRecord(version);
    // Quests of official plugins are assumed to work.
    if (isNeeded === false || isOfficialMaster(plugin.name)) return [];
    const file = files?.get(plugin);
    const entryStatus = file && getSeqEntryStatus(file, plugin, version);
    const status = entryStatus && (isNeeded || entryStatus === "listed") ? entryStatus : ("unknown" as const);
    return { status, plugin, path: seqPathOf(plugin.name) };
  });
  return statuses.find(({ status }) => status === "listed") ?? statuses[0] ?? { status: "not-needed" };
}
