import type { Asset, AssetTree } from "../../bindings/assets/index.js";
import { parseFormKey } from "../../bindings/formid/index.js";
import { AUDIO_EXTENSIONS, parseVoiceFile, type VoiceFile } from "../dialogue/index.js";

/** A file in the directory of a voice type. */
export interface Recording {
  readonly asset: Asset;
  /** The name of the directory. */
  readonly voiceType: string;
  /** `voiceType` in lower case. */
  readonly voiceKey: string;
  /** The file name without extension, in lower case. */
  readonly name: string;
  /** The file extension, in lower case. */
  readonly extension: string;
  /**
   * The object ID and response number in the file name, packed into one number. The editor IDs in the name are ignored.
   * Undefined if the name is not a voice file name.
   */
  readonly responseKey: number | undefined;
}

interface DirectoryListing {
  readonly recordings: Recording[];
  readonly byResponseKey: Map<number | undefined, Recording[]>;
}

const RESPONSE_NUMBER_COUNT = 256;
const LIGHT_PREFIX = 0xfe;

const packResponseKey = (objectId: number, responseNumber: number): number =>
  objectId * RESPONSE_NUMBER_COUNT + responseNumber;

export const getResponseKey = ({ line, number }: VoiceFile): number =>
  packResponseKey(parseFormKey(line.key)!.objectId, number);

/** The game expects no load order index in a file name, but manually named files often include one. */
const stripLoadOrderIndex = (formId: number): number => formId & (formId >>> 24 === LIGHT_PREFIX ? 0xfff : 0xffffff);

/** Returns the index of the format in `AUDIO_EXTENSIONS`, or -1. */
const getFormatRank = ({ extension }: Recording): number => (AUDIO_EXTENSIONS as readonly string[]).indexOf(extension);

export const isPlayable = (recording: Recording): boolean => getFormatRank(recording) >= 0;

export const equalsIgnoreCase = (left: string, right: string): boolean => left.toLowerCase() === right.toLowerCase();

const compareText = (left: string, right: string): number => (left < right ? -1 : Number(left > right));

/** Returns the subdirectories of `directory` by name, because a file system lists them in any order. */
export const listSortedDirectories = (tree: AssetTree | undefined, directory: string): string[] =>
  tree?.folders(directory).sort((a, b) => compareText(a.toLowerCase(), b.toLowerCase())) ?? [];

/** Sorts by name, and the files of one name by the game's preference. */
const compareRecordings = (left: Recording, right: Recording): number =>
  compareText(left.name, right.name) ||
  getFormatRank(left) - getFormatRank(right) ||
  compareText(left.extension, right.extension);

/** Whether a file name without extension, in lower case, is the one that the game expects for `file`. */
export function matchesFileName({ name, suffix }: VoiceFile, actualName: string): boolean {
  return name === undefined ? actualName.endsWith(suffix.toLowerCase()) : actualName === name.toLowerCase();
}

/** An index of each plugin's voice directory, such as Sound/Voice/Mod.esp. A directory is listed on first use. */
export class RecordingIndex {
  readonly #tree: AssetTree | undefined;
  readonly #listingsByDirectory = new Map<string, DirectoryListing>();

  constructor(tree: AssetTree | undefined) {
    this.#tree = tree;
  }

  listRecordings(directory: string): readonly Recording[] {
    return this.#getListing(directory).recordings;
  }

  /** Returns the files in `directory` whose names match `responseKey`, for all voice types and editor IDs. */
  findRecordings(directory: string, responseKey: number): readonly Recording[] {
    return this.#getListing(directory).byResponseKey.get(responseKey) ?? [];
  }

  /** Returns the audio that the game plays for `file`: for each voice type that has any, the preferred format. */
  findAudio(file: VoiceFile): Recording[] {
    return this.findRecordings(file.folder, getResponseKey(file))
      .filter((recording) => isPlayable(recording) && matchesFileName(file, recording.name))
      .filter(({ voiceKey }, index, recordings) => index === 0 || recordings[index - 1].voiceKey !== voiceKey);
  }

  #getListing(path: string): DirectoryListing {
    return this.#listingsByDirectory.getOrInsertComputed(path, () => {
      const listing: DirectoryListing = { recordings: [], byResponseKey: new Map() };
      for (const voiceType of listSortedDirectories(this.#tree, path)) {
        const recordings = this.#tree!.files(`${path}/${voiceType}`).map((asset) => createRecording(asset, voiceType));
        for (const recording of recordings.sort(compareRecordings)) {
          listing.recordings.push(recording);
          listing.byResponseKey.getOrInsert(recording.responseKey, []).push(recording);
        }
      }
      return listing;
    });
  }
}

function createRecording(asset: Asset, voiceType: string): Recording {
  const fileName = asset.path.slice(asset.path.lastIndexOf("/") + 1).toLowerCase();
  const dotIndex = fileName.lastIndexOf(".");
  const parts = parseVoiceFile(fileName);
  const responseKey =
    parts && parts.number < RESPONSE_NUMBER_COUNT
      ? packResponseKey(stripLoadOrderIndex(parts.objectId), parts.number)
      : undefined;
  return {
    asset,
    voiceType,
    voiceKey: voiceType.toLowerCase(),
    name: dotIndex < 0 ? fileName : fileName.slice(0, dotIndex),
    extension: dotIndex < 0 ? "" : fileName.slice(dotIndex + 1),
    responseKey,
  };
}
