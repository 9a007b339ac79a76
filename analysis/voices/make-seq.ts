import { encodeSeq, seqPathOf } from "../../bindings/assets/index.js";
import { type FormKey, normalizeFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { Tes5Error } from "../../bindings/io/index.js";
import { findSeqQuests } from "../dialogue/index.js";
import { type ScopeOptions, findSubjectPlugin } from "./scope.js";
import { findDamagedPlugins } from "./damaged-plugins.js";

export interface SeqQuest {
  readonly key: FormKey;
  readonly editorId: string | null;
  /**
   * True if the quest overrides one in a missing master. It needs the entry only if the master's version is not Start
   * Game Enabled.
   */
  readonly isPrecaution: boolean;
}

export interface Seq {
  readonly plugin: string;
  /** The path from which the game reads the file, relative to Data. */
  readonly path: string;
  readonly quests: SeqQuest[];
  readonly bytes: Uint8Array;
}

/** Builds the SEQ file for a plugin. Throws a `Tes5Error` if the plugin is damaged, because quests may be missing. */
export function makeSeq(order: LoadOrder, options: ScopeOptions = {}): Seq {
  const plugin = findSubjectPlugin(order, options);
  if (!plugin)
    throw new Tes5Error("plugin-needed", "A SEQ file belongs to one plugin. Pass a plugin file as the source.");
  const { needed, unknown } = findSeqQuests(order, plugin);
  const damage = findDamagedPlugins(order, plugin).find((damaged) => damaged.plugin === plugin.name)?.problem;
  if (damage)
    throw new Tes5Error(damage.code, `${damage.message} Cannot generate a SEQ file from a damaged plugin.`, damage);

  // An extra entry is harmless, but a missing entry disables the quest's dialogue.
  const quests = [...needed, ...unknown].sort((a, b) => a.row - b.row);
  const precautions = new Set(unknown);
  return {
    plugin: plugin.name,
    path: seqPathOf(plugin.name),
    quests: quests.map((quest) => ({
      key: quest.key,
      editorId: quest.editorId ?? null,
      isPrecaution: precautions.has(quest),
    })),
    bytes: encodeSeq(quests.map(({ fileFormId }) => normalizeFormId(fileFormId, plugin.header.masters.length))),
  };
}
