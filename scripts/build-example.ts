// Writes the example Data directory into dist/.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { exampleFiles } from "./example/index.js";

const DATA = "dist/example/Data";

rmSync(DATA, { recursive: true, force: true });
for (const [path, contents] of Object.entries(exampleFiles)) {
  mkdirSync(dirname(join(DATA, path)), { recursive: true });
  writeFileSync(join(DATA, path), contents);
}
