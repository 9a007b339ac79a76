// Compiled by types.test.ts and never run.

import { expectTypeOf } from "vitest";
import type { AnyRecord, Condition, FieldsOf, Link, Plugin, RecordOf, RecordType, Text } from "tes5";
import type {
  BooleanColumn,
  ColumnPath,
  LinkColumn,
  ListColumn,
  LoadOrder,
  NumberColumn,
  Table,
  TableOf,
  TextColumn,
  UnionColumn,
} from "tes5";

declare const plugin: Plugin;

for (const info of plugin.records("INFO")) {
  expectTypeOf(info.type).toEqualTypeOf<"INFO">();
  expectTypeOf(info.responses[0].emotionStrength).toEqualTypeOf<number>();
  expectTypeOf(info.responses[0].text).toEqualTypeOf<Text | undefined>();
  expectTypeOf(info.conditions).toEqualTypeOf<readonly Condition[]>();
  expectTypeOf(info.speaker).toEqualTypeOf<Link<"NPC_"> | null | undefined>();
  expectTypeOf(info.speaker?.target?.voiceType?.target?.type).toEqualTypeOf<"VTYP" | undefined>();
  expectTypeOf(info.fields.prompt).toEqualTypeOf<Text | undefined>();
  info.infoFlags.includes("sayOnce");
  // @ts-expect-error It is a flag of quests.
  info.infoFlags.includes("runOnce");
  // @ts-expect-error Only a quest has aliases.
  void info.aliases;
  // @ts-expect-error Padding is not a field.
  void info.responses[0].unused;
  // @ts-expect-error There is no such emotion.
  void (info.responses[0].emotion === "bored");
}

for (const quest of plugin.records("QUST")) {
  expectTypeOf(quest.aliases[0].kind).toEqualTypeOf<"reference" | "location">();
  expectTypeOf(quest.stages[0].logEntries[0].nextQuest).toEqualTypeOf<Link<"QUST"> | null | undefined>();
  // @ts-expect-error Only a line has responses.
  void quest.responses;
}

declare const any: AnyRecord;
if (any.type === "WEAP") expectTypeOf(any.damage).toEqualTypeOf<number | undefined>();
if (any.type === "NAVM") expectTypeOf(any.vertices).toEqualTypeOf<Float32Array | undefined>();
if (any.type === "GLOB") any.recordFlags.includes("constant");
// @ts-expect-error Not every record has this.
void any.damage;

/** The names of the fields whose type inference failed, giving any, unknown or never. */
type Untyped<F> = {
  [Name in keyof F]-?: unknown extends F[Name] ? Name : [NonNullable<F[Name]>] extends [never] ? Name : never;
}[keyof F];
expectTypeOf<{ [T in RecordType]: Untyped<FieldsOf<T>> }[RecordType]>().toBeNever();
expectTypeOf<{ [T in RecordType]: [RecordOf<T>] extends [never] ? T : never }[RecordType]>().toBeNever();
expectTypeOf<
  { [T in RecordType]: keyof FieldsOf<T> extends never ? T : string extends keyof FieldsOf<T> ? T : never }[RecordType]
>().toBeNever();

declare const order: LoadOrder;

const references = await order.readColumns(
  ["REFR", "ACHR"],
  ["type", "base", "position", "position.x", "linkedReferences.reference"],
);
expectTypeOf(references.getColumn("base")).toEqualTypeOf<LinkColumn>();
expectTypeOf(references.getColumn("position.x")).toEqualTypeOf<NumberColumn>();
expectTypeOf(references.getColumn("position").fields.z).toEqualTypeOf<NumberColumn>();
expectTypeOf(references.getColumn("linkedReferences.reference")).toEqualTypeOf<ListColumn<LinkColumn>>();
expectTypeOf(references.getColumn("type").get(0)).toEqualTypeOf<"REFR" | "ACHR" | null>();
expectTypeOf(references.toObjects()[0]["position.x"]).toEqualTypeOf<number | null>();
expectTypeOf(references.getRecord(0).type).toEqualTypeOf<"REFR" | "ACHR">();
// @ts-expect-error The path was not read.
references.getColumn("scale");

const lines = await plugin.readColumns("INFO", [
  "editorId",
  "infoFlags",
  "responses.text",
  "conditions.or",
  "conditions.value",
]);
expectTypeOf(lines.getColumn("editorId").get(0)).toEqualTypeOf<string | null>();
expectTypeOf(lines.getColumn("responses.text").items.get(0)).toEqualTypeOf<Text | null>();
expectTypeOf(lines.getColumn("conditions.or")).toEqualTypeOf<ListColumn<BooleanColumn>>();
expectTypeOf(lines.getColumn("conditions.value")).toEqualTypeOf<ListColumn<UnionColumn>>();
lines.getColumn("infoFlags").has(0, "sayOnce");
// @ts-expect-error It is a flag of quests.
lines.getColumn("infoFlags").has(0, "runOnce");

const weather = await plugin.readColumns("WTHR", ["cloudTextures.layer3"]);
expectTypeOf(weather.getColumn("cloudTextures.layer3")).toEqualTypeOf<TextColumn<string>>();

// @ts-expect-error A weapon has no such field.
void plugin.readColumns("WEAP", ["damages"]);
// @ts-expect-error A path does not follow a link.
void plugin.readColumns("REFR", ["base.editorId"]);
// @ts-expect-error The stored bytes of conditions are internal.
void plugin.readColumns("INFO", ["conditions.bytes"]);
// @ts-expect-error There is no such record type.
void plugin.readColumns("WEPN", ["formId"]);

/** The column of every path, which types.test.ts compares with the columns at run time. */
export type ColumnsByType = {
  [T in RecordType]: TableOf<RecordOf<T>, ColumnPath<RecordOf<T>>> extends Table<infer Columns, unknown>
    ? Columns
    : never;
};
