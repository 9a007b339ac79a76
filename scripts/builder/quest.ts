import { encodeConditions, type Condition } from "./conditions.js";
import {
  encodeKeywords,
  encodeLinkSubrecord,
  encodeLinkSubrecords,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeTextSubrecord,
} from "./subrecords.js";
import { buildRecord, type RecordNode, type RecordOptions } from "./tree.js";
import {
  encodeAscii,
  packFlags,
  encodeLink,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeZeros,
  type FlagOptions,
} from "./values.js";
import { createQuestFragments, encodeVmad, type Script, type VmadFormat } from "./vmad.js";
import { deferPart, type Link, type Part, type Text } from "./writer.js";

const QUEST_FLAGS = { startGameEnabled: 0x11, allowRepeatedStages: 0x8, runOnce: 0x100, excludeFromExport: 0x200 };
const STAGE_FLAGS = { startUp: 0x2, shutDown: 0x4 };
const LOG_ENTRY_FLAGS = { completes: 0x1, fails: 0x2 };
const ALIAS_FLAGS = { optional: 0x2, allowReuse: 0x8, allowDead: 0x10, allowDisabled: 0x80, allowReserved: 0x200 };

/** A stage with one log entry. */
export interface Stage extends FlagOptions<typeof STAGE_FLAGS>, FlagOptions<typeof LOG_ENTRY_FLAGS> {
  index: number;
  log?: Text;
  conditions?: readonly Condition[];
  extra?: Part;
}

export interface Objective {
  index: number;
  text: Text;
  /** Alias IDs. */
  targets?: readonly number[];
}

export interface Alias extends FlagOptions<typeof ALIAS_FLAGS> {
  /** Defaults to the index of the alias in `aliases`. */
  id?: number;
  name: string;
  isLocation?: boolean;
  flags?: number;
  forceInto?: number;
  // Set at most one fill type:
  location?: Link;
  reference?: Link;
  uniqueActor?: Link;
  external?: { quest: Link; alias: number };
  /** The subrecords of any other fill type. */
  fill?: Part;
  conditions?: readonly Condition[];
  keywords?: readonly Link[];
  spells?: readonly Link[];
  factions?: readonly Link[];
  packages?: readonly Link[];
  voiceTypes?: Link;
  scripts?: readonly Script[];
}

export interface QuestOptions extends RecordOptions, FlagOptions<typeof QUEST_FLAGS> {
  name?: Text;
  flags?: number;
  priority?: number;
  questType?: number;
  /** The Story Manager event that starts the quest, such as `SCPT`. */
  event?: string;
  /** The dialogue conditions. */
  conditions?: readonly Condition[];
  eventConditions?: readonly Condition[];
  stages?: readonly (number | Stage)[];
  objectives?: readonly Objective[];
  aliases?: readonly Alias[];
  scripts?: readonly Script[];
  /** The script that has a fragment for each stage. */
  fragmentScript?: string;
  vmadFormat?: VmadFormat;
}

export function buildQuest(id: Link, options: QuestOptions = {}): RecordNode {
  const stages = (options.stages ?? []).map((stage) => (typeof stage === "number" ? { index: stage } : stage));
  const aliases = (options.aliases ?? []).map((alias, position) => ({ ...alias, id: alias.id ?? position }));
  const scriptedAliases = aliases.flatMap(({ id: alias, scripts }) => (scripts ? { object: id, alias, scripts } : []));
  const { scripts, fragmentScript } = options;
  const tail =
    fragmentScript || scriptedAliases.length > 0
      ? createQuestFragments(
          fragmentScript ?? "",
          fragmentScript ? stages.map(({ index }) => index) : [],
          scriptedAliases,
        )
      : undefined;
  const flags = packFlags(QUEST_FLAGS, options) | (options.flags ?? 0);
  const fields = deferPart(() => [
    (scripts || tail) && encodeVmad(scripts ?? [], tail, options.vmadFormat),
    encodeTextSubrecord("FULL", options.name),
    encodeSubrecord(
      "DNAM",
      encodeUint16(flags),
      encodeUint8(options.priority ?? 50, 0),
      encodeUint32(0, options.questType ?? 0),
    ),
    options.event !== undefined && encodeSubrecord("ENAM", encodeAscii(options.event)),
    encodeConditions(options.conditions),
    encodeSubrecord("NEXT"),
    encodeConditions(options.eventConditions),
    stages.map(encodeStage),
    options.objectives?.map(encodeObjective),
    encodeSubrecord("ANAM", encodeUint32(aliases.reduce((next, alias) => Math.max(next, alias.id + 1), 0))),
    aliases.map(encodeAlias),
  ]);
  return buildRecord("QUST", id, fields, options);
}

const encodeStage = (stage: Stage): Part => [
  encodeSubrecord("INDX", encodeUint16(stage.index), encodeUint8(packFlags(STAGE_FLAGS, stage), 0)),
  encodeSubrecord("QSDT", encodeUint8(packFlags(LOG_ENTRY_FLAGS, stage))),
  encodeConditions(stage.conditions),
  encodeTextSubrecord("CNAM", stage.log, "DLSTRINGS"),
  stage.extra,
];

const encodeObjective = ({ index, text, targets = [] }: Objective): Part => [
  encodeSubrecord("QOBJ", encodeUint16(index)),
  encodeSubrecord("FNAM", encodeUint32(0)),
  encodeTextSubrecord("NNAM", text),
  targets.map((alias) => encodeSubrecord("QSTA", encodeUint32(alias), encodeZeros(4))),
];

const encodeAlias = (alias: Alias & { id: number }): Part => [
  encodeSubrecord(alias.isLocation ? "ALLS" : "ALST", encodeUint32(alias.id)),
  encodeStringSubrecord("ALID", alias.name),
  encodeSubrecord("FNAM", encodeUint32(packFlags(ALIAS_FLAGS, alias) | (alias.flags ?? 0))),
  alias.forceInto !== undefined && encodeSubrecord("ALFI", encodeUint32(alias.forceInto)),
  encodeLinkSubrecord("ALFL", alias.location),
  encodeLinkSubrecord("ALFR", alias.reference),
  encodeLinkSubrecord("ALUA", alias.uniqueActor),
  alias.external && [
    encodeLinkSubrecord("ALEQ", alias.external.quest),
    encodeSubrecord("ALEA", encodeUint32(alias.external.alias)),
  ],
  alias.fill,
  encodeConditions(alias.conditions),
  encodeKeywords(alias.keywords),
  encodeLinkSubrecords("ALSP", alias.spells),
  encodeLinkSubrecords("ALFC", alias.factions),
  encodeLinkSubrecords("ALPC", alias.packages),
  !alias.isLocation && encodeSubrecord("VTCK", encodeLink(alias.voiceTypes)),
  encodeSubrecord("ALED"),
];
