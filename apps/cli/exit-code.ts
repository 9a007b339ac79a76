export const enum ExitCode {
  Success,
  /** The command ran to completion and found errors in its input. */
  ErrorsFound,
  /** The command could not run: invalid arguments, unreadable input or an internal error. */
  Failure,
}
