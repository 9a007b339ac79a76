// FormIDs that are hard-coded in the engine, and so valid in every load order.

export const PLAYER_BASE = 0x7;
export const GOLD = 0xf;
export const PLAYER_REFERENCE = 0x14;
export const GAME_HOUR = 0x38;
