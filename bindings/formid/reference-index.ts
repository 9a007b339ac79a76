import { createDecodeWork, type DecodeOutput, getLinkRequest, toLinkList } from "../decode/index.js";
import { type FinishedJob, runBatches, type WorkOptions } from "../plugin/index.js";
import { computeBucketCount, computeBucketIndex, findRangeIndex } from "./buckets.js";
import { type LinkSource, resolveGuardedLinks } from "./links.js";
import type { LoadOrderFormId } from "./slots.js";
import { TableMemory } from "./table-memory.js";

const END_OF_CHAIN = -1;
/** Links are inserted in several calls, because engines switch to optimised code only between calls. */
const CHUNK_LINKS = 64 * 1024;

/** The links of consecutive records of one plugin. */
interface LinkPart {
  readonly plugin: LinkSource;
  readonly fileFormIds: Uint32Array;
  /** For each record, the end of its links, counted from `firstLink` before `fileFormIds`. */
  readonly ends: Uint32Array;
  readonly firstLink: number;
}

function splitJob({ output, parts }: FinishedJob<DecodeOutput>, plugins: readonly LinkSource[]): LinkPart[] {
  const list = toLinkList(output);
  let firstRecord = 0;
  return parts.map(({ fileIndex, start, end }) => {
    const plugin = plugins[fileIndex];
    const firstLink = firstRecord === 0 ? 0 : list.ends[firstRecord - 1];
    const ends = list.ends.subarray(firstRecord, (firstRecord += end - start));
    const fileFormIds = resolveGuardedLinks(list.fileFormIds.subarray(firstLink, ends.at(-1)), plugin);
    return { plugin, fileFormIds, ends, firstLink };
  });
}

/** All links of a load order, sorted by referring entry, with hash chains by target FormID. */
export class ReferenceIndex {
  /** The index of each entry's first link. */
  readonly #starts: Uint32Array;
  readonly #targets: Uint32Array;
  readonly #nextInChain: Int32Array;
  readonly #buckets: Int32Array;

  /** Reads every record of every plugin. Large inputs are processed on several threads. */
  static async build(plugins: readonly LinkSource[], options?: WorkOptions): Promise<ReferenceIndex> {
    const work = plugins.map(({ file }) => createDecodeWork(file));
    const jobs = await runBatches(getLinkRequest(), work, options);
    return new ReferenceIndex(jobs.flatMap((job) => splitJob(job, plugins)));
  }

  private constructor(parts: readonly LinkPart[]) {
    const entryCount = parts.reduce((sum, { ends }) => sum + ends.length, 0);
    const linkCount = parts.reduce((sum, { fileFormIds }) => sum + fileFormIds.length, 0);
    const bucketCount = computeBucketCount(entryCount);
    const memory = new TableMemory(linkCount);
    const { core } = memory;
    const [starts, targets, nextInChain, buckets] = [entryCount + 1, linkCount, linkCount, bucketCount].map(
      (wordCount) => core.allocate(wordCount * 4),
    );
    core.words[starts >>> 2] = 0;
    core.getWords(buckets, bucketCount).fill(END_OF_CHAIN);

    let [nextEnd, link] = [starts + 4, 0];
    for (const { plugin, fileFormIds, ends, firstLink } of parts) {
      plugin.fixup.remapIntoMemory(core, targets + link * 4, fileFormIds);
      core.words.set(ends, nextEnd >>> 2);
      core.exports.addToWords(nextEnd, ends.length, link - firstLink);
      nextEnd += ends.byteLength;
      link += fileFormIds.length;
    }
    for (let end = linkCount; end > 0; end -= CHUNK_LINKS)
      core.exports.chainLinks(targets, nextInChain, buckets, bucketCount, Math.max(end - CHUNK_LINKS, 0), end);

    this.#starts = memory.retainArray(Uint32Array, starts, entryCount + 1);
    this.#targets = memory.retainArray(Uint32Array, targets, linkCount);
    this.#nextInChain = memory.retainArray(Int32Array, nextInChain, linkCount);
    this.#buckets = memory.retainArray(Int32Array, buckets, bucketCount);
  }

  /** Returns the distinct entries that refer to `id`, in ascending order. */
  findReferringEntries(id: LoadOrderFormId): number[] {
    const entries: number[] = [];
    let link = this.#buckets[computeBucketIndex(id, this.#buckets.length)];
    for (; link !== END_OF_CHAIN; link = this.#nextInChain[link]) {
      if (this.#targets[link] !== id) continue;
      const entry = findRangeIndex(this.#starts, link);
      if (entry !== entries.at(-1)) entries.push(entry);
    }
    return entries;
  }
}
