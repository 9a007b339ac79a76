/**
 * Returns true for an error that the input or the environment caused: a `Tes5Error`, a failed Node system call or a
 * failed browser API. It compares `name`, because an error that is posted from a worker loses its class.
 */
function isExpectedError(error: unknown): error is Error {
  return error instanceof Error && (error.name === "Tes5Error" || "syscall" in error || error instanceof DOMException);
}

/** Returns the text to show to the user for `error`. An unexpected error is labelled as a bug. */
export function formatErrorMessage(error: unknown): string {
  return isExpectedError(error) ? error.message : `This is a bug in tes5: ${String(error)}`;
}
