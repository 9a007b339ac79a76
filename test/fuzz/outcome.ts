import { acquireArena } from "../../bindings/wasm/arena.js";
import { Tes5Error } from "../../entries/index.node.js";

/** The size of the part of the core's arena that the fuzzer's inputs can reach. */
const PREFILL_BYTES = 128 * 1024;

/**
 * Returns the result of `action`, or the message of the `Tes5Error` that it throws. Any other error is a bug, and
 * propagates.
 */
export async function captureOutcome(action: () => unknown) {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Tes5Error) return error.message;
    throw error;
  }
}

async function runWithPrefilledArena(fillByte: number, action: () => unknown) {
  const arena = acquireArena();
  const address = arena.allocate(PREFILL_BYTES);
  arena.bytes.fill(fillByte, address, address + PREFILL_BYTES);
  return JSON.stringify(await captureOutcome(action));
}

/** Runs `action` twice, with different stale bytes in the core's arena, and throws if the outcomes differ. */
export async function assertDeterministic(action: () => unknown) {
  if ((await runWithPrefilledArena(0, action)) !== (await runWithPrefilledArena(0xa5, action)))
    throw new Error("The outcome depends on uninitialized memory or on state from an earlier run.");
}
