// Every error code and problem code of the product. The union types and docs/codes.md derive from this table.
// Product code must use `import type` for this file, so that the descriptions stay out of the bundles.

export interface CodeDescription {
  readonly cause: string;
  /** Set if the code is thrown as a `Tes5Error`. With "file", the error can have a `problem` that names the file. */
  readonly thrownFor?: "request" | "file";
  /** Set if the code is reported in a `problems` list. `loss` is the data that is unavailable as a result. */
  readonly reportedAs?: { readonly severity: "error" | "warning"; readonly loss: string };
}

export const CODES = {
  // Files
  "file-unreadable": {
    cause: "The file is missing, locked or a directory, or a read failed",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The file" },
  },
  "file-changed": {
    cause: "The file was changed or removed after it was opened",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The data that was not read yet" },
  },
  "folder-missing": { cause: "The `data` option is not the path of a directory", thrownFor: "file" },
  "not-text": {
    cause: "A plugin list, mod list or INI file contains NUL bytes or exceeds 16 MiB",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The settings of that INI file" },
  },
  "no-file-system": { cause: "A path was passed outside Node", thrownFor: "request" },

  // Plugin header
  "empty-file": {
    cause: "The plugin file has 0 bytes",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The plugin" },
  },
  "not-a-plugin": {
    cause: "The file does not start with `TES4`. The message names the file type if it is recognized",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The plugin" },
  },
  "wrong-game": {
    cause: "The plugin is for another game, which the message names",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The plugin" },
  },
  "bad-header": {
    cause: "The `TES4` record is damaged or lists more than 255 masters, so no FormID can be resolved",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The plugin" },
  },
  "file-too-large": {
    cause: "A plugin exceeds 2 GiB, or a state file exceeds 16 MiB",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The plugin" },
  },
  truncated: {
    cause: "The file ends inside a header, record or group. It is thrown only for the `TES4` record",
    thrownFor: "file",
    reportedAs: {
      severity: "error",
      loss: "For `TES4`, the plugin. For another record, the rest of its group. For a group, nothing",
    },
  },

  // Groups and records
  "size-past-container": {
    cause: "A record or group extends past the end of its parent group",
    reportedAs: { severity: "error", loss: "For a record, the rest of its group. For a group, nothing" },
  },
  "group-too-small": {
    cause: "A group's size is less than the size of its header",
    reportedAs: { severity: "error", loss: "Nothing" },
  },
  zeros: { cause: "A header consists of zero bytes", reportedAs: { severity: "error", loss: "The rest of the group" } },
  "nesting-too-deep": {
    cause: "Groups are nested more than 16 levels deep",
    reportedAs: { severity: "error", loss: "The group" },
  },
  "record-too-large": {
    cause: "A record's stored data or its JSON exceeds 64 MiB, or its decoded fields exceed 128 MiB",
    reportedAs: { severity: "error", loss: "The record" },
  },
  "record-misplaced": {
    cause: "In a file over 1 MiB, a CELL or WRLD top group contains a record of a type that belongs elsewhere",
    reportedAs: { severity: "error", loss: "The record" },
  },
  "record-outside-group": {
    cause: "A record is located between the top-level groups",
    reportedAs: { severity: "error", loss: "Nothing" },
  },
  "bad-stream": {
    cause: "Compressed data does not inflate to its declared size",
    reportedAs: { severity: "error", loss: "The record's subrecords" },
  },
  "inflated-size-absurd": {
    cause: "The declared inflated size exceeds 64 MiB, or 1,032 times the compressed size",
    reportedAs: { severity: "error", loss: "The record's subrecords" },
  },
  "subrecord-past-record": {
    cause: "A subrecord extends past the end of its record",
    reportedAs: { severity: "error", loss: "That subrecord and the record's later ones" },
  },
  "bad-size-prefix": {
    cause: "An `XXXX` subrecord does not have 4 bytes, or no subrecord follows it",
    reportedAs: { severity: "error", loss: "The record's later subrecords" },
  },
  "checksum-mismatch": {
    cause: "Compressed data inflates, but its Adler-32 checksum is wrong",
    reportedAs: { severity: "warning", loss: "Nothing" },
  },
  "group-without-parent": {
    cause: "A group of children follows no parent record",
    reportedAs: { severity: "warning", loss: "Nothing" },
  },
  "group-label-mismatch": {
    cause: "A group's label differs from the FormID of the parent record before it",
    reportedAs: { severity: "warning", loss: "Nothing. As in the game, the preceding record is the parent" },
  },
  "records-missing": {
    cause: "The header's record count exceeds the number of records in the file",
    reportedAs: { severity: "warning", loss: "Possibly the end of the file" },
  },
  "too-many-problems": {
    cause: "A plugin has more than 1,000 problems",
    reportedAs: { severity: "error", loss: "The further problems" },
  },
  "subrecord-malformed": {
    cause: "A subrecord ends inside a field, or is longer than its layout",
    reportedAs: { severity: "warning", loss: "The fields after the damage. The subrecord is listed in `undecoded`" },
  },
  "condition-malformed": {
    cause: "A `CTDA` subrecord has the wrong size, or its record is damaged",
    reportedAs: { severity: "warning", loss: "The condition list, which evaluates to `maybe`" },
  },
  "condition-function-unknown": {
    cause: "A condition has an unknown function index",
    reportedAs: { severity: "warning", loss: "The condition, which evaluates to `maybe`" },
  },

  // Overrides and FormIDs
  "override-of-other-type": {
    cause: "An override changes the record type, other than between `ARMO` and `ARMA`",
    reportedAs: { severity: "warning", loss: "The override" },
  },
  "override-unlisted": {
    cause: "A master overrides a temporary cell child that its header's `ONAM` does not list",
    reportedAs: { severity: "warning", loss: "The override" },
  },
  "partial-without-original": {
    cause: "A partial record overrides a record that no master contains",
    reportedAs: { severity: "warning", loss: "The partial record" },
  },
  "form-repeated": {
    cause: "A file contains two records with the same FormID",
    reportedAs: { severity: "warning", loss: "The earlier record" },
  },
  "light-id-too-large": {
    cause: "A light plugin has an object ID above `FFF`",
    reportedAs: { severity: "warning", loss: "The object ID's bits above the low 12" },
  },
  "low-id-needs-version": {
    cause: "A plugin with a header version below 1.71 has an object ID below `800`",
    reportedAs: { severity: "warning", loss: "Nothing. On LE, the ID refers to the engine's form" },
  },

  // Load order
  "no-plugins": { cause: "The source contains no plugin that can be loaded", thrownFor: "file" },
  "names-repeated": { cause: "Two files in a list have the same name or path", thrownFor: "request" },
  "edition-unknown": { cause: "The `edition` option is not `LE`, `SE` or `VR`", thrownFor: "request" },
  "language-unknown": { cause: "The `language` option is not a supported language", thrownFor: "request" },
  "profile-unknown": {
    cause: "The Mod Organizer profile does not exist, or `profile` was given without an instance",
    thrownFor: "file",
  },
  "master-missing": {
    cause: "A master was not found",
    reportedAs: { severity: "warning", loss: "The master's records" },
  },
  "master-not-loaded": {
    cause: "A master is inactive, ghosted, unreadable or past the plugin limit",
    reportedAs: { severity: "warning", loss: "The master's records" },
  },
  "master-order": {
    cause: "The plugin list puts a non-master plugin before its master",
    reportedAs: { severity: "warning", loss: "Nothing" },
  },
  "master-cycle": {
    cause: "A plugin is its own master, directly or through other masters",
    reportedAs: { severity: "error", loss: "Nothing" },
  },
  "too-many-plugins": {
    cause: "The load order has more plugins than the edition has slots",
    reportedAs: { severity: "error", loss: "The last plugins" },
  },
  "list-activates-nothing": {
    cause: "A plugin list or mod list has no active entry. The message gives the reason",
    reportedAs: { severity: "warning", loss: "The plugins or mods in the list" },
  },
  "list-entry-missing": {
    cause: "An active plugin or an enabled mod is not installed",
    reportedAs: { severity: "warning", loss: "The plugin or mod" },
  },
  "list-entry-ghosted": {
    cause: "An active plugin's file has the suffix `.ghost`",
    reportedAs: { severity: "warning", loss: "The plugin" },
  },
  "list-entry-invalid": {
    cause: "A list entry is not the name of a plugin that the edition can load",
    reportedAs: { severity: "warning", loss: "The entry" },
  },
  "list-entry-repeated": {
    cause: "A plugin is listed more than once",
    reportedAs: { severity: "warning", loss: "Nothing. The last position is used" },
  },
  "list-missing": {
    cause: "A Mod Organizer profile has no `modlist.txt`",
    reportedAs: { severity: "warning", loss: "All mods" },
  },
  "game-missing": {
    cause: "The game directory of a Mod Organizer instance is not set or was not found",
    reportedAs: { severity: "warning", loss: "The game's files" },
  },

  // Assets
  "strings-missing": {
    cause: "A string table of a localized plugin was not found",
    reportedAs: { severity: "warning", loss: "The table's text, which is unresolved" },
  },
  "strings-damaged": {
    cause: "A string table is truncated",
    reportedAs: { severity: "error", loss: "The truncated strings, or the whole table if its directory is truncated" },
  },
  "archive-damaged": {
    cause: "An archive's header, index or file data is invalid, or a file decompresses to more than 1 GiB",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The archive, or that file" },
  },
  "archive-unsupported": {
    cause: "The file is not a Skyrim BSA for PC, or was packed without file names",
    thrownFor: "file",
    reportedAs: { severity: "error", loss: "The archive" },
  },
  "archive-wrong-edition": {
    cause: "The installed edition cannot load an archive of this version",
    reportedAs: { severity: "warning", loss: "Nothing. The archive is read anyway" },
  },
  "seq-damaged": { cause: "A SEQ file's size is not a multiple of 4 bytes", thrownFor: "file" },

  // Queries
  "bad-argument": { cause: "An argument has the wrong type or an invalid value", thrownFor: "request" },
  "unknown-type": { cause: "A record type is not one of `RECORD_TYPES`", thrownFor: "request" },
  "unknown-field": { cause: "None of the requested record types has a field with this path", thrownFor: "request" },
  "unknown-record": {
    cause: "No record of the required type matches a name, key or FormID, or the record cannot be used for the query",
    thrownFor: "file",
  },
  "ambiguous-record": {
    cause: "A name matches several records. The message lists their form keys",
    thrownFor: "request",
  },
  "unknown-plugin": { cause: "No loaded plugin has the given name", thrownFor: "request" },
  "unknown-rule": { cause: "No lint rule has the given code", thrownFor: "request" },
  "bad-fact": {
    cause: "A fact has invalid syntax, names an unknown function or form, or exceeds 1,000 characters",
    thrownFor: "request",
  },
  "bad-state": { cause: "A game state is not valid JSON, or has an invalid key, value or fact", thrownFor: "request" },
  "plugin-needed": {
    cause: "The operation applies to one plugin, but the source is not a plugin",
    thrownFor: "request",
  },
  "no-folder": {
    cause: "The operation needs audio files, but the plugins were opened without their directory",
    thrownFor: "request",
  },

  // CLI
  "output-refused": {
    cause: "The output path is a plugin, an archive, a directory or an existing file of another type",
    thrownFor: "file",
  },
  "output-failed": { cause: "The output file could not be written. An existing file is unchanged", thrownFor: "file" },
  "page-missing": { cause: "The web UI that `tes5 explore` opens has not been built", thrownFor: "file" },
} satisfies Record<string, CodeDescription>;

/** The `code` of a `Tes5Error`. Includes every `ProblemCode`: a call that needs an intact plugin throws its problem. */
export type ErrorCode = keyof typeof CODES;

/** The `code` of a `Problem`, whether it is in a `problems` list or is the `problem` of a `Tes5Error`. */
export type ProblemCode = {
  [Code in ErrorCode]: (typeof CODES)[Code] extends { reportedAs: object } | { thrownFor: "file" } ? Code : never;
}[ErrorCode];
