import type { RecordNode } from "../language/members.js";
import { CLAS, CSTY, EYES, HDPT, NPC_ } from "./actors.js";
import { ASPC, MUSC, MUST, REVB, SNCT, SNDR, SOPM, SOUN } from "./audio.js";
import { DIAL, DLBR, DLVW, IDLE, INFO, SCEN, VTYP } from "./dialogue.js";
import { ASTP, FACT, RELA } from "./factions.js";
import { DEBR, EXPL, FSTP, FSTS, HAZD, IPCT, IPDS, MATT, PROJ } from "./impacts.js";
import { AMMO, APPA, ARMA, ARMO, BOOK, COBJ, EQUP, KEYM, MISC, SLGM, WEAP } from "./items.js";
import { IMAD, IMGS, LENS, LGTM, LIGH, VOLI } from "./lighting.js";
import { FLST, LVLI, LVLN, LVSP, OTFT } from "./lists.js";
import { ALCH, DUAL, ENCH, INGR, MGEF, SCRL, SHOU, SPEL, WOOP } from "./magic.js";
import { IDLM, PACK } from "./packages.js";
import { AVIF, PERK } from "./perks.js";
import { ACHR, PARW, PBAR, PBEA, PCON, PFLA, PGRE, PHZD, PMIS, REFR } from "./placed.js";
import { QUST, SMBN, SMEN, SMQN } from "./quests.js";
import { BPTD, MOVT, RACE } from "./races.js";
import { ACTI, ADDN, ANIO, CONT, DOOR, FLOR, FURN, MSTT, SCOL, STAT, TACT, TREE } from "./scenery.js";
import { AACT, CLFM, COLL, DOBJ, GLOB, GMST, KYWD, LCRT, LSCR, MESG } from "./settings.js";
import { GRAS, LAND, LTEX, NAVI, NAVM } from "./terrain.js";
import { ARTO, CAMS, CPTH, EFSH, MATO, RFCT, TXST } from "./visuals.js";
import { CLMT, SPGD, WATR, WTHR } from "./weather.js";
import { CELL, ECZN, LCTN, REGN, WRLD } from "./world.js";

/** Every record type that the game uses, by signature. */
export const SCHEMAS = {
  AACT,
  ACHR,
  ACTI,
  ADDN,
  ALCH,
  AMMO,
  ANIO,
  APPA,
  ARMA,
  ARMO,
  ARTO,
  ASPC,
  ASTP,
  AVIF,
  BOOK,
  BPTD,
  CAMS,
  CELL,
  CLAS,
  CLFM,
  CLMT,
  COBJ,
  COLL,
  CONT,
  CPTH,
  CSTY,
  DEBR,
  DIAL,
  DLBR,
  DLVW,
  DOBJ,
  DOOR,
  DUAL,
  ECZN,
  EFSH,
  ENCH,
  EQUP,
  EXPL,
  EYES,
  FACT,
  FLOR,
  FLST,
  FSTP,
  FSTS,
  FURN,
  GLOB,
  GMST,
  GRAS,
  HAZD,
  HDPT,
  IDLE,
  IDLM,
  IMAD,
  IMGS,
  INFO,
  INGR,
  IPCT,
  IPDS,
  KEYM,
  KYWD,
  LAND,
  LCRT,
  LCTN,
  LENS,
  LGTM,
  LIGH,
  LSCR,
  LTEX,
  LVLI,
  LVLN,
  LVSP,
  MATO,
  MATT,
  MESG,
  MGEF,
  MISC,
  MOVT,
  MSTT,
  MUSC,
  MUST,
  NAVI,
  NAVM,
  NPC_,
  OTFT,
  PACK,
  PARW,
  PBAR,
  PBEA,
  PCON,
  PERK,
  PFLA,
  PGRE,
  PHZD,
  PMIS,
  PROJ,
  QUST,
  RACE,
  REFR,
  REGN,
  RELA,
  REVB,
  RFCT,
  SCEN,
  SCOL,
  SCRL,
  SHOU,
  SLGM,
  SMBN,
  SMEN,
  SMQN,
  SNCT,
  SNDR,
  SOPM,
  SOUN,
  SPEL,
  SPGD,
  STAT,
  TACT,
  TREE,
  TXST,
  VOLI,
  VTYP,
  WATR,
  WEAP,
  WOOP,
  WRLD,
  WTHR,
};

export type RecordType = keyof typeof SCHEMAS;

export const RECORD_TYPES = Object.keys(SCHEMAS) as readonly RecordType[];

export function findSchema(type: string): RecordNode | undefined {
  return Object.hasOwn(SCHEMAS, type) ? SCHEMAS[type as RecordType] : undefined;
}
