import { readFileSync } from "node:fs";
import { LINT_RULES, lintDialogue } from "tes5";
import { expect, test } from "vitest";
import { openTestDialogue } from "../voices/fixtures.js";
import { CASES } from "./cases.js";

// The invalid mod must give exactly one finding, and the valid mod none.
test.for(CASES)("$code reports $description", async ({ code, severity, expectedLabel, build }) => {
  const findings = await lintDialogue(await openTestDialogue(build(true)));
  expect(findings).toMatchObject([{ code, severity, label: expectedLabel, plugin: "Mod.esp" }]);
  expect(findings[0].message).toMatch(/^\S.*\.$/);
  expect(findings[0].fix).toMatch(/\w+ \w+/);
  expect(findings[0].message + findings[0].fix).not.toMatch(/undefined|\[object|NaN/);
  expect(JSON.parse(JSON.stringify(findings))).toEqual(findings);

  expect(await lintDialogue(await openTestDialogue(build(false)))).toEqual([]);
});

test("every rule has a test case at its default severity", () => {
  const untested = LINT_RULES.filter(
    (rule) => !CASES.some(({ code, severity }) => code === rule.code && severity === rule.severity),
  );
  expect(untested).toEqual([]);
});

test("docs/lint.md lists exactly the rules in LINT_RULES", () => {
  const manual = readFileSync(new URL("../../../docs/lint.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\| `([a-z-]+)` +\| (error|warning)/gm)];
  expect(rows.map(([, code, severity]) => ({ code, severity }))).toEqual(
    LINT_RULES.map(({ code, severity }) => ({ code, severity })),
  );
});
