// Generates docs/codes.md from the table in bindings/io/codes.ts.

import { writeFileSync } from "node:fs";
import { CODE_TABLE_PATH, formatCodeTable } from "./code-table.js";

writeFileSync(CODE_TABLE_PATH, formatCodeTable());
