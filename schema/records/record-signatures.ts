// Apart from the schemas, which only the build imports. The compiler checks that both have the same types.

// prettier-ignore
const SIGNATURES = [
  "AACT", "ACHR", "ACTI", "ADDN", "ALCH", "AMMO", "ANIO", "APPA", "ARMA", "ARMO", "ARTO", "ASPC", "ASTP", "AVIF",
  "BOOK", "BPTD", "CAMS", "CELL", "CLAS", "CLFM", "CLMT", "COBJ", "COLL", "CONT", "CPTH", "CSTY", "DEBR", "DIAL",
  "DLBR", "DLVW", "DOBJ", "DOOR", "DUAL", "ECZN", "EFSH", "ENCH", "EQUP", "EXPL", "EYES", "FACT", "FLOR", "FLST",
  "FSTP", "FSTS", "FURN", "GLOB", "GMST", "GRAS", "HAZD", "HDPT", "IDLE", "IDLM", "IMAD", "IMGS", "INFO", "INGR",
  "IPCT", "IPDS", "KEYM", "KYWD", "LAND", "LCRT", "LCTN", "LENS", "LGTM", "LIGH", "LSCR", "LTEX", "LVLI", "LVLN",
  "LVSP", "MATO", "MATT", "MESG", "MGEF", "MISC", "MOVT", "MSTT", "MUSC", "MUST", "NAVI", "NAVM", "NPC_", "OTFT",
  "PACK", "PARW", "PBAR", "PBEA", "PCON", "PERK", "PFLA", "PGRE", "PHZD", "PMIS", "PROJ", "QUST", "RACE", "REFR",
  "REGN", "RELA", "REVB", "RFCT", "SCEN", "SCOL", "SCRL", "SHOU", "SLGM", "SMBN", "SMEN", "SMQN", "SNCT", "SNDR",
  "SOPM", "SOUN", "SPEL", "SPGD", "STAT", "TACT", "TREE", "TXST", "VOLI", "VTYP", "WATR", "WEAP", "WOOP", "WRLD",
  "WTHR",
] as const;

export type RecordType = (typeof SIGNATURES)[number];

/** The signature of every record type that the game uses. */
export const RECORD_TYPES: readonly RecordType[] = SIGNATURES;
