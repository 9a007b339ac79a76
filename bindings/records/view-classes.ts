// Defines one view class for each record type, with a getter for each field of its compiled schema.

import { NO_ROW } from "../../assembly/container/layout.js";
import { RecordSlot, TypeField } from "../../assembly/decode/schema-layout.js";
import { signatureText } from "../../schema/language/index.js";
import { createFlagDecoder, type FlagNames, getFlagMasks, getSchema, type Member } from "../decode/index.js";
import type { Problem } from "../io/index.js";
import { type RecordIndex, toProblems } from "../plugin/index.js";
import type { CellCursor } from "./cell-cursor.js";
import { createField, type Field, FieldCache } from "./field-cache.js";
import { toJson } from "./json.js";
import { RawRecord } from "./raw-plugin.js";
import type { AnyRecord, Plugin, RecordJson, RecordView } from "./record-types.js";
import { createCellReader, createObjectReader } from "./value-readers.js";

/** The data that all records of one type share. */
interface RecordLayout {
  readonly title: string;
  readonly editorId: Field;
  readonly undecoded: Field;
  readonly allFields: Field;
  readonly decodeFlags: (flags: number) => FlagNames;
}

const PROBLEM = createField(0, findProblem);

/** A subrecord that does not match its layout is listed in `undecoded`, and leaves the rest of the record intact. */
function findProblem({ parseErrors, plugin }: CellCursor): Problem | undefined {
  const problems = parseErrors && toProblems(parseErrors, plugin.file.source.file);
  return problems?.findLast(({ code }) => code !== "subrecord-malformed");
}

/** The last parent of each type. Siblings are adjacent, so they share one view and the values that it has cached. */
const lastParentsByPlugin = new WeakMap<Plugin, Map<number, AnyRecord>>();

/** The members that all views share. `defineViewClass` adds one getter for each field. */
export abstract class BaseRecordView extends RawRecord implements RecordView {
  declare readonly plugin: Plugin;
  declare private cache: FieldCache | undefined;

  constructor(plugin: Plugin, index: RecordIndex, row: number) {
    super(plugin, index, row);
    this.cache = undefined;
  }

  protected abstract get layout(): RecordLayout;

  get title(): string {
    return this.layout.title;
  }

  get editorId(): string | undefined {
    return this.fieldCache.getValue(this.layout.editorId) as string | undefined;
  }

  get formId(): number | null {
    return this.plugin.resolver.toLoadOrderFormId(this.fileFormId);
  }

  get recordFlags(): FlagNames {
    return this.layout.decodeFlags(this.flags);
  }

  override get problem(): Problem | undefined {
    return this.fieldCache.getValue(PROBLEM) as Problem | undefined;
  }

  override get parent(): AnyRecord | undefined {
    const { plugin, sourceIndex } = this;
    const row = sourceIndex.parentOf(this.sourceRow);
    if (row === NO_ROW) return undefined;
    const lastParents = lastParentsByPlugin.getOrInsertComputed(plugin, () => new Map());
    for (const parent of lastParents.values())
      if (parent.sourceRow === row && parent.sourceIndex === sourceIndex) return parent;
    const parent = plugin.createRecord(sourceIndex, row);
    lastParents.set(sourceIndex.getType(row), parent);
    return parent;
  }

  override get children(): AnyRecord[] {
    return super.children as AnyRecord[];
  }

  get undecoded(): readonly string[] {
    return this.fieldCache.getValue(this.layout.undecoded) as string[];
  }

  get fields(): object {
    return this.fieldCache.readValue(this.layout.allFields) as object;
  }

  toJSON(): RecordJson {
    const { key, type, editorId = null, recordFlags, undecoded, problem } = this;
    const fields = toJson(this.fields) as RecordJson["fields"];
    return { key, type, editorId, recordFlags, fields, undecoded, ...(problem && { problem }) };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): object {
    const fields = Object.entries(this.fields).filter(([, value]) => value !== undefined);
    return { type: this.type, key: this.key, editorId: this.editorId, ...Object.fromEntries(fields) };
  }

  protected get fieldCache(): FieldCache {
    return (this.cache ??= new FieldCache(this, this.plugin, this.sourceIndex, this.sourceRow));
  }
}

type ViewClass = new (plugin: Plugin, index: RecordIndex, row: number) => RecordView;

function createMemberField({ offset, defaultNode }: Member): Field {
  return createField(offset, createCellReader(defaultNode));
}

function createUndecodedField({ offset, defaultNode }: Member): Field {
  const readSignatures = createCellReader(defaultNode);
  return createField(offset, (cursor, cell) => (readSignatures(cursor, cell) as number[]).map(signatureText));
}

/** `type` is an address in the compiled schema. */
function defineViewClass(type: number): ViewClass {
  const schema = getSchema();
  const allMembers = schema.getMembers(schema.getWord(type + TypeField.Record));
  const members = allMembers.slice(RecordSlot.Count);
  const fields = members.map(createMemberField);
  const cachingReaders = fields.map(
    (field) => (cursor: CellCursor) => (cursor.handle as FieldCache).getValue(field, cursor),
  );
  const layout: RecordLayout = {
    title: schema.getName(schema.getWord(type + TypeField.Title)),
    editorId: createMemberField(allMembers[RecordSlot.EditorId]),
    undecoded: createUndecodedField(allMembers[RecordSlot.Undecoded]),
    allFields: createField(0, createObjectReader(members, cachingReaders)),
    decodeFlags: createFlagDecoder(getFlagMasks(schema.getWord(type + TypeField.HeaderFlags))),
  };

  return class View extends BaseRecordView {
    protected get layout(): RecordLayout {
      return layout;
    }

    static {
      fields.forEach((field, index) => {
        Object.defineProperty(this.prototype, members[index].name, {
          get(this: View) {
            return this.fieldCache.getValue(field);
          },
        });
      });
    }
  };
}

const classesByType = new Map<number, ViewClass>();
let lastSignature: number | undefined;
let lastClass: ViewClass;

/** Returns the view class for the record type `signature`, and defines it on first use. */
export function getViewClass(signature: number): ViewClass {
  if (signature !== lastSignature) {
    lastClass = classesByType.getOrInsertComputed(getSchema().getType(signature), defineViewClass);
    lastSignature = signature;
  }
  return lastClass;
}
