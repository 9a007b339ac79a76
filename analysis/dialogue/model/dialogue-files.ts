import type { Asset, AssetTree } from "../../../bindings/assets/index.js";
import type { LoadedPlugin, LoadOrder } from "../../../bindings/load-order/index.js";
import type { Quest } from "./types.js";
import { type SeqFile, type SeqStatus, readSeqFiles, computeSeqStatus } from "./seq-status.js";
import { AUDIO_EXTENSIONS, VOICE_ROOT } from "./voice-files.js";

/** The voice and SEQ files. Both are undefined if the load order has no Data directory or assets were skipped. */
export class DialogueFiles {
  readonly #order: LoadOrder;
  /** All loose and archived files under Sound/Voice. */
  readonly voices: AssetTree | undefined;
  /** One entry for each plugin that has a QUST record. */
  readonly seqFiles: ReadonlyMap<LoadedPlugin, SeqFile> | undefined;

  /** @internal */
  constructor(order: LoadOrder, voices?: AssetTree, seqFiles?: ReadonlyMap<LoadedPlugin, SeqFile>) {
    this.#order = order;
    this.voices = voices;
    this.seqFiles = seqFiles;
  }

  /** @internal */
  static async read(order: LoadOrder): Promise<DialogueFiles> {
    return new DialogueFiles(order, await order.assets?.tree(VOICE_ROOT), await readSeqFiles(order));
  }

  /** Returns the audio file `directory/voiceType/name`, with any extension that the game supports. */
  findAudio(directory: string, voiceType: string, name: string): Asset | undefined {
    for (const extension of AUDIO_EXTENSIONS) {
      const asset = this.voices?.find(`${directory}/${voiceType}/${name}.${extension}`);
      if (asset) return asset;
    }
    return undefined;
  }

  getSeqStatus(quest: Quest): SeqStatus {
    return computeSeqStatus(this.#order, this.seqFiles, quest);
  }
}
