import { type CodeDescription, CODES } from "../bindings/io/codes.js";

export const CODE_TABLE_PATH = "docs/codes.md";

const formatRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

function formatTable(headings: readonly string[], rows: readonly string[][]): string {
  return [headings, headings.map(() => "---"), ...rows].map(formatRow).join("\n");
}

/** Returns the Markdown page that lists every error code and problem code in alphabetical order. */
export function formatCodeTable(): string {
  const codes = Object.entries<CodeDescription>(CODES).sort(([a], [b]) => (a < b ? -1 : 1));
  const errorRows = codes.flatMap(([code, { cause, thrownFor }]) => (thrownFor ? [[`\`${code}\``, cause]] : []));
  const problemRows = codes.flatMap(([code, { cause, reportedAs }]) =>
    reportedAs ? [[`\`${code}\``, reportedAs.severity, cause, reportedAs.loss]] : [],
  );
  return `<!-- Generated from bindings/io/codes.ts by \`npm run build:codes\`. Do not edit. -->

# Error and problem codes

Codes are stable, so programs can test them. Messages can change. \`tes5\` and \`tes5/scan\` export the union types
\`ErrorCode\` and \`ProblemCode\`. Lint findings have [their own codes](lint.md).

## Errors

An unusable file or an invalid request throws a \`Tes5Error\` with one of these codes. If the error concerns a file, its
\`problem\` names the file. \`makeSeq\`, and \`recordingScript\` with \`since\`, need an intact plugin, so they also throw the
code of a problem in that plugin.

${formatTable(["Code", "Cause"], errorRows)}

## Problems

A problem is reported in a \`problems\` list, and the remaining data stays readable. A code that is in both tables is
thrown for a file that was requested directly, and reported for any other file of a load order.

${formatTable(["Code", "Severity", "Cause", "What is lost"], problemRows)}
`;
}
