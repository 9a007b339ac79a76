// Preloaded into the process of a command. At exit, it writes the peak memory to a pipe that measure.ts reads.

import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { readPeakMb } from "./peak-memory.js";

const PIPE_DESCRIPTOR = 3;

if (isMainThread) process.on("exit", () => writeSync(PIPE_DESCRIPTOR, String(readPeakMb())));
