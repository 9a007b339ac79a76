// The example Data directory that ships in the package. All of its names and lines were written for this project.

import { lostLantern } from "./lost-lantern.js";
import { wickmere } from "./wickmere.js";

export { lostLantern, wickmere };

/** The file contents, by path relative to Data. */
export const exampleFiles: Record<string, Uint8Array> = { ...wickmere.files, ...lostLantern.files };
