// Replaces the placeholders in the decoder's JSON: the values that depend on other records or files, or that are rare.

import { PlaceholderKind, PlaceholderWord } from "../../assembly/decode/output-layout.js";
import { signatureText, STRING_TABLE_KINDS } from "../../schema/language/index.js";
import type { JsonOutput } from "../decode/index.js";
import { decodeText, type Problem, Utf8Writer } from "../io/index.js";
import { type AnyRecord, createLink, getReader, resolveLocalizedText, toJson } from "../records/index.js";

export interface PlaceholderContext {
  stringify(value: unknown): string;
  /** `index` counts from the first record of the job. */
  getRecord(index: number): AnyRecord;
  listPlugins(record: AnyRecord): string[];
  findProblem(record: AnyRecord): Problem | undefined;
}

/** For each word of a placeholder's row. The largest common replacement is a condition, of about 250 bytes. */
const EXPECTED_BYTES_PER_WORD = 64;

export function fillPlaceholders({ text, placeholders }: JsonOutput, context: PlaceholderContext): Uint8Array {
  if (placeholders.length === 0) return text;
  const view = new DataView(text.buffer);
  const format = (value: unknown): string => context.stringify(toJson(value));
  const output = new Utf8Writer(text.length + placeholders.length * EXPECTED_BYTES_PER_WORD);
  let copiedEnd = 0;
  let recordIndex = -1;
  let record: AnyRecord;

  function formatPlaceholder(kind: PlaceholderKind, start: number, end: number): string {
    const readWord = (index: number): number => view.getUint32(start + index * 4, true);
    const { plugin } = record;
    switch (kind) {
      case PlaceholderKind.Text:
        return format(decodeText(text, start, end, plugin.resolver.codePage));
      case PlaceholderKind.Localized:
        return format(resolveLocalizedText(plugin, STRING_TABLE_KINDS[readWord(1)], readWord(0)));
      case PlaceholderKind.Number:
        return format(view.getFloat64(start, true));
      case PlaceholderKind.Signature:
        return format(signatureText(readWord(0)));
      case PlaceholderKind.GuardedLink: {
        const isLink = plugin.resolver.getSignature(readWord(1)) === readWord(2);
        return format(isLink ? createLink(plugin, readWord(0), []) : readWord(0) | 0);
      }
      case PlaceholderKind.Condition:
        return format(getReader(readWord(0))({ bytes: text, view, record, plugin }, start + 4, 0));
      case PlaceholderKind.Plugins:
        return format(context.listPlugins(record));
      case PlaceholderKind.Problem: {
        const problem = context.findProblem(record);
        return problem ? `,"problem":${format(problem)}` : "";
      }
    }
  }

  for (let row = 0; row < placeholders.length; row += PlaceholderWord.Count) {
    if (placeholders[row + PlaceholderWord.Record] !== recordIndex) {
      record = context.getRecord((recordIndex = placeholders[row + PlaceholderWord.Record]));
    }
    const start = placeholders[row + PlaceholderWord.Start];
    const end = placeholders[row + PlaceholderWord.End];
    output.appendBytes(text, copiedEnd, start);
    output.append(formatPlaceholder(placeholders[row + PlaceholderWord.Kind], start, end));
    copiedEnd = end;
  }
  output.appendBytes(text, copiedEnd, text.length);
  return output.bytes.subarray(0, output.length);
}
