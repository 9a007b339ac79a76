// Most questions do not involve cells, which are nine tenths of the records. They are answered by a partial resolver,
// which reads no cell group, wherever it provably agrees with the complete one. A record of a cell type can affect a
// record of another type only by having its ID first. Within a plugin it never does (see `WinnerPass`), and from an
// earlier plugin it can only if the ID appears to be injected.

import type { LoadOrderFormId } from "../formid/index.js";
import { needsCellGroups } from "../plugin/index.js";
import { EntryTable } from "./entry-table.js";
import type { LoadedPlugin } from "./loaded-plugin.js";
import { WinnerResolver } from "./winner-resolver.js";

/** Builds the resolvers of a load order on demand, and chooses the cheaper one that can serve a query. */
export class ResolverCache {
  #complete: WinnerResolver | undefined;
  #partial: WinnerResolver | undefined;

  constructor(readonly plugins: readonly LoadedPlugin[]) {}

  getComplete(): WinnerResolver {
    return (this.#complete ??= new WinnerResolver(new EntryTable(this.plugins, true)));
  }

  /** Returns a resolver for all records with one of `signatures`, by default any. */
  getForTypes(signatures: readonly number[] | undefined): WinnerResolver {
    return this.#findPartial(signatures) ?? this.getComplete();
  }

  /** Like `getForTypes`, but streams the files that must still be indexed. */
  async loadForTypes(signatures?: readonly number[], signal?: AbortSignal): Promise<WinnerResolver> {
    const partial = this.#findPartial(signatures);
    if (partial) return partial;
    for (const { file } of this.plugins) if (!file.isFullyIndexed) await file.loadIndex(signal);
    return this.getComplete();
  }

  /** Returns a resolver for all versions of the form `id`. */
  getForForm(id: LoadOrderFormId): WinnerResolver {
    const partial = this.#getPartial();
    if (!partial) return this.getComplete();
    const signature = partial.findSignature(id);
    const isResolved = signature === undefined ? id === 0 : !partial.entries.table.injectedTypes.has(signature);
    return isResolved ? partial : this.getComplete();
  }

  #findPartial(signatures: readonly number[] | undefined): WinnerResolver | undefined {
    const partial = needsCellGroups(signatures) ? undefined : this.#getPartial();
    return partial && signatures!.some((type) => partial.entries.table.injectedTypes.has(type)) ? undefined : partial;
  }

  /** Returns undefined if there is no unread cell group to avoid. A partial resolver stays in use, for its caches. */
  #getPartial(): WinnerResolver | undefined {
    if (this.#partial || this.#complete || this.plugins.every(({ file }) => file.isFullyIndexed)) return this.#partial;
    return (this.#partial = new WinnerResolver(new EntryTable(this.plugins, false)));
  }
}
