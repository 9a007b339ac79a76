import { signatureOf } from "../../schema/language/index.js";
import { normalizeInPlace } from "../formid/index.js";
import type { PluginFile, RecordIndex } from "../plugin/index.js";
import { type AnyRecord, Plugin, type Resolver } from "./record-types.js";
import { getViewClass } from "./view-classes.js";

/** The `Plugin` implementation that decodes records with the schema. */
export class TypedPlugin extends Plugin {
  /** @internal */
  readonly resolver: Resolver;

  /**
   * Members that `resolver` omits default to those of a standalone file: no string tables, no load order, and links
   * that resolve within `file`.
   * @internal
   */
  constructor(file: PluginFile, resolver: Partial<Resolver> = {}) {
    super(file);
    this.resolver = {
      codePage: undefined,
      strings: undefined,
      findRecord: (fileFormId) => this.get(fileFormId),
      toLoadOrderFormId: () => null,
      getSignature: (fileFormId) => {
        const record = this.resolver.findRecord(fileFormId);
        return record && signatureOf(record.type);
      },
      remapInPlace: (fileFormIds) => normalizeInPlace(fileFormIds, file.header.masters.length),
      getKey: (id) => this.keyOf(id),
      ...resolver,
    };
  }

  /** @internal */
  override createRecord(index: RecordIndex, row: number): AnyRecord {
    const View = getViewClass(index.getType(row));
    return new View(this, index, row) as AnyRecord;
  }
}
