export { type ByteSource, type Chunk, forEachChunk, type SharedSource, type SyncByteSource } from "./byte-source.js";
export type { ErrorCode, ProblemCode } from "./codes.js";
export { createDirectoryTree, createMemoryDirectory, type TreeNode } from "./directory-tree.js";
export type { Directory, DirectoryEntry } from "./directory.js";
export { type FileSystem, getFileSystem, setFileSystem } from "./file-system.js";
export {
  type FileContents,
  type FileInput,
  fromSharedSource,
  isSmallSource,
  toByteSource,
  toSyncByteSource,
  withPooledCopy,
} from "./input.js";
export { createChunk, createMemorySource, getBaseName } from "./memory-source.js";
export { createFileChangedError, describeProblem, formatFormId, type Problem, Tes5Error } from "./problem.js";
export { findSimilarNames, formatSuggestions } from "./suggestions.js";
export { type CodePage, decodeText, detectEncoding } from "./text.js";
export { unwrapProblem } from "./unwrap-problem.js";
export { Utf8Writer } from "./utf8-writer.js";
