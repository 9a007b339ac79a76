import type { SingleBar } from "cli-progress";

/** A task that finishes within this time shows no bar and does not load `cli-progress`. */
const PROGRESS_DELAY_MS = 250;
const STEP_COUNT = 1000;

export interface ProgressBar {
  /** `fraction` is in the range 0 to 1. */
  update(fraction: number, label: string): void;
  stop(): void;
}

/** Creates a bar on standard error. It is displayed only on a terminal, and only after `PROGRESS_DELAY_MS`. */
export function createProgressBar(): ProgressBar {
  const startTime = performance.now();
  let state: "waiting" | "started" | "stopped" = process.stderr.isTTY ? "waiting" : "stopped";
  let bar: SingleBar | undefined;

  async function showBar(step: number, label: string): Promise<void> {
    state = "started";
    const { SingleBar, Presets } = (await import("cli-progress")).default;
    // The task may have finished during the import.
    if (state !== "started") return;
    bar = new SingleBar(
      { format: "{bar} {percentage}% {label}", clearOnComplete: true, linewrap: true },
      Presets.shades_classic,
    );
    bar.start(STEP_COUNT, step, { label });
  }

  return {
    update(fraction, label) {
      const step = fraction * STEP_COUNT;
      if (state === "waiting" && performance.now() - startTime > PROGRESS_DELAY_MS) void showBar(step, label);
      bar?.update(step, { label });
    },
    stop() {
      state = "stopped";
      bar?.stop();
    },
  };
}
