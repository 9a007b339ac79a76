import { expect, it } from "vitest";
import { decodeText } from "../../../bindings/io/text.js";

it.each([
  ["UTF-8", Buffer.from("Привет\0"), undefined, "Привет"],
  ["UTF-8 that encodes U+FFFD", Buffer.from("Пр\uFFFDвет\0"), undefined, "Пр\uFFFDвет"],
  ["Windows-1252, which is not Latin-1", Buffer.from("It\x92s\x85\0", "latin1"), undefined, "It’s…"],
  ["another code page", Buffer.from("\xC4\xE0\0", "latin1"), "windows-1251", "Да"],
  ["only up to the first NUL", Buffer.from("ok\0\xFF", "latin1"), undefined, "ok"],
  ["only up to `end` if there is no NUL", Buffer.from("ok"), undefined, "ok"],
])("decodeText reads %s", (_, field, codePage, text) => {
  const bytes = Buffer.concat([Buffer.from("\0a"), field, Buffer.from("b\0")]);
  expect(decodeText(bytes, 2, 2 + field.length, codePage)).toBe(text);
});
