import { readFileSync } from "node:fs";

/** Returns the peak resident set size of this process so far, in MB. */
export function readPeakMb(): number {
  // On Linux, `maxRSS` starts at the size of the parent process.
  const peakKib =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))![1])
      : process.resourceUsage().maxRSS;
  return (peakKib * 1024) / 1e6;
}
