// The flags of ACBS. They are apart from the record declarations, which only the build needs.

export const ACTOR_FLAGS = {
  female: 0x1,
  essential: 0x2,
  facePreset: 0x4,
  respawns: 0x8,
  autoCalculateStats: 0x10,
  unique: 0x20,
  ignoredByStealthMeter: 0x40,
  levelsWithPlayer: 0x80,
  usesTemplate: 0x100,
  protected: 0x800,
  summonable: 0x4000,
  doesNotBleed: 0x10000,
  bleedoutOverride: 0x40000,
  oppositeSexAnimations: 0x80000,
  simpleActor: 0x100000,
  loopedScript: 0x200000,
  loopedAudio: 0x10000000,
  ghost: 0x20000000,
  invulnerable: 0x80000000,
};

export const TEMPLATE_FLAGS = {
  traits: 0x1,
  stats: 0x2,
  factions: 0x4,
  spellList: 0x8,
  aiData: 0x10,
  aiPackages: 0x20,
  model: 0x40,
  baseData: 0x80,
  inventory: 0x100,
  script: 0x200,
  defaultPackageList: 0x400,
  attackData: 0x800,
  keywords: 0x1000,
};
