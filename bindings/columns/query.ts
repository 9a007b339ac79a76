// Checks the types and paths of a call to `readColumns`, and compiles them into a request for the decoder.

import { TypeField } from "../../assembly/decode/schema-layout.js";
import { signatureOf, signatureText } from "../../schema/language/index.js";
import { createDecodeRequest, type DecodeRequest, getSchema } from "../decode/index.js";
import { findSimilarNames, formatSuggestions, Tes5Error } from "../io/index.js";
import { planBuilders } from "./builders.js";
import { type ColumnType, listPaths, resolveColumnType } from "./column-type.js";
import { HEADER_COLUMNS } from "./header-columns.js";

export interface ColumnQuery {
  readonly signatures: readonly number[];
  /** By path. Undefined for a column that comes from the index. */
  readonly columnTypes: ReadonlyMap<string, ColumnType | undefined>;
  readonly request: DecodeRequest;
  readonly builderIndices: ReadonlyMap<ColumnType, number>;
}

/** Fields of the decoder's that depend on which subrecords are selected, and so are not offered to users. */
const INTERNAL_FIELDS = ["undecoded", "isDamaged"];

const UNKNOWN_SIGNATURE = 0;

/** Throws a `Tes5Error` with suggestions for an unknown type, or for a path that none of the types has. */
export function compileQuery(types: string | readonly string[], paths: readonly string[]): ColumnQuery {
  const typeNames = [...new Set([types].flat())];
  if (typeNames.length === 0 || !Array.isArray(paths)) {
    throw new Tes5Error(
      "bad-argument",
      'Expected at least one record type and an array of paths, as in readColumns("WEAP", ["damage"]).',
    );
  }
  return compileForSignatures(typeNames.map(parseRecordType), paths);
}

let editorIdQuery: ColumnQuery | undefined;

/** Returns the query for the editor IDs of records of any type, even one that the schema lacks. */
export function getEditorIdQuery(): ColumnQuery {
  return (editorIdQuery ??= compileForSignatures([...getSchema().types.keys(), UNKNOWN_SIGNATURE], ["editorId"]));
}

function compileForSignatures(signatures: readonly number[], paths: readonly string[]): ColumnQuery {
  const schema = getSchema();
  const schemaTypes = signatures.map((signature) => schema.getType(signature));
  const records = schemaTypes.map((type) => schema.getWord(type + TypeField.Record));

  function resolvePath(path: string): ColumnType | undefined {
    if (Object.hasOwn(HEADER_COLUMNS, path)) return undefined;
    const type = path === "undecoded" ? undefined : resolveColumnType(records, String(path).split("."));
    if (type) return type;
    const typeNames = signatures.map(signatureText);
    const suggestions = formatSuggestions(findSimilarNames(String(path), listColumnPaths(typeNames)));
    throw new Tes5Error("unknown-field", `${typeNames.join(", ")} has no field "${path}".${suggestions}`);
  }

  const columnTypes = new Map(paths.map((path) => [path, resolvePath(path)]));
  const decodedTypes = [...columnTypes.values()].filter((type) => type !== undefined);
  const { indices, ...builders } = planBuilders(decodedTypes);
  const fields = new Set(paths.filter((path) => columnTypes.get(path)).map((path) => path.split(".")[0]));
  const request = createDecodeRequest({ ...builders, selection: schema.selectFields(schemaTypes, fields) });
  return { signatures, columnTypes, request, builderIndices: indices };
}

/** Every path that `readColumns` accepts for these types, each before those that extend it. */
export function listColumnPaths(types: string | readonly string[]): string[] {
  const schema = getSchema();
  const records = [types]
    .flat()
    .map((type) => schema.getWord(schema.getType(parseRecordType(type)) + TypeField.Record));
  return [...Object.keys(HEADER_COLUMNS), ...listPaths(records).filter((path) => !INTERNAL_FIELDS.includes(path))];
}

/** Whether records of `type` have the top-level field `name`. */
export function hasField(type: string, name: string): boolean {
  const schema = getSchema();
  const record = schema.getWord(schema.getType(signatureOf(type)) + TypeField.Record);
  return schema.findMembers(record, name).length > 0;
}

export function listTypesWithField(name: string): string[] {
  return Array.from(getSchema().types.keys(), signatureText).filter((type) => hasField(type, name));
}

function parseRecordType(type: string): number {
  const { types } = getSchema();
  if (typeof type === "string" && type.length === 4 && types.has(signatureOf(type))) return signatureOf(type);
  const suggestions = formatSuggestions(findSimilarNames(String(type), Array.from(types.keys(), signatureText)));
  throw new Tes5Error("unknown-type", `There is no record type "${type}".${suggestions}`);
}
