import type { Rule } from "../rule.js";

/** Returns the first response number that is 0 or a duplicate. */
const findInvalidNumber = (numbers: readonly number[]): number | undefined =>
  numbers.find((number, index) => number === 0 || numbers.indexOf(number) < index);

export const responseNumberInvalid: Rule = {
  code: "response-number-invalid",
  severity: "warning",
  summary: "A response's number is 0 or is used twice, so it has no voice file of its own",
  *check({ lines }) {
    for (const line of lines) {
      if (findInvalidNumber(line.responseNumbers) === undefined) continue;
      // A response that plays a sound record needs no voice file.
      const invalidNumber = findInvalidNumber(
        line.record.responses.filter(({ sound }) => !sound).map(({ number = 0 }) => number),
      );
      if (invalidNumber === undefined) continue;
      yield {
        form: line,
        message:
          invalidNumber === 0
            ? "A response has the number 0, which no voice file can have."
            : `Two responses have the number ${invalidNumber}, so both play the same voice file.`,
        fix: "Give each response a unique number, starting at 1.",
        cause: invalidNumber === 0,
      };
    }
  },
};
