// How many records of each type the Special Edition's Skyrim.esm has, as other parsers' logs report.

/** In the editor's order of top groups. */
// prettier-ignore
export const TOP_LEVEL_COUNTS: Record<string, number> = {
  GMST: 1584, KYWD: 825, LCRT: 406, AACT: 69, TXST: 572, GLOB: 664, CLAS: 138, FACT: 1084, HDPT: 766, HAIR: 0,
  EYES: 8, RACE: 99, SOUN: 997, ASPC: 45, MGEF: 950, SCPT: 0, LTEX: 68, ENCH: 604, SPEL: 827, SCRL: 74,
  ACTI: 1870, TACT: 25, ARMO: 2762, BOOK: 821, CONT: 436, DOOR: 244, INGR: 94, LIGH: 435, MISC: 371, APPA: 45,
  STAT: 9720, SCOL: 0, MSTT: 691, PWAT: 0, GRAS: 27, TREE: 154, CLDC: 0, FLOR: 86, FURN: 400, WEAP: 2484,
  AMMO: 35, NPC_: 5118, LVLN: 527, KEYM: 334, ALCH: 363, IDLM: 81, COBJ: 601, PROJ: 134, HAZD: 44, SLGM: 17,
  LVLI: 3075, WTHR: 84, CLMT: 6, SPGD: 16, RFCT: 103, REGN: 317, NAVI: 1, CELL: 17568, WRLD: 37, DIAL: 15037,
  QUST: 1811, IDLE: 3285, PACK: 5961, CSTY: 145, LSCR: 298, LVSP: 24, ANIO: 63, WATR: 34, EFSH: 169, EXPL: 143,
  DEBR: 3, IMGS: 270, IMAD: 170, FLST: 726, PERK: 375, BPTD: 35, ADDN: 89, AVIF: 149, CAMS: 86, CPTH: 51,
  VTYP: 143, MATT: 78, IPCT: 515, IPDS: 220, ARMA: 766, ECZN: 280, LCTN: 638, MESG: 571, RGDL: 0, DOBJ: 1,
  LGTM: 97, MUSC: 50, FSTP: 116, FSTS: 35, SMBN: 99, SMQN: 448, SMEN: 24, DLBR: 3061, MUST: 258, DLVW: 1126,
  WOOP: 81, SHOU: 75, EQUP: 7, RELA: 642, SCEN: 1706, ASTP: 20, OTFT: 481, ARTO: 201, MATO: 32, MOVT: 92,
  SNDR: 2453, DUAL: 2, SNCT: 18, SOPM: 69, COLL: 55, CLFM: 178, REVB: 10,
};

// prettier-ignore
const NESTED_COUNTS: Record<string, number> = {
  REFR: 693333, INFO: 31465, NAVM: 15966, LAND: 15564, ACHR: 10504, PHZD: 335, PGRE: 42,
};

const DIALOGUE_TYPES = ["QUST", "DLBR", "DLVW", "DIAL", "INFO", "SCEN"];

export function census(dialogueScale: number): Record<string, number> {
  const counts = { ...TOP_LEVEL_COUNTS, ...NESTED_COUNTS };
  for (const type of DIALOGUE_TYPES) counts[type] = Math.round(counts[type] * dialogueScale);
  return counts;
}
