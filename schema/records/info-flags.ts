/** The flags of a dialogue line. Analysis tests them at run time, so they are apart from the schemas. */
export const INFO_FLAGS = {
  goodbye: 0x1,
  random: 0x2,
  sayOnce: 0x4,
  requiresPlayerActivation: 0x8,
  infoRefusal: 0x10,
  randomEnd: 0x20,
  invisibleContinue: 0x40,
  walkAway: 0x80,
  walkAwayInvisibleInMenu: 0x100,
  forceSubtitle: 0x200,
  canMoveWhileGreeting: 0x400,
  noLipFile: 0x800,
  requiresPostProcessing: 0x1000,
  audioOutputOverride: 0x2000,
  spendsFavorPoints: 0x4000,
};
