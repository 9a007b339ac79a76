export const MASTER_NAME = "Skyrim.esm";

/** The TES4 description, by which the benchmark recognizes a synthetic master. */
export const SYNTHETIC_DESCRIPTION = "A synthetic file with the shape of Skyrim.esm. It contains no game data.";
