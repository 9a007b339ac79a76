// Resolves each kind of `LoadOrderSource` to a Data directory, its game installation, and the plugins to load.

import { isPluginName, toPluginKey } from "../assets/index.js";
import {
  type ByteSource,
  createMemoryDirectory,
  type Directory,
  type FileInput,
  getFileSystem,
  Tes5Error,
  toByteSource,
} from "../io/index.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import { createOverlay, listSubdirectories } from "./directories.js";
import { resolveDataDirectory, resolveInstallation, type Installation, PLUGIN_LIST_FILE } from "./installation.js";
import {
  findEnclosingInstance,
  INSTANCE_INI_FILE,
  isModOrganizerInstance,
  openModOrganizerInstance,
} from "./mod-organizer.js";
import type { LoadOrderSource, SourceOptions } from "./plan.js";
import { stripGhostSuffix } from "./plugin-list.js";

export interface ResolvedSource extends Installation {
  /** The plugin that was passed as the source. */
  readonly subject?: ByteSource;
  /** The plugins to load, together with their masters, if there is no plugins.txt. */
  readonly pluginNames: readonly string[];
  /** False if the files were passed without their directory. */
  readonly hasDataDirectory: boolean;
}

const FILE_LIST_LABEL = "The given files";

export async function resolveSource(
  source: LoadOrderSource,
  options: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<ResolvedSource> {
  checkDataOption(options);
  if (Array.isArray(source)) return resolveFileList(source, options, diagnostics);
  if (typeof source !== "string") {
    return applyDataOption(resolvePluginInput(source as FileInput, findCaseCorrectedFile), options, diagnostics);
  }
  const { getPathKind, getBaseName, getParentPath, openDirectory } = getFileSystem();
  const isInstanceFile =
    getBaseName(source).toLowerCase() === INSTANCE_INI_FILE.toLowerCase() && getPathKind(source) === "file";
  const isPlugin = !isInstanceFile && getPathKind(source) !== "directory";
  const directoryPath = isPlugin || isInstanceFile ? getParentPath(source) : source;
  const resolveWithData = (data: string | undefined): Promise<ResolvedSource> =>
    isPlugin
      ? applyDataOption(resolvePluginInput(source, findCaseCorrectedFile), { ...options, data }, diagnostics)
      : resolveDirectory(openDirectory(directoryPath), directoryPath, { ...options, data }, diagnostics);

  const instancePath = options.data === undefined ? findEnclosingInstance(directoryPath) : undefined;
  if (instancePath === undefined) return resolveWithData(options.data);
  try {
    const resolvedSource = await resolveWithData(instancePath);
    diagnostics.notes.push(`Using the Mod Organizer instance ${instancePath} for masters and assets.`);
    return resolvedSource;
  } catch (error) {
    // The mod is usable without an instance that has no profile to select.
    if (!(error instanceof Tes5Error && error.code === "profile-unknown") || options.profile !== undefined) throw error;
    return resolveWithData(undefined);
  }
}

/**
 * Lists the directory only if the path does not exist as given. Otherwise opening all its plugins would be quadratic.
 */
export function resolveSinglePlugin(
  input: FileInput,
  options: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<ResolvedSource> {
  checkDataOption(options);
  const findFile: FileFinder = (directory, path) =>
    getFileSystem().getPathKind(path) ? undefined : findCaseCorrectedFile(directory, path);
  return applyDataOption(resolvePluginInput(input, findFile), options, diagnostics);
}

function checkDataOption({ data }: SourceOptions): void {
  if (data !== undefined && getFileSystem().getPathKind(data) !== "directory") {
    throw new Tes5Error("folder-missing", "The directory does not exist.", { file: data });
  }
}

/** Returns undefined if `path` should be opened as given. */
type FileFinder = (directory: Directory, path: string) => ByteSource | undefined;

/** Finds the file if `path` differs from its name on disk in letter case. Form keys must use the name on disk. */
function findCaseCorrectedFile(directory: Directory, path: string): ByteSource | undefined {
  const inputName = getFileSystem().getBaseName(path);
  return directory.listEntries("").some(({ name }) => name === inputName) ? undefined : directory.findFile(inputName);
}

/** Omits the game's plugins.txt, because a single plugin is opened with only its masters. */
function resolvePluginInput(input: FileInput, findFile: FileFinder): ResolvedSource {
  const toResolvedSource = (
    file: ByteSource,
    { data, game, edition, isEnderal, settingsDirectory }: Installation,
    hasDataDirectory: boolean,
  ): ResolvedSource => {
    const subject = file.name === stripGhostSuffix(file.name) ? file : { ...file, name: stripGhostSuffix(file.name) };
    return {
      data,
      game,
      edition,
      isEnderal,
      settingsDirectory,
      subject,
      pluginNames: [subject.name],
      hasDataDirectory,
    };
  };
  if (typeof input !== "string")
    return toResolvedSource(toByteSource(input), { data: createMemoryDirectory(FILE_LIST_LABEL, []) }, false);

  const { openDirectory, openFile, getParentPath } = getFileSystem();
  const directory = openDirectory(getParentPath(input));
  return toResolvedSource(
    findFile(directory, input) ?? openFile(input),
    resolveDataDirectory(directory, getParentPath(input)),
    true,
  );
}

async function resolveDirectory(
  directory: Directory,
  path: string | undefined,
  options: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<ResolvedSource> {
  const toResolvedSource = (installation: Installation): ResolvedSource => {
    const names = installation.data
      .listEntries("")
      .filter(({ name, isDirectory }) => !isDirectory && isPluginName(name));
    const pluginNames = names.map(({ name }) => name).sort((a, b) => (toPluginKey(a) < toPluginKey(b) ? -1 : 1));
    return { ...installation, pluginNames, hasDataDirectory: true };
  };
  if (isModOrganizerInstance(directory))
    return toResolvedSource(await openModOrganizerInstance(directory, path, options, diagnostics));
  const installation = addPluginListIn(directory, resolveInstallation(directory, path));
  return applyDataOption(toResolvedSource(installation), options, diagnostics);
}

/** Without the game's own list, which a web page can never read, a plugins.txt among the source's files applies. */
function addPluginListIn(directory: Directory, installation: Installation): Installation {
  const { pluginList, data } = installation;
  return {
    ...installation,
    pluginList: pluginList ?? directory.findFile(PLUGIN_LIST_FILE) ?? data.findFile(PLUGIN_LIST_FILE),
  };
}

async function resolveFileList(
  inputs: readonly FileInput[],
  options: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<ResolvedSource> {
  const files = inputs.map((input): [string, FileInput] => [getRelativePath(input), input]);
  const duplicatePaths = findDuplicatePaths(files.map(([path]) => path));
  if (duplicatePaths.length > 0) {
    throw new Tes5Error(
      "names-repeated",
      `Each file must have a unique name. Duplicates: ${formatTruncatedList(duplicatePaths)}.`,
    );
  }
  if (files.some(([path]) => /[\\/]/.test(path))) {
    const directory = unwrapSingleDirectory(createMemoryDirectory(FILE_LIST_LABEL, files));
    return resolveDirectory(directory, undefined, options, diagnostics);
  }
  const data = createMemoryDirectory(
    FILE_LIST_LABEL,
    files.map(([name, input]) => [/\.(dl|il)?strings$/i.test(name) ? `Strings/${name}` : name, input]),
  );
  const pluginNames = files.map(([name]) => name).filter(isPluginName);
  return applyDataOption(
    { ...addPluginListIn(data, { data, game: data }), pluginNames, hasDataDirectory: false },
    options,
    diagnostics,
  );
}

function getRelativePath(input: FileInput): string {
  const { webkitRelativePath, name } = input as Partial<File>;
  return webkitRelativePath || name || toByteSource(input).name;
}

function findDuplicatePaths(paths: readonly string[]): string[] {
  const seen = new Set<string>();
  return paths.filter((path) => seen.size === seen.add(path.toLowerCase()).size);
}

/** Descends while `root` contains only one subdirectory. All paths from a dropped directory start with its name. */
function unwrapSingleDirectory(root: Directory): Directory {
  const [firstSubdirectory] = listSubdirectories(root).values();
  return root.listEntries("").length === 1 && firstSubdirectory ? unwrapSingleDirectory(firstSubdirectory) : root;
}

/**
 * Adds the `data` option's directory below the source's files in priority. Its plugins.txt is used only with `profile`.
 */
async function applyDataOption(
  resolvedSource: ResolvedSource,
  { data: path, profile }: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<ResolvedSource> {
  const directory = path === undefined ? undefined : getFileSystem().openDirectory(path);
  const isModOrganizer = directory !== undefined && isModOrganizerInstance(directory);
  if (profile !== undefined && !isModOrganizer) {
    throw new Tes5Error(
      "profile-unknown",
      `The profile "${profile}" requires a Mod Organizer 2 instance as the source or as the data option.`,
    );
  }
  if (!directory) return resolvedSource;
  const base = isModOrganizer
    ? await openModOrganizerInstance(directory, path, { profile }, diagnostics)
    : resolveInstallation(directory, path);
  return {
    ...resolvedSource,
    data: createOverlay(resolvedSource.data.label, [resolvedSource.data, base.data]),
    game: base.game ?? resolvedSource.game,
    edition: base.edition ?? resolvedSource.edition,
    isEnderal: base.isEnderal ?? resolvedSource.isEnderal,
    settingsDirectory: base.settingsDirectory ?? resolvedSource.settingsDirectory,
    pluginList: profile === undefined ? resolvedSource.pluginList : base.pluginList,
    hasDataDirectory: true,
  };
}
