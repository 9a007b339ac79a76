import { StringTables } from "./string-tables.js";
import { encodeStringSubrecord, encodeSubrecord } from "./subrecords.js";
import { getEditorId, GROUP, buildGroup, isRecord, buildRecord, splitFormKey, walkItems, writeItem } from "./tree.js";
import type { Item, RecordNode } from "./tree.js";
import { packFlags, encodeFloat32, encodeLink, encodeUint32, encodeZeros, type FlagOptions } from "./values.js";
import { buildInteriorBlocks } from "./world.js";
import { Writer, type Link, type Part, type Text } from "./writer.js";

const HEADER_FLAGS = { master: 0x1, localized: 0x80, light: 0x200 };
const FIRST_OBJECT_ID = 0x800;
const OBJECT_ID_MASK = 0xffffff;
/** Forms that the engine defines itself. */
const ENGINE_FORM_IDS = new Map([["Player", 0x14]]);

export interface PluginOptions extends FlagOptions<typeof HEADER_FLAGS> {
  /** Links can use the editor IDs of a built master. A string declares a master by file name only. */
  masters?: readonly (BuiltPlugin | string)[];
  /** Additional bits for the header flags. */
  flags?: number;
  version?: number;
  formVersion?: number;
  author?: Text;
  description?: Text;
  overriddenForms?: readonly Link[];
  /** The language in the string table file names of a localized plugin. */
  language?: string;
  /** Subrecords to append to the TES4 record. */
  extra?: Part;
}

export interface BuiltPlugin {
  /** `name` and `data` make a built plugin a valid `FileInput`. */
  name: string;
  data: Uint8Array;
  /** The plugin and its string tables, by path relative to Data. */
  files: Record<string, Uint8Array>;
  /** Returns the FormID of `target` as stored in this file. */
  getFormId(target: Link): number;
  getFormKey(target: Link): string;
  hasEditorId(editorId: string): boolean;
}

/** Builds a plugin. Records in `items` are put into top groups by type. Groups and raw bytes are written unchanged. */
export function buildPlugin(name: string, items: readonly Item[] = [], options: PluginOptions = {}): BuiltPlugin {
  const formIdTable = new FormIdTable(name, options.masters ?? []);
  formIdTable.assignFormIds(items);
  const strings = options.localized ? new StringTables() : undefined;
  const writer = new Writer({ getFormId: formIdTable.getFormId, addString: strings?.add.bind(strings) });
  const topLevel = buildTopGroups(items, formIdTable.getFormId);
  for (const item of [buildHeader(topLevel, formIdTable, options), ...topLevel])
    writeItem(writer, item, options.formVersion ?? 44);
  const data = writer.takeFrom(0);
  const files = { [name]: data, ...strings?.buildFiles(name, options.language ?? "english") };
  return {
    name,
    data,
    files,
    getFormId: formIdTable.getFormId,
    getFormKey: formIdTable.getFormKey,
    hasEditorId: formIdTable.hasEditorId,
  };
}

function buildHeader(topLevel: readonly Item[], formIdTable: FormIdTable, options: PluginOptions): RecordNode {
  let count = 0;
  walkItems(topLevel, () => count++);
  const fields = [
    encodeSubrecord("HEDR", encodeFloat32(options.version ?? 1.7), encodeUint32(count, formIdTable.nextObjectId)),
    encodeStringSubrecord("CNAM", options.author),
    encodeStringSubrecord("SNAM", options.description),
    formIdTable.masterNames.map((master) => [
      encodeStringSubrecord("MAST", master),
      encodeSubrecord("DATA", encodeZeros(8)),
    ]),
    options.overriddenForms && encodeSubrecord("ONAM", options.overriddenForms.map(encodeLink)),
    options.extra,
  ];
  return buildRecord("TES4", 0, fields, { recordFlags: packFlags(HEADER_FLAGS, options) | (options.flags ?? 0) });
}

function buildTopGroups(items: readonly Item[], getFormId: (target: Link) => number): Item[] {
  const slots = new Map<string | number, Item | RecordNode[]>();
  items.forEach((item, position) => {
    if (!isRecord(item)) slots.set(position, item);
    else if (slots.has(item.type)) (slots.get(item.type) as RecordNode[]).push(item);
    else slots.set(item.type, [item]);
  });
  return Array.from(slots, ([type, slot]) =>
    Array.isArray(slot)
      ? buildGroup(GROUP.top, type, type === "CELL" ? buildInteriorBlocks(slot, getFormId) : slot)
      : slot,
  );
}

/** Assigns FormIDs to a plugin's records by editor ID, and resolves links. */
class FormIdTable {
  readonly masterNames: string[];
  nextObjectId = FIRST_OBJECT_ID;
  private readonly builtMasters: BuiltPlugin[];
  private readonly formIds = new Map<string, number>();

  constructor(
    private readonly pluginName: string,
    masters: readonly (BuiltPlugin | string)[],
  ) {
    this.masterNames = masters.map((master) => (typeof master === "string" ? master : master.name));
    this.builtMasters = masters.filter((master) => typeof master !== "string");
  }

  /** Numbers new records in the order of `items`, skipping FormIDs that are assigned explicitly. */
  assignFormIds(items: readonly Item[]): void {
    const reservedFormIds = new Set<number>();
    const unnumbered: string[] = [];
    walkItems(items, (item) => {
      if (!isRecord(item)) return;
      const editorId = getEditorId(item);
      const explicitFormId =
        editorId === undefined ? item.id : (item.options.formId ?? this.findKeyInMasters(editorId));
      if (explicitFormId === undefined) return void unnumbered.push(editorId!);
      reservedFormIds.add(this.getFormId(explicitFormId));
      if (editorId !== undefined) this.formIds.set(editorId, this.getFormId(explicitFormId));
    });
    const getNextFormId = (): number => this.masterNames.length * 2 ** 24 + this.nextObjectId;
    for (const editorId of unnumbered) {
      if (this.formIds.has(editorId)) throw new Error(`${this.pluginName} has two records named "${editorId}".`);
      while (reservedFormIds.has(getNextFormId())) this.nextObjectId++;
      this.formIds.set(editorId, getNextFormId());
      this.nextObjectId++;
    }
    while (reservedFormIds.has(getNextFormId())) this.nextObjectId++;
  }

  readonly hasEditorId = (editorId: string): boolean => this.formIds.has(editorId);

  readonly getFormId = (target: Link): number => {
    if (typeof target === "number") return target;
    const knownFormId = this.formIds.get(target) ?? ENGINE_FORM_IDS.get(target);
    if (knownFormId !== undefined) return knownFormId;
    const key = splitFormKey(this.findKeyInMasters(target) ?? target);
    if (!key) throw new Error(`Neither ${this.pluginName} nor its masters have a record named "${target}".`);
    const prefix = [...this.masterNames, this.pluginName].indexOf(key.owner);
    if (prefix < 0) throw new Error(`${this.pluginName} needs ${key.owner} as a master to reference "${target}".`);
    return prefix * 2 ** 24 + key.objectId;
  };

  readonly getFormKey = (target: Link): string => {
    const formId = this.getFormId(target);
    const objectId = (formId & OBJECT_ID_MASK).toString(16).toUpperCase().padStart(6, "0");
    return `${objectId}:${this.masterNames[formId >>> 24] ?? this.pluginName}`;
  };

  private findKeyInMasters(editorId: string): string | undefined {
    return this.builtMasters.findLast((master) => master.hasEditorId(editorId))?.getFormKey(editorId);
  }
}
