// Text from an input file is untrusted: a control character can send a command to the terminal, and a bidirectional
// override can reorder what it displays.

const UNSAFE_CHARACTERS = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
/** The unsafe characters that `JSON.stringify` does not escape. */
const UNSAFE_JSON_CHARACTERS = /[\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const escapeCharacter = (character: string): string =>
  SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Replaces each unsafe character of `text` with an escape sequence. The result is a single line. */
export function escapeText(text: string): string {
  return text.replace(UNSAFE_CHARACTERS, escapeCharacter);
}

/** CI runners execute a line that starts with `::`, after any spaces, and one that contains `##[` or `##vso[`. */
const WORKFLOW_COMMAND = /(?<=^\s*):(?=:)|#(?=#(vso)?\[)/gm;

/** Escapes the CI commands in `lines`. If `lines` is JSON, it stays valid and parses to the same value. */
export function escapeWorkflowCommands(lines: string): string {
  return lines.includes("::") || lines.includes("##") ? lines.replace(WORKFLOW_COMMAND, escapeCharacter) : lines;
}

/** Escapes the unsafe characters in the output of `JSON.stringify`. The result parses to the same value. */
export function escapeJson(json: string): string {
  return json.replace(UNSAFE_JSON_CHARACTERS, escapeCharacter);
}
