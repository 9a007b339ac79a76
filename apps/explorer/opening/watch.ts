import type { NamedFile } from "./named-file.js";

/** The files that modding tools rewrite. Audio is excluded, because there can be 100,000 audio files. */
const WATCHED_FILE_PATTERN = /\.(es[mpl]|bsa|seq|(dl|il)?strings)$|plugins\.txt$/i;
const POLL_INTERVAL_MS = 1500;
/** The interval grows with the file count, which bounds the load that polling causes. */
const POLL_INTERVAL_MS_PER_FILE = 2;

/** Firefox returns the new contents of a modified File. Other browsers fail to read it, for which one byte suffices. */
const SAMPLE_BYTES = navigator.userAgent.includes("Firefox/") ? 256 * 1024 : 1;

/** Returns a digest of the start and the end of the file, or undefined if it cannot be read. */
async function computeDigest({ data }: NamedFile): Promise<string | undefined> {
  try {
    const samples =
      SAMPLE_BYTES === 1 || data.size <= SAMPLE_BYTES
        ? [data.slice(0, SAMPLE_BYTES)]
        : [data.slice(0, SAMPLE_BYTES), data.slice(-SAMPLE_BYTES)];
    const contents = await Promise.all(samples.map((sample) => sample.bytes()));
    return contents.map((bytes) => bytes.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, bytes.length)).join();
  } catch {
    return undefined;
  }
}

/** Calls `onChange` once, with the first file that changed. Returns a function that stops polling. */
export function watchFiles(files: readonly NamedFile[], onChange: (file: NamedFile) => void): () => void {
  const watchedFiles = files.filter(({ name, data }) => data instanceof File && WATCHED_FILE_PATTERN.test(name));
  let isStopped = watchedFiles.length === 0;

  async function pollFiles(): Promise<void> {
    const digests = new Map<NamedFile, string | undefined>();
    for (const file of watchedFiles) digests.set(file, await computeDigest(file));
    while (!isStopped) {
      await new Promise((resolve) =>
        setTimeout(resolve, POLL_INTERVAL_MS + POLL_INTERVAL_MS_PER_FILE * watchedFiles.length),
      );
      for (const file of document.hidden ? [] : watchedFiles) {
        const digest = await computeDigest(file);
        if ((digest === undefined || digest !== digests.get(file)) && !isStopped) return onChange(file);
      }
    }
  }

  void pollFiles();
  return () => void (isStopped = true);
}
