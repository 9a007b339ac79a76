import { describe, it } from "vitest";

/**
 * Returns a `describe` for suites with an external prerequisite. Without it they skip and print `setupHint`, or fail in
 * CI.
 */
export function describeIf(isAvailable: boolean, setupHint: string) {
  return (name: string, body: () => void) => {
    if (isAvailable) return void describe(name, body);
    it(name, ({ skip }) => {
      if (process.env.CI) throw new Error(`This suite may not be skipped in CI: ${setupHint}.`);
      process.stderr.write(`Skipped "${name}": ${setupHint}.\n`);
      skip(setupHint);
    });
  };
}
