import type { ErrorCode, ProblemCode } from "./codes.js";

/** A defect in a file. Severity "error" means that data is lost or unusable, and "warning" that the file is usable. */
export interface Problem {
  /** Stable identifier of the cause. docs/codes.md lists all codes. */
  readonly code: ProblemCode;
  readonly severity: "error" | "warning";
  readonly file: string;
  readonly byteOffset?: number;
  /** The affected record. `fileFormId` is the FormID as stored in the file. */
  readonly record?: { readonly type: string; readonly fileFormId: number };
  /** The cause, with the expected and actual values. It does not repeat `file` or `byteOffset`. */
  readonly message: string;
}

type ProblemLocation = Pick<Problem, "file" | "byteOffset" | "record">;

/** Formats a problem as one line with its file, byte offset, record and message. */
export function describeProblem({ file, byteOffset, record, message }: Problem): string {
  const offsetLabel = byteOffset === undefined ? "" : ` at byte ${byteOffset}`;
  const recordLabel = record ? ` (${record.type} ${formatFormId(record.fileFormId)})` : "";
  return `${file}${offsetLabel}${recordLabel}: ${message}`;
}

/** Formats `formId` as eight upper-case hex digits, such as "0200ABCD". */
export function formatFormId(formId: number): string {
  return formId.toString(16).toUpperCase().padStart(8, "0");
}

/** Thrown for an unusable file or an invalid request. Its message is suitable for display to users. */
export class Tes5Error extends Error {
  override readonly name = "Tes5Error";
  /** Stable identifier of the cause. docs/codes.md lists all codes. */
  readonly code: ErrorCode;
  /** Defined if the error concerns a file. */
  readonly problem: Problem | undefined;

  constructor(code: ErrorCode, message: string);
  constructor(code: ProblemCode, message: string, location: ProblemLocation | undefined, options?: ErrorOptions);
  constructor(code: ErrorCode, message: string, location?: ProblemLocation, options?: ErrorOptions) {
    const problem: Problem | undefined = location && {
      code: code as ProblemCode,
      severity: "error",
      ...location,
      message,
    };
    super(problem ? describeProblem(problem) : message, options);
    this.code = code;
    this.problem = problem;
  }
}

export function createFileChangedError(file: string, options?: ErrorOptions): Tes5Error {
  const message = "The file was changed or removed after it was opened. Open it again.";
  return new Tes5Error("file-changed", message, { file }, options);
}
