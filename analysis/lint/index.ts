export { LINT_RULES, lintDialogue, type LintFinding, type LintOptions } from "./lint.js";
