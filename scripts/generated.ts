import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Writes a module that exports one string. */
export function writeGenerated(path: string, origin: string, name: string, value: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `// Generated from ${origin}. Do not edit.\nexport const ${name}: string = ${JSON.stringify(value)};\n`,
  );
}
