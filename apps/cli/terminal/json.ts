import { escapeJson } from "./escape.js";

const ITEMS_PER_CHUNK = 256;

/** Serializes `value` as JSON that is safe to print. With an `indent` of 0 the result is a single line. */
export function toJson(value: unknown, indent = 2): string {
  return escapeJson(JSON.stringify(value, undefined, indent));
}

/** Yields `toJson(items)` in chunks of whole lines, because all of it may exceed the maximum string length. */
export function* toJsonChunks(items: Iterable<unknown>): Generator<string> {
  const iterator = Iterator.from(items);
  let isFirst = true;
  for (let next = iterator.next(); !next.done; isFirst = false) {
    const chunk: unknown[] = [];
    for (; !next.done && chunk.length < ITEMS_PER_CHUNK; next = iterator.next()) chunk.push(next.value);
    yield (isFirst ? "[\n" : "") + toJson(chunk).slice("[\n".length, -"\n]".length) + (next.done ? "\n]\n" : ",\n");
  }
  if (isFirst) yield "[]\n";
}
