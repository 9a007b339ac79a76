// Topic subtypes and categories. The engine derives both from the four-character code.

export const TOPIC_CATEGORIES = [
  "player",
  "favor",
  "scene",
  "combat",
  "favors",
  "detection",
  "service",
  "miscellaneous",
] as const;

/** The subtype names by code, in the order of the engine's subtype numbers. */
const SUBTYPES_BY_CATEGORY = {
  player: { CUST: "Custom", PFGT: "ForceGreet", RUMO: "Rumors" },
  favor: {
    FVDL: "CustomFavor",
    INTI: "Intimidate",
    FLAT: "Flatter",
    BRIB: "Bribe",
    ASKG: "AskGift",
    GIFF: "Gift",
    ASKF: "AskFavor",
    FAVO: "Favor",
    SHRE: "ShowRelationships",
    FOLL: "Follow",
    FRJT: "Reject",
  },
  scene: { SCEN: "Scene" },
  favors: {
    SHOW: "Show",
    AGRE: "Agree",
    REFU: "Refuse",
    FEXT: "ExitFavorState",
    MREF: "MoralRefusal",
    FMLX: "FlyingMountLand",
    FMXL: "FlyingMountCancelLand",
    FMAT: "FlyingMountAcceptTarget",
    FMRT: "FlyingMountRejectTarget",
    FMNT: "FlyingMountNoTarget",
    FMDR: "FlyingMountDestinationReached",
  },
  combat: {
    ATCK: "Attack",
    POAT: "PowerAttack",
    BASH: "Bash",
    HIT_: "Hit",
    FLEE: "Flee",
    BLED: "BleedOut",
    AVTH: "AvoidThreat",
    DETH: "Death",
    GRST: "GroupStrategy",
    BLOC: "Block",
    TAUT: "Taunt",
    ALKL: "AllyKilled",
    STEA: "Steal",
    YIEL: "Yield",
    ACYI: "AcceptYield",
    PICC: "PickpocketCombat",
    ASSA: "Assault",
    MURD: "Murder",
    ASNC: "AssaultNC",
    MUNC: "MurderNC",
    PICN: "PickpocketNC",
    STFN: "StealFromNC",
    TRAN: "TrespassAgainstNC",
    TRES: "Trespass",
    WTCR: "WereTransformCrime",
    VPSS: "VoicePowerStartShort",
    VPSL: "VoicePowerStartLong",
    VPES: "VoicePowerEndShort",
    VPEL: "VoicePowerEndLong",
  },
  detection: {
    ALIL: "AlertIdle",
    LOIL: "LostIdle",
    NOTA: "NormalToAlert",
    ALTC: "AlertToCombat",
    NOTC: "NormalToCombat",
    ALTN: "AlertToNormal",
    COTN: "CombatToNormal",
    COLO: "CombatToLost",
    LOTN: "LostToNormal",
    LOTC: "LostToCombat",
    DFDA: "DetectFriendDie",
  },
  service: {
    SERU: "ServiceRefusal",
    REPA: "Repair",
    TRAV: "Travel",
    TRAI: "Training",
    BAEX: "BarterExit",
    REEX: "RepairExit",
    RECH: "Recharge",
    RCEX: "RechargeExit",
    TREX: "TrainingExit",
  },
  miscellaneous: {
    OBCO: "ObserveCombat",
    NOTI: "NoticeCorpse",
    TITG: "TimeToGo",
    GBYE: "Goodbye",
    HELO: "Hello",
    SWMW: "SwingMeleeWeapon",
    FIWE: "ShootBow",
    ZKEY: "ZKeyObject",
    JUMP: "Jump",
    KNOO: "KnockOverObject",
    DEOB: "DestroyObject",
    STOF: "StandonFurniture",
    LOOB: "LockedObject",
    PICT: "PickpocketTopic",
    PURS: "PursueIdleTopic",
    IDAT: "SharedInfo",
    PCPS: "PlayerCastProjectileSpell",
    PCSS: "PlayerCastSelfSpell",
    PCSH: "PlayerShout",
    IDLE: "Idle",
    BREA: "EnterSprintBreath",
    ENBZ: "EnterBowZoomBreath",
    EXBZ: "ExitBowZoomBreath",
    ACAC: "ActorCollidewithActor",
    PIRN: "PlayerinIronSights",
    OUTB: "OutofBreath",
    GRNT: "CombatGrunt",
    LWBS: "LeaveWaterBreath",
  },
} as const;

export type TopicCategory = (typeof TOPIC_CATEGORIES)[number];
type ValuesOf<T> = T extends unknown ? T[keyof T] : never;
export type TopicSubtypeName = ValuesOf<(typeof SUBTYPES_BY_CATEGORY)[TopicCategory]>;

export interface TopicSubtype {
  readonly code: string;
  readonly name: TopicSubtypeName;
  readonly category: TopicCategory;
}

/** All subtypes, indexed by the number that the engine has used since the Dragonborn update. */
export const TOPIC_SUBTYPES: readonly TopicSubtype[] = Object.entries(SUBTYPES_BY_CATEGORY).flatMap(
  ([category, names]) =>
    Object.entries(names).map(([code, name]) => ({ code, name, category: category as TopicCategory })),
);
