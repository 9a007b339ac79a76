import { type Assets, toPluginKey } from "../assets/index.js";
import { SharedResult, type WorkOptions } from "../plugin/index.js";
import {
  type ColumnPath,
  type ColumnQuery,
  compileQuery,
  type InternalColumnPath,
  readTable,
  readTableSync,
  type TableInput,
  type TableOf,
} from "../columns/index.js";
import {
  ENGINE_OWNER,
  Fixup,
  formatSlot,
  type FormKey,
  isHardCoded,
  type LoadOrderFormId,
  parseFormId,
  parseFormKey,
  ReferenceIndex,
  Slots,
} from "../formid/index.js";
import {
  type AnyRecord,
  type Link,
  parseTypeFilter,
  RawRecord,
  type RecordOf,
  type RecordType,
} from "../records/index.js";
import type { Problem } from "../io/index.js";
import { signatureOf, signatureText } from "../../schema/language/index.js";
import { type BranchQuest, resolveBranchQuest } from "./branch-quest.js";
import { type Edition, EDITIONS, LIGHT_SLOTS, type LoadPlan } from "../discovery/index.js";
import { listTypeGroups } from "./editor-id-index.js";
import type { EntryTable } from "./entry-table.js";
import { findRecordByUserInput } from "./find-by-user-input.js";
import { findHeaderProblems } from "./header-problems.js";
import { LoadedPlugin, type OrderEntry, type PluginRows } from "./loaded-plugin.js";
import { createNotFoundError } from "./not-found-error.js";
import { ResolverCache } from "./resolver-cache.js";
import type { Winners } from "./winners.js";

/** A reference to a form: an ID, form key, load-order FormID in hex, editor ID, record or link. */
export type FormRef =
  LoadOrderFormId | string | RawRecord | Pick<Link, "plugin" | "key" | "fileFormId"> | null | undefined;

const isRecord = (form: FormRef): form is RawRecord => form instanceof RawRecord;

/** A set of plugins, resolved as the game would load them. It holds no handles and needs no closing. */
export class LoadOrder {
  /** The result of discovery, including `notes` on the assumptions that were made. */
  readonly plan: LoadPlan;
  readonly edition: Edition;
  /**
   * True if a list of active plugins determined the order. Otherwise it is one valid order, not necessarily the game's.
   */
  readonly isRealOrder: boolean;
  /** In load order, including missing masters. */
  readonly plugins: readonly OrderEntry[];
  /** The plugin that was passed as the source. Undefined for other kinds of source. */
  readonly subject: LoadedPlugin | undefined;
  /** Loose files and archives. Undefined if the plugins were passed without their directory. */
  readonly assets: Assets | undefined;
  /** @internal */
  readonly slots: Slots;
  readonly #positions: Map<string, number>;
  readonly #resolvers: ResolverCache;
  readonly #winners = new Map<string, Winners>();
  readonly #queries = new Map<string, ColumnQuery>();
  readonly #references = new SharedResult<ReferenceIndex>();
  #typeGroups: (readonly number[])[] | undefined;
  #headerProblems: Problem[] | undefined;

  /** @internal */
  constructor(plan: LoadPlan) {
    this.plan = plan;
    this.edition = plan.edition;
    this.isRealOrder = plan.isRealOrder;
    this.assets = plan.assets;
    this.#positions = new Map(plan.plugins.map(({ name }, position) => [toPluginKey(name), position]));

    const slotRequests = plan.plugins.map(({ name, file, isLight }) => ({
      name,
      isLight,
      isLoaded: file !== undefined,
    }));
    const slots = (this.slots = new Slots(slotRequests, {
      full: EDITIONS[plan.edition].fullSlots,
      light: LIGHT_SLOTS,
    }));
    this.plugins = plan.plugins.map(({ name, file }, position): OrderEntry => {
      if (!file) return { name, position, slot: null, missing: true, neededBy: [] };
      const slot = slots.all[position];
      const masters = file.header.masters.map((master) => slots.all[this.#positions.get(toPluginKey(master))!]);
      const fixup = new Fixup(slots, [...masters, slot], plan.hasLowIds);
      return new LoadedPlugin(this, file, position, slot.isKnown ? formatSlot(slot) : null, fixup);
    });
    this.subject = plan.subject && (this.plugin(plan.subject.name) as LoadedPlugin);
    const loaded = this.plugins.filter((plugin) => !plugin.missing);
    for (const { name, masters } of loaded)
      for (const master of masters) if (master.missing) master.neededBy.push(name);
    this.#resolvers = new ResolverCache(loaded);
  }

  /** @internal Every record of every plugin. The first use reads the cell groups. */
  get entries(): EntryTable {
    return this.#resolvers.getComplete().entries;
  }

  /** @internal Like `entries`, but reads the cell groups only if the records with `signature` depend on them. */
  getEntries(signature: number): EntryTable {
    return this.#resolvers.getForTypes([signature]).entries;
  }

  /** @internal `plugins` without the missing masters. */
  get loadedPlugins(): readonly LoadedPlugin[] {
    return this.#resolvers.plugins;
  }

  /** Builds the `index` of every plugin ahead of its first use. For `File`s, this is faster than on demand. */
  async loadIndex(): Promise<void> {
    await this.#resolvers.loadForTypes();
  }

  /** The problems of the order, its archives and all record headers. Reading records can add more. */
  get problems(): Problem[] {
    const { plugins } = this.#resolvers;
    const fileProblems = plugins.flatMap(({ problems }) => problems);
    // A file that has changed since it was opened cannot be indexed, which its own problems report.
    if (plugins.every(({ file }) => file.isFullyIndexed))
      this.#headerProblems ??= plugins.flatMap((plugin) => findHeaderProblems(plugin, this.entries));
    return [...this.plan.problems, ...fileProblems, ...(this.#headerProblems ?? []), ...(this.assets?.problems ?? [])];
  }

  /** Like `problems`, but omits those in cell groups that no question has needed yet, and so reads nothing. */
  get knownProblems(): Problem[] {
    const { plugins } = this.#resolvers;
    if (plugins.every(({ file }) => file.isFullyIndexed)) return this.problems;
    const { entries } = this.#resolvers.getForTypes([]);
    return [
      ...this.plan.problems,
      ...plugins.flatMap(({ file }) => file.knownProblems),
      ...plugins.flatMap((plugin) => findHeaderProblems(plugin, entries)),
      ...(this.assets?.problems ?? []),
    ];
  }

  /** Finds a plugin by its file name, ignoring letter case. */
  plugin(name: string): OrderEntry | undefined {
    const position = this.#positions.get(toPluginKey(name));
    return position === undefined ? undefined : this.plugins[position];
  }

  /**
   * Returns the winner of a form, which may be deleted. Editor IDs are case-insensitive. If several records have the
   * editor ID, returns the last one loaded of the most common types. Use `find` for user input.
   */
  get(name: FormRef): AnyRecord | undefined;
  get<T extends RecordType>(name: FormRef, ...types: T[]): RecordOf<T> | undefined;
  get(name: FormRef, ...types: RecordType[]): AnyRecord | undefined {
    const id = this.idOf(name);
    const record = this.#resolvers.getForForm(id).getWinner(id);
    if (!record) {
      if (typeof name !== "string" || parseFormKey(name)) return undefined;
      return (types.length > 0 ? [types.map(signatureOf)] : this.#getTypeGroups())
        .values()
        .map((signatures) => this.#findEditorId(name, signatures).at(-1))
        .find((match) => match !== undefined);
    }
    return types.length === 0 || (types as string[]).includes(record.type) ? record : undefined;
  }

  /** Like `get`, but throws a `Tes5Error` that gives similar names, the missing master or the record's actual type. */
  require(name: FormRef): AnyRecord;
  require<T extends RecordType>(name: FormRef, ...types: T[]): RecordOf<T>;
  require(name: FormRef, ...types: RecordType[]): AnyRecord {
    const record = this.get(name, ...types);
    if (record) return record;
    const nameOrId = typeof name === "string" ? name : this.idOf(name);
    throw createNotFoundError(this, nameOrId, types.length > 0 ? types : undefined);
  }

  /**
   * Resolves user input. Accepts the same text as `get`, and also an NPC's name or a FormID without leading zeros.
   * Throws a `Tes5Error` that lists the matches if there are several.
   */
  find(text: string): AnyRecord | undefined;
  find<T extends RecordType>(text: string, ...types: T[]): RecordOf<T> | undefined;
  find(text: string, ...types: RecordType[]): AnyRecord | undefined {
    return findRecordByUserInput(this, text, types);
  }

  /**
   * Returns the winners with `editorId` in load order or, if there are none, those whose earlier versions had it.
   * Without `types`, reads every editor ID.
   */
  findEditorId(editorId: string, types?: readonly string[]): AnyRecord[] {
    return this.#findEditorId(editorId, types?.map(signatureOf) ?? this.#getTypeGroups().flat());
  }

  /** Returns up to five editor IDs similar to `editorId`, closest first. Without `types`, reads every editor ID. */
  suggest(editorId: string, types?: readonly string[]): string[] {
    const signatures = types?.map(signatureOf) ?? this.#getTypeGroups().flat();
    return this.#resolvers.getForTypes(signatures).editorIds.suggest(editorId.trim(), signatures);
  }

  /** Returns the override chain in load order. It includes partial versions, but not those that the game rejects. */
  versions(form: FormRef): AnyRecord[] {
    const id = this.#resolveId(form);
    // A record whose FormID is 0, such as some DOBJ records, is its own only version.
    return id === 0 && isRecord(form) ? [form as AnyRecord] : this.#resolvers.getForForm(id).listVersions(id);
  }

  /** Returns the winning children of a topic, cell or worldspace from all plugins, in order of first appearance. */
  children(parent: FormRef): AnyRecord[] {
    const id = this.#resolveId(parent);
    let { entries } = this.#resolvers.getForForm(id);
    if (!entries.hasCellTypes) ({ entries } = this.#resolvers.getForTypes(entries.listChildSignatures(id)));
    return entries.findChildren(id).map((entry) => entries.getRecord(entry));
  }

  /**
   * Yields the winners of `type`, or of all types, including deleted ones, in the load order of the winning versions.
   */
  records<T extends RecordType>(type: T): Generator<RecordOf<T>, void, undefined>;
  records(type?: string): Generator<AnyRecord, void, undefined>;
  *records(type?: string): Generator<AnyRecord, void, undefined> {
    const files = this.#resolvers.plugins.map(({ file }) => file);
    const signatures = type === undefined ? undefined : [parseTypeFilter(type, files)];
    for (const { plugin, index, rows } of this.#resolvers.getForTypes(signatures).selectWinners(signatures))
      for (let position = 0; position < rows.length; position++) yield plugin.createRecord(index, rows[position]);
  }

  /**
   * Reads the fields at `paths` from the winners of `types`, in the order of `records`. Subrecords that no path needs
   * are skipped, and a large job runs on all cores. Rejects with a `Tes5Error` if a type or a path is unknown.
   */
  async readColumns<T extends RecordType, const Path extends ColumnPath<RecordOf<T>>>(
    types: T | readonly T[],
    paths: readonly Path[],
    options?: WorkOptions,
  ): Promise<TableOf<RecordOf<T>, Path>> {
    const query = compileQuery(types, paths);
    const selections = (await this.#resolvers.loadForTypes(query.signatures, options?.signal)).selectWinners(
      query.signatures,
    );
    return (await readTable(query, this.#createTableInput(selections), options)) as never;
  }

  /**
   * @internal Like `readColumns`, on this thread. `selections` replaces the winners, and must have only records of
   * `types`.
   */
  readColumnsSync<T extends RecordType, const Path extends InternalColumnPath<RecordOf<T>>>(
    types: T | readonly T[],
    paths: readonly Path[],
    selections?: readonly PluginRows[],
  ): TableOf<RecordOf<T>, Path> {
    const query = this.#queries.getOrInsertComputed(`${types} ${paths}`, () => compileQuery(types, paths));
    selections ??= this.#resolvers.getForTypes(query.signatures).selectWinners(query.signatures);
    return readTableSync(query, this.#createTableInput(selections)) as never;
  }

  #createTableInput(selections: readonly PluginRows[]): TableInput<AnyRecord> {
    return {
      selections: selections.map(({ plugin, index = plugin.index, rows }) => ({
        source: plugin.columnSource,
        index,
        rows,
      })),
      getKey: (id) => this.keyOf(id),
    };
  }

  /** Returns the winners of `type` as cached columns. Unlike `records`, omits records whose FormID is 0. */
  winners<T extends RecordType>(type: T): Winners<RecordOf<T>> {
    const signature = signatureOf(type);
    const winners = this.#winners.getOrInsertComputed(type, () =>
      this.#resolvers.getForTypes([signature]).createWinners(signature),
    );
    return winners as Winners<RecordOf<T>>;
  }

  /**
   * Returns the ID of `form`, even if no record has it. Returns 0 for a null link, an editor ID or an unknown plugin.
   */
  idOf(form: FormRef): LoadOrderFormId {
    if (typeof form === "number") return form >>> 0;
    if (typeof form === "string") return this.#parseId(form);
    if (!form) return 0;
    const { plugin } = form;
    if (!(plugin instanceof LoadedPlugin) || this.plugins[plugin.position] !== plugin) return this.#parseId(form.key);
    return plugin.fixUp(form.fileFormId);
  }

  /** Returns the form key of `id`. Throws a `Tes5Error` if no plugin has its slot. */
  keyOf(id: LoadOrderFormId): FormKey {
    return this.slots.getKey(id >>> 0);
  }

  /** Returns the in-game FormID, or null if the form is in a missing master or its slot depends on one. */
  formIdOf(form: FormRef): number | null {
    const id = this.#resolveId(form);
    return id !== 0 && (isHardCoded(id) || (this.ownerOf(id)?.slot ?? null) !== null) ? id : null;
  }

  /**
   * Returns the plugin in the form's key. If that plugin is `missing`, the form may exist although it has no record.
   */
  ownerOf(form: FormRef): OrderEntry | undefined {
    const id = this.#resolveId(form);
    if (isHardCoded(id)) return id === 0 ? undefined : this.plugin(ENGINE_OWNER);
    const slot = this.slots.findSlot(id);
    return slot && this.plugins[slot.position];
  }

  /** Returns the record type of the form's winner without creating a view. */
  typeOf(form: FormRef): string | undefined {
    const signature = this.findSignature(this.#resolveId(form));
    return signature === undefined ? undefined : signatureText(signature);
  }

  /** @internal Like `typeOf(id) === type`, but reads the cell groups only if the records of `type` depend on them. */
  hasType(id: LoadOrderFormId, type: RecordType): boolean {
    const signature = signatureOf(type);
    return this.#resolvers.getForTypes([signature]).findSignature(id) === signature;
  }

  /** Returns the plugin that contains `record`, which must belong to this load order. */
  getPluginOfRecord(record: RawRecord): LoadedPlugin {
    return record.plugin as LoadedPlugin;
  }

  /** Returns the quest that `branch` references, and the ID that results from the game's double fixup of it. */
  branchQuest(branch: RecordOf<"DLBR">): BranchQuest {
    return resolveBranchQuest(this.plan, this.slots, this.getPluginOfRecord(branch), branch.quest?.fileFormId ?? 0);
  }

  /**
   * Returns every record version whose fields reference `form`, in load order. The first call builds an index from all
   * records, on all cores. A concurrent call waits for it, under its own signal. Rejects like `require` if a string matches no form.
   */
  async referencesTo(form: FormRef, options?: WorkOptions): Promise<AnyRecord[]> {
    const id = this.idOf(form) || (typeof form === "string" ? this.idOf(this.require(form)) : 0);
    const index = await this.#references.get(async () => {
      await this.#resolvers.loadForTypes(undefined, options?.signal);
      return ReferenceIndex.build(this.entries.plugins, options);
    }, options?.signal);
    return index.findReferringEntries(id).map((entry) => this.entries.getRecord(entry));
  }

  /** @internal For each plugin that has any, the rows in its `index` of the winners with one of `signatures`. */
  selectWinners(signatures?: readonly number[]): PluginRows[] {
    return this.#resolvers.getComplete().selectWinners(signatures);
  }

  /** @internal Whether `versions` of this record would return the record alone. False if that takes a search. */
  isOnlyVersion(plugin: LoadedPlugin, row: number): boolean {
    return this.#resolvers.getComplete().isOnlyVersion(plugin, row);
  }

  #findEditorId(editorId: string, signatures: readonly number[]): AnyRecord[] {
    return this.#resolvers.getForTypes(signatures).findEditorId(editorId.trim(), signatures);
  }

  #getTypeGroups(): (readonly number[])[] {
    return (this.#typeGroups ??= listTypeGroups(this.#resolvers.plugins));
  }

  /** Like `idOf`, but also resolves editor IDs. */
  #resolveId(form: FormRef): LoadOrderFormId {
    return this.idOf(form) || (typeof form === "string" ? this.idOf(this.get(form)) : 0);
  }

  /** @internal Returns the signature of the winner. */
  findSignature(id: LoadOrderFormId): number | undefined {
    return this.#resolvers.getForForm(id).findSignature(id);
  }

  #parseId(text: string): LoadOrderFormId {
    const key = parseFormKey(text);
    if (!key) {
      const formId = parseFormId(text) ?? 0;
      return this.slots.isSlotKnown(formId) ? formId : 0;
    }
    if (isHardCoded(key.objectId) && toPluginKey(key.plugin) === toPluginKey(ENGINE_OWNER)) return key.objectId;
    const owner = this.plugin(key.plugin);
    return owner ? this.slots.composeId(this.slots.all[owner.position], key.objectId) : 0;
  }
}
