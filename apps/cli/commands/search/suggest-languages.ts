import { CODE_PAGES, type Dialogue, searchDialogue } from "tes5";
import { printDiagnostic } from "../../terminal/output.js";

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** Returns how `text` reads when it is stored in `storedCodePage` and decoded in `codePage`, if it can be stored so. */
function misdecodeText(text: string, storedCodePage: string, codePage: string): string | undefined {
  const [stored, decoded] = [storedCodePage, codePage].map((label) => new TextDecoder(label).decode(ALL_BYTES));
  const characters = Array.from(text, (character) => decoded[stored.indexOf(character)]);
  return characters.includes(undefined!) ? undefined : characters.join("");
}

/** After a search without results, reports if `text` is there in a code page that another `--language` selects. */
export function suggestLanguages(dialogue: Dialogue, text: string): void {
  for (const [codePage, entries] of Map.groupBy(CODE_PAGES, ([, codePage]) => codePage)) {
    const misdecoded = misdecodeText(text, codePage, dialogue.order.plan.codePage);
    if (!misdecoded || misdecoded === text || searchDialogue(dialogue, { text: misdecoded, limit: 1 }).total === 0)
      continue;
    const options = entries.map(([language]) => `--language ${language}`).join(" or ");
    printDiagnostic(`The text is there, but in ${codePage}, not UTF-8. Select that code page with ${options}.`);
  }
}
