import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createBlobSource } from "../../../bindings/io/blob-source.js";
import { forEachChunk } from "../../../bindings/io/byte-source.js";

/** A source whose direct reads fail with `readError`, if there is one, and whose streams fail with `streamError`. */
function createFailingSource(readError, streamError) {
  const arrayBuffer = () => (readError ? Promise.reject(readError) : Promise.resolve(new ArrayBuffer(1)));
  const stream = () => new ReadableStream({ type: "bytes", pull: (controller) => controller.error(streamError) });
  vi.stubGlobal(
    "FileReaderSync",
    class {
      readAsArrayBuffer() {
        throw readError;
      }
    },
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  return createBlobSource({ size: 8, arrayBuffer, slice: () => ({ arrayBuffer, stream }) }, "Mod.esp");
}

const readStream = (source) => forEachChunk(source, [0, 8], () => undefined);

describe.each([
  ["read()", (source) => source.read(0, 8)],
  ["readSync()", async (source) => source.readSync(0, 8)],
  ["readChunks()", readStream],
])("%s", (_, readSource) => {
  it.each([
    [new DOMException("Modified", "NotReadableError"), "file-changed", "changed or removed"],
    [new DOMException("Removed", "NotFoundError"), "file-changed", "changed or removed"],
    [new DOMException("Blocked", "SecurityError"), "file-unreadable", "SecurityError: Blocked"],
    [new RangeError("Array buffer allocation failed"), "file-unreadable", "allocation failed"],
  ])("reports %s as %s and keeps the cause", async (cause, code, message) => {
    // Chromium's streams fail with this error regardless of the cause.
    const error = await readSource(createFailingSource(cause, new TypeError("network error"))).catch((error) => error);
    expect(error).toMatchObject({ code, problem: { file: "Mod.esp", message: expect.stringContaining(message) } });
    expect(error.cause).toBe(cause);
  });
});

it("reports the stream's error if a direct read succeeds", async () => {
  const cause = new TypeError("network error");
  await expect(readStream(createFailingSource(undefined, cause))).rejects.toMatchObject({
    code: "file-unreadable",
    cause,
  });
});
