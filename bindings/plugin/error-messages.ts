import { InflateStatus } from "../../assembly/codec/layout.js";
import { ParseErrorCode, ParseErrorWord } from "../../assembly/container/layout.js";
import { INFLATE_FAILURES } from "../wasm/index.js";
import { createFileChangedError, formatFormId, type Problem, type ProblemCode } from "../io/index.js";
import { signatureText } from "../../schema/language/index.js";
import type { ParseErrors } from "./parse-errors.js";

type DiagnosticTemplate = Pick<Problem, "code" | "severity" | "message">;

const createError = (code: ProblemCode, message: string): DiagnosticTemplate => ({ code, severity: "error", message });
const createWarning = (code: ProblemCode, message: string): DiagnosticTemplate => ({
  code,
  severity: "warning",
  message,
});

function describeOverrun(
  subject: string,
  requiredBytes: number,
  remainingBytes: number,
  reachesFileEnd: number,
): DiagnosticTemplate {
  return reachesFileEnd
    ? createError(
        "truncated",
        `${subject} needs ${requiredBytes} bytes, but the file ends after ${remainingBytes}. The file is truncated, or the size field is invalid.`,
      )
    : createError(
        "size-past-container",
        `${subject} needs ${requiredBytes} bytes, but the enclosing group has only ${remainingBytes} left.`,
      );
}

function describeBadStream(status: Exclude<InflateStatus, InflateStatus.Ok>, declaredSize: number): DiagnosticTemplate {
  return status === InflateStatus.ChecksumMismatch
    ? createWarning(
        "checksum-mismatch",
        "The compressed data inflates, but its checksum is wrong, so it may be damaged.",
      )
    : createError(
        "bad-stream",
        `The compressed data does not inflate to its declared ${declaredSize} bytes, because ${INFLATE_FAILURES[status]}.`,
      );
}

const MESSAGE_FORMATTERS: Record<
  ParseErrorCode,
  (expected: number, actual: number, detail: number) => DiagnosticTemplate
> = {
  [ParseErrorCode.HeaderTruncated]: (...sizes) => describeOverrun("A record or group header", ...sizes),
  [ParseErrorCode.RecordPastContainer]: (...sizes) => describeOverrun("The record", ...sizes),
  [ParseErrorCode.GroupPastContainer]: (...sizes) => describeOverrun("The group", ...sizes),
  [ParseErrorCode.RecordTooLarge]: (limit, size) =>
    createError("record-too-large", `The record has ${size} bytes, and the limit is ${limit}.`),
  [ParseErrorCode.RecordOutsideGroup]: () => createError("record-outside-group", "The record is outside any group."),
  [ParseErrorCode.RecordMisplaced]: () =>
    createError("record-misplaced", "A CELL or WRLD top group cannot contain this record type, so it was skipped."),
  [ParseErrorCode.ZeroedHeader]: (_, skipped) =>
    createError("zeros", `Expected a record or group header, but found zeros. The next ${skipped} bytes were skipped.`),
  [ParseErrorCode.GroupTooSmall]: (minSize, size) =>
    createError("group-too-small", `The group's size is ${size}, less than its own header of ${minSize} bytes.`),
  [ParseErrorCode.GroupTooDeep]: (limit) =>
    createError("nesting-too-deep", `Groups are nested more than ${limit} deep, so this one was skipped.`),
  [ParseErrorCode.GroupWithoutParent]: (_, label, type) =>
    createWarning(
      "group-without-parent",
      `The group holds the children of ${formatFormId(label)}, but no ${signatureText(type)} comes before it.`,
    ),
  [ParseErrorCode.GroupLabelMismatch]: (parent, label, type) =>
    createWarning(
      "group-label-mismatch",
      `The group is labelled ${formatFormId(label)}, but follows ${signatureText(type)} ${formatFormId(parent)}, which is used as its parent.`,
    ),
  [ParseErrorCode.RecordChanged]: () => createFileChangedError("").problem!,
  [ParseErrorCode.InflatedSizeMissing]: (_, size) =>
    createError("bad-stream", `The record is marked as compressed, but has only ${size} bytes.`),
  [ParseErrorCode.InflatedSizeExceedsLimit]: (limit, size) =>
    createError(
      "inflated-size-absurd",
      `The record declares an inflated size of ${size} bytes, but the limit for its data is ${limit}.`,
    ),
  [ParseErrorCode.BadStream]: (declaredSize, _, status) => describeBadStream(status, declaredSize),
  [ParseErrorCode.SubrecordHeaderTruncated]: (_, remainingBytes) =>
    createError(
      "subrecord-past-record",
      `The record ends with ${remainingBytes} bytes, too few for a subrecord header.`,
    ),
  [ParseErrorCode.SubrecordPastRecord]: (requiredBytes, remainingBytes, signature) =>
    createError(
      "subrecord-past-record",
      `Subrecord ${signatureText(signature)} needs ${requiredBytes} bytes, but the record has only ${remainingBytes} left.`,
    ),
  [ParseErrorCode.BadSizePrefix]: (size) =>
    createError(
      "bad-size-prefix",
      size === 4 ? "No subrecord follows an XXXX subrecord." : `An XXXX subrecord has ${size} bytes instead of 4.`,
    ),
  [ParseErrorCode.SubrecordMalformed]: (_, size, signature) =>
    createWarning(
      "subrecord-malformed",
      `Subrecord ${signatureText(signature)} of ${size} bytes does not match its layout, and was not read in full.`,
    ),
  [ParseErrorCode.TooManyValues]: (limit) =>
    createError("record-too-large", `The record's decoded fields exceed the limit of ${limit} bytes.`),
};

export function toProblems(rows: ParseErrors, file: string): Problem[] {
  const problems: Problem[] = [];
  for (let index = 0; index < rows.length; index += ParseErrorWord.Count) {
    const readWord = (name: ParseErrorWord): number => rows[index + name];
    const formatMessage = MESSAGE_FORMATTERS[readWord(ParseErrorWord.Code) as ParseErrorCode];
    const { code, severity, message } = formatMessage(
      readWord(ParseErrorWord.Expected),
      readWord(ParseErrorWord.Actual),
      readWord(ParseErrorWord.Detail),
    );
    const signature = readWord(ParseErrorWord.Signature);
    const subject =
      signature === 0
        ? {}
        : { record: { type: signatureText(signature), fileFormId: readWord(ParseErrorWord.FormId) } };
    problems.push({ code, severity, file, byteOffset: readWord(ParseErrorWord.ByteOffset), ...subject, message });
  }
  return problems;
}

/** Maps the file offset of each damaged record to its last problem. */
export function mapProblemsByOffset(errors: ParseErrors, file: string): Map<number | undefined, Problem> {
  return new Map(toProblems(errors, file).map((problem) => [problem.byteOffset, problem]));
}
