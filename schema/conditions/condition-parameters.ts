// The parameter types of condition functions.

import { ACTOR_VALUES, FORM_TYPES, MISC_STATS } from "./engine-names.js";
import { BASE_OBJECT_TYPES, ITEM_TYPES, PLACED_TYPES } from "../language/index.js";

export type ParameterKind =
  /** A FormID. Empty `targets` allows any record type. */
  | { readonly valueType: "form"; readonly targets: readonly string[] }
  /** A FormID, unless the condition's flags make it an alias ID or else the index of a package input. */
  | { readonly valueType: "reference"; readonly targets: readonly string[] }
  | { readonly valueType: "enum"; readonly names: Readonly<Record<number, string>> }
  /** A text parameter is stored in the following CIS1 or CIS2. Its four bytes in the CTDA are meaningless. */
  | { readonly valueType: "integer" | "float" | "text" | "alias" | "packageData" }
  /** The low 16 bits index EVENT_FUNCTIONS. The high 16 bits are the two-character code of an event member. */
  | { readonly valueType: "eventSelector" }
  /** The first parameter selects the kind from VATS_VALUES. Without an entry there, the value is an integer. */
  | { readonly valueType: "vatsValue" };

const form = (...targets: string[]): ParameterKind => ({ valueType: "form", targets });
const reference = (...targets: string[]): ParameterKind => ({ valueType: "reference", targets });
const enumeration = (names: Readonly<Record<number, string>>): ParameterKind => ({ valueType: "enum", names });

export const EVENT_FUNCTIONS = ["GetIsID", "IsInList", "GetValue", "HasKeyword", "GetItemValue"] as const;

export const PARAMETER_TYPES = {
  reference: reference(...PLACED_TYPES),
  actor: reference("ACHR", "REFR"),
  package: reference("PACK"),

  actorBase: form("NPC_"),
  associationType: form("ASTP"),
  baseObject: form(...BASE_OBJECT_TYPES, "NPC_", "PROJ", "HAZD", "FLST"),
  cell: form("CELL"),
  class: form("CLAS"),
  encounterZone: form("ECZN"),
  equipType: form("EQUP"),
  eventForm: form(),
  faction: form("FACT"),
  factionOptional: form("FACT"),
  formList: form("FLST"),
  furniture: form("FURN", "FLST"),
  global: form("GLOB"),
  idle: form("IDLE"),
  inventoryObject: form(...ITEM_TYPES, "COBJ", "FLST"),
  keyword: form("KYWD"),
  knowable: form("MGEF", "WOOP", "ENCH"),
  location: form("LCTN"),
  locationRefType: form("LCRT"),
  magicEffect: form("MGEF"),
  magicItem: form("SPEL", "ENCH", "ALCH", "INGR", "SCRL"),
  note: form("NOTE"),
  owner: form("FACT", "NPC_"),
  perk: form("PERK"),
  quest: form("QUST"),
  race: form("RACE"),
  region: form("REGN"),
  scene: form("SCEN"),
  shout: form("SHOU"),
  voiceType: form("VTYP", "FLST"),
  weather: form("WTHR"),
  worldspace: form("WRLD", "FLST"),

  int: { valueType: "integer" },
  questStage: { valueType: "integer" },
  float: { valueType: "float" },
  string: { valueType: "text" },
  alias: { valueType: "alias" },
  packageData: { valueType: "packageData" },
  eventSelector: { valueType: "eventSelector" },
  vatsFunction: { valueType: "integer" },
  vatsValue: { valueType: "vatsValue" },

  actorValue: enumeration(ACTOR_VALUES),
  alignment: enumeration(["Good", "Neutral", "Evil", "VeryGood", "VeryEvil"]),
  axis: enumeration({ 88: "X", 89: "Y", 90: "Z" }),
  castingSource: enumeration(["Left", "Right", "Voice", "Instant"]),
  crimeType: enumeration({
    [-1]: "None",
    0: "Steal",
    1: "Pickpocket",
    2: "Trespass",
    3: "Attack",
    4: "Murder",
    5: "EscapeJail",
    6: "Werewolf",
  }),
  criticalStage: enumeration(["None", "GooStart", "GooEnd", "DisintegrateStart", "DisintegrateEnd"]),
  formType: enumeration(FORM_TYPES),
  furnitureAnim: enumeration({ 1: "Sit", 2: "Lie", 4: "Lean" }),
  furnitureEntry: enumeration({
    0x10000: "Front",
    0x20000: "Behind",
    0x40000: "Right",
    0x80000: "Left",
    0x100000: "Up",
  }),
  miscStat: enumeration(MISC_STATS),
  sex: enumeration(["Male", "Female"]),
  skillAction: enumeration(["NormalUse", "PowerAttack", "Bash", "LockpickSuccess", "LockpickBroken"]),
  wardState: enumeration(["None", "Absorb", "Break"]),
} satisfies Record<string, ParameterKind>;

export type ParameterType = keyof typeof PARAMETER_TYPES;

export const VATS_VALUES: Readonly<Record<number, ParameterKind>> = {
  0: form("WEAP"),
  1: form("FLST"),
  2: form("NPC_"),
  3: form("FLST"),
  5: PARAMETER_TYPES.actorValue,
  9: form("SPEL"),
  10: form("FLST"),
};

/** A parameter list, and the indices of the functions that have it, by function name. */
export type FunctionFamily = readonly [parameters: readonly ParameterType[], indices: Readonly<Record<string, number>>];
