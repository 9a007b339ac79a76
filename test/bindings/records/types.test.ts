import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, it } from "vitest";
import { listColumnPaths, openPlugin, RECORD_TYPES } from "tes5";
import { buildPlugin } from "../../../scripts/builder/index.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const { config } = ts.readConfigFile(`${root}/tsconfig.json`, ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const file = fileURLToPath(new URL("types.check.ts", import.meta.url));
const program = ts.createProgram([file], options);
const checker = program.getTypeChecker();

const getPropertyType = (type, name) => checker.getTypeOfSymbol(type.getProperty(name));
const mapProperties = (type, convert) =>
  Object.fromEntries([
    ...type.getProperties().map((symbol) => [symbol.name, convert(checker.getTypeOfSymbol(symbol))]),
    ...checker
      .getIndexInfosOfType(type)
      .map((info) => [checker.typeToString(info.keyType).slice(1, -1), convert(info.type)]),
  ]);

/** The types declare the cloud layers of a weather as one pattern. */
const toStaticName = (name) => name.replace(/\blayer\d+$/, "layer${number}");

/** Formats the kind of a column, such as "list of struct {x: number, y: number}". */
function formatKind({ kind, items, fields }) {
  if (kind === "list") return `list of ${formatKind(items)}`;
  if (kind !== "struct") return kind;
  const entries = Object.entries(fields).map(([name, field]) => `${toStaticName(name)}: ${formatKind(field)}`);
  return `struct {${[...new Set(entries)].sort().join(", ")}}`;
}

/** Returns the members that `formatKind` reads, from the static type of a column. */
function describeColumnType(type) {
  const kind = type.getProperty("kind") && getPropertyType(type, "kind").value;
  return {
    kind: kind ?? checker.typeToString(type),
    items: kind === "list" && describeColumnType(getPropertyType(type, "items")),
    fields: kind === "struct" && mapProperties(getPropertyType(type, "fields"), describeColumnType),
  };
}

it("types the fields and the columns of each record by its signature", () => {
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe("");
});

it("gives every record type the same column paths and kinds at compile time as at run time", async () => {
  const [symbol] = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const columnsByType = checker.getDeclaredTypeOfSymbol(symbol);
  const plugin = await openPlugin(buildPlugin("Empty.esp", []));
  const mismatches = [];
  for (const type of RECORD_TYPES) {
    const table = await plugin.readColumns(type, listColumnPaths(type));
    const staticColumns = mapProperties(getPropertyType(columnsByType, type), describeColumnType);
    const columns = Object.fromEntries(table.paths.map((path) => [toStaticName(path), table.getColumn(path)]));
    for (const path of Object.keys({ ...columns, ...staticColumns })) {
      const [staticKind, runtimeKind] = [staticColumns[path], columns[path]].map(
        (column) => column && formatKind(column),
      );
      if (staticKind !== runtimeKind) mismatches.push(`${type} ${path}: declared ${staticKind}, actual ${runtimeKind}`);
    }
  }
  expect(mismatches).toEqual([]);
});
