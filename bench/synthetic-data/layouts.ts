// The layouts of the record types that have no dedicated generator. notation.ts defines the syntax.

import { deferPart, buildRecord, type RecordNode } from "../../scripts/builder/index.js";
import type { Identity } from "./form-pool.js";
import { compileLayout, type LayoutContext } from "./notation.js";

const ITEM = "bounds FULL:t model";
const PICKUP_SOUNDS = "(YNAM:<SNDR> ZNAM:<SNDR>)?0.4";
const EFFECTS = "(EFID:<MGEF> EFIT:fii)*1.6 conditions?0.3";
const SPELL = "SPIT:i3fiiff<PERK>";
const STORY_NODE = "PNAM:<SMBN> SNAM:<^> countedConditions";
const AMBIENT = "n24x4f";

export const LIGHTING = `n12ffiif3${AMBIENT}x4f3i`;

const NOTATIONS: Record<string, string> = {
  AACT: "CNAM:n3x",
  ACTI: "script?0.4 bounds FULL:t?0.6 model keywords?0.1 PNAM:n3x SNAM:<SNDR>?0.1 RNAM:t?0.1 FNAM:h",
  ADDN: "bounds model DATA:i DNAM:hh",
  ALCH: `bounds FULL:t keywords model ${PICKUP_SOUNDS} DATA:f ENIT:iix4f<SNDR> ${EFFECTS}`,
  AMMO: `${ITEM} ${PICKUP_SOUNDS} DESC:d keywords DATA:<PROJ>ifif`,
  ANIO: "model BNAM:s",
  APPA: `${ITEM} QUAL:i DESC:d DATA:if`,
  ARMA: "BOD2:ii RNAM:<RACE> DNAM:b4x2bxf MOD2:p MO2T:m MO2S:a?0.2 (MOD3:p MO3T:m)?0.6 (MOD4:p MO4T:m)?0.3 MODL:<RACE>*8 SNDD:<FSTS>?0.3",
  ARMO: `bounds FULL:t EITM:<ENCH>?0.8 MOD2:p MO2T:m MO2S:a?0.2 (MOD4:p MO4T:m)?0.4 BOD2:ii ${PICKUP_SOUNDS} RNAM:<RACE> keywords DESC:d MODL:<ARMA>*1.5 DATA:if DNAM:i TNAM:<^>?0.8`,
  ARTO: "bounds model DNAM:i",
  ASPC: "bounds SNAM:<SNDR> RDAT:<REGN> BNAM:<REVB>",
  ASTP: "MPRT:s FPRT:s MCHT:s FCHT:s DATA:i",
  AVIF: "FULL:t DESC:d CNAM:i (AVSK:f4 PNAM:<PERK> FNAM:i XNAM:i YNAM:i HNAM:f VNAM:f SNAM:<AVIF> CNAM:i INAM:i)?0.2",
  BOOK: `script?0.15 ${ITEM} DESC:l keywords DATA:x4iif INAM:<STAT> CNAM:d`,
  BPTD: "model (BPTN:t BPNN:s BPNT:s BPNI:s BPND:fb6h<DEBR><EXPL>ffi<DEBR><EXPL>f7<IPDS>2bbx2f NAM1:s NAM4:s)*3",
  CAMS: "model DATA:i4f7 MNAM:<IMAD>",
  CLAS: "FULL:t DESC:d DATA:x4b20fib4",
  CLFM: "FULL:t CNAM:n3x FNAM:i",
  CLMT: "WLST:<WTHR>i<GLOB> FNAM:p GNAM:p model TNAM:c4nn",
  COBJ: "items conditions CNAM:<ARMO> BNAM:<KYWD> NAM1:h",
  COLL: "DESC:d BNAM:i FNAM:n3x GNAM:i MNAM:s INTV:ox3 CNAM:<COLL>",
  CONT: `script?0.1 ${ITEM} items DATA:bf SNAM:<SNDR> QNAM:<SNDR>`,
  CPTH: "conditions ANAM:<^>2 DATA:b SNAM:<CAMS>*2",
  CSTY: "CSGD:f10 CSME:f8 CSCR:f4 CSLR:f CSFL:f8 DATA:i",
  DEBR: "DATA:bpb*4",
  DOBJ: "DNAM:x4<KYWD>x4<FACT>x4<SNDR>",
  DOOR: `${ITEM} SNAM:<SNDR> ANAM:<SNDR> FNAM:x`,
  DUAL: "bounds DATA:<PROJ><EXPL><EFSH><ARTO><IPDS>i",
  ECZN: "DATA:<FACT><LCTN>b4",
  EFSH: "ICON:p ICO2:p NAM7:p NAM8:p NAM9:p DATA:x244<DEBR>x60<SNDR>x88",
  ENCH: `bounds FULL:t ENIT:i6f<^><FLST> ${EFFECTS}`,
  EQUP: "DATA:i",
  EXPL: `${ITEM} MNAM:<IMAD> DATA:<LIGH><SNDR>2<IPDS>x4<PROJ>f5ii`,
  EYES: "FULL:t ICON:p DATA:b",
  FACT: "FULL:t?0.6 XNAM:<FACT>ii#2 DATA:i CRVA:bbh5fhh (RNAM:x4 MNAM:t)?0.2 (VEND:<FLST> VENC:<REFR>)?0.15 VENV:h3x2bbx2",
  FLOR: `${ITEM} PNAM:x4 FNAM:x2 PFIG:<INGR> SNAM:<SNDR> PFPC:b4`,
  FLST: "members",
  FSTP: "DATA:<IPDS> ANAM:s",
  FSTS: "XCNT:ox3ox3ox3ox3ox3 DATA:<FSTP>5",
  FURN: `script?0.2 ${ITEM} keywords PNAM:x4 FNAM:x2 MNAM:i WBDT:bb FNPR:hh*2`,
  GRAS: "bounds model DATA:b3xhx2if4bx3",
  HAZD: `${ITEM} MNAM:<IMAD> DATA:if4i<SPEL><LIGH><IPDS><SNDR>`,
  HDPT: "FULL:t model DATA:b PNAM:i HNAM:<^>?0.3 (NAM0:i NAM1:p)*2 TNAM:<TXST> RNAM:<FLST>",
  IDLE: "conditions?0.85 DNAM:p ENAM:s ANAM:<^>2 DATA:b4h",
  IDLM: "bounds IDLF:b IDLC:o IDLT:f IDLA:<IDLE>",
  IMAD: "DNAM:ifx236 BNAM:f4 VNAM:f4 TNAM:f10 NAM3:f10 RNAM:f4 SNAM:f4 UNAM:f4 NAM1:f4 NAM2:f4 WNAM:f4 XNAM:f4 YNAM:f4 NAM4:f4",
  IMGS: "HNAM:f9 CNAM:f3 TNAM:f4 depthOfField",
  INGR: `bounds FULL:t keywords model ${PICKUP_SOUNDS} DATA:if ENIT:ii (EFID:<MGEF> EFIT:fii)#4`,
  IPCT: "model DATA:fiffibbx2 DODT:f7bbx2n3x DNAM:<TXST> SNAM:<SNDR>",
  IPDS: "PNAM:<MATT><IPCT>*40",
  KEYM: `${ITEM} ${PICKUP_SOUNDS} keywords DATA:if`,
  KYWD: "CNAM:n3x",
  LCRT: "CNAM:n3x",
  LCTN: `LCSR:${"<LCRT><REFR><CELL>x4".repeat(24)} LCID:<REFR>20 FULL:t keywords PNAM:<^> MNAM:<REFR>?0.5 RNAM:f?0.5`,
  LGTM: `DATA:${LIGHTING} DALC:${AMBIENT}`,
  LIGH: "bounds model?0.2 DATA:iin3xif6if FNAM:f",
  LSCR: "DESC:t conditions?0.6 NNAM:<STAT> SNAM:f RNAM:h3 ONAM:hh XNAM:f3",
  LTEX: "TNAM:<TXST> MNAM:<MATT> HNAM:bb SNAM:b GNAM:<GRAS>?0.5",
  LVLI: "bounds LVLD:x LVLF:b leveledItems",
  LVSP: "bounds LVLD:x LVLF:b leveledSpells",
  MATO: "model DATA:f11i",
  MATT: "PNAM:<^> MNAM:s CNAM:f3 BNAM:f FNAM:i HNAM:<IPDS>",
  MESG: "DESC:d FULL:t?0.4 INAM:x4 DNAM:i ITXT:t?0.5",
  MGEF: "script?0.3 FULL:t MDOB:<STAT> keywords?0.5 DATA:ifx16<LIGH>f<EFSH>2iif4x8<PROJ><EXPL>i3<ARTO>2<IPDS>fx4fx16<IMAD>x4iff SNDD:i<SNDR> DNAM:t conditions?0.3",
  MISC: `script?0.1 ${ITEM} ${PICKUP_SOUNDS} keywords DATA:if`,
  MOVT: "MNAM:s SPED:f11 INAM:f3",
  MSTT: "bounds model DATA:b SNAM:<SNDR>?0.3",
  MUSC: "FNAM:i PNAM:hh WNAM:f TNAM:<MUST>5",
  MUST: "CNAM:i ANAM:p FNAM:f6",
  OTFT: "INAM:<ARMO>3",
  PACK: "script?0.06 PKDT:ib3xhx2 PSDT:b5x3i conditions?0.66 QNAM:<QUST>?0.5 packageInputs POBA: INAM:x4 PDTO:x8 POEA: INAM:x4 PDTO:x8 POCA: INAM:x4 PDTO:x8",
  PERK: "FULL:t DESC:d conditions DATA:b5 NNAM:<^>?0.3 (PRKE:ox2 DATA:<SPEL> PRKF:)*1.5",
  PROJ: `${ITEM} DATA:hhf3<LIGH>2f3<EXPL><SNDR>f3<SNDR>2<WEAP>f4<TXST><COLL> VNAM:i`,
  RACE: `FULL:t DESC:d WNAM:<ARMO> BOD2:ii keywords raceData MNAM: ANAM:p FNAM: ANAM:p MTNM:x4#5 VTCK:<VTYP>2 PNAM:f UNAM:f
    (ATKD:ff<SPEL>if3<KYWD>f3 ATKE:s)*10 NAM1: MNAM: INDX:x4 model FNAM: INDX:x4 model GNAM:<BPTD> NAM3: MNAM: model FNAM: model
    NAM4:<MATT> NAM5:<IPDS> NAME:s#32 VNAM:i QNAM:<EQUP>*2 UNES:<EQUP> PHTN:s#16 PHWT:f16#43`,
  REGN: "RCLR:n3x WNAM:<WRLD> (RPLI:i RPLD:r40)*1.5",
  REVB: "DATA:hhb10",
  RFCT: "DATA:<ARTO><EFSH>i",
  SCRL: `bounds FULL:t keywords MDOB:<STAT> ETYP:<EQUP> DESC:d model DATA:if ${SPELL} ${EFFECTS}`,
  SHOU: "FULL:t MDOB:<STAT> DESC:d SNAM:<WOOP><SPEL>f#3",
  SLGM: `${ITEM} keywords DATA:if SOUL:b SLCP:b`,
  SMBN: "PNAM:<SMEN> SNAM:<^> countedConditions DNAM:i XNAM:x4",
  SMEN: "PNAM:x4 SNAM:<^> CITC:x4 DNAM:i XNAM:x4 ENAM:x4",
  SMQN: `${STORY_NODE} DNAM:hh XNAM:i QNAM:ox3 NNAM:<QUST>`,
  SNCT: "FULL:t FNAM:i PNAM:<^> VNAM:h",
  SNDR: "CNAM:n4 GNAM:<SNCT> ANAM:p*2.5 ONAM:<SOPM> LNAM:x4 BNAM:b4h",
  SOPM: "NAM1:bx2b MNAM:i ONAM:n24 ANAM:x4ffn5x3",
  SOUN: "bounds SDSC:<SNDR>",
  SPEL: `bounds FULL:t MDOB:<STAT> ETYP:<EQUP> DESC:d ${SPELL} ${EFFECTS}`,
  SPGD: "DATA:f7i4f ICON:p",
  STAT: "bounds model DNAM:f<MATO>bx3 MNAM:z4?0.2",
  TACT: `${ITEM} PNAM:x4 FNAM:x2 VNAM:<VTYP>`,
  TREE: "bounds model PFIG:<INGR>?0.4 PFPC:b4 FULL:t?0.4 CNAM:f12",
  TXST: "bounds TX00:p TX01:p TX03:p?0.2 DNAM:h",
  WATR: "FULL:t ANAM:b FNAM:b TNAM:<MATT> SNAM:<SNDR> DATA:h DNAM:f57 NAM0:f3 NAM1:f3 NAM2:p NAM3:p NAM4:p",
  WEAP: `${ITEM} (EITM:<ENCH> EAMT:h)?0.85 ETYP:<EQUP> BIDS:<IPDS> BAMT:<MATT> keywords DESC:d INAM:<IPDS> WNAM:<STAT> TNAM:<SNDR> NAM9:<SNDR>
    NAM8:<SNDR> DATA:ifh DNAM:bx3ffhx2fx4b4ffiif5x12ix8ix4f CRDT:hx2fbx7<SPEL>x4 VNAM:i CNAM:<^>?0.85`,
  WOOP: "FULL:t TNAM:t",
  WTHR: `00TX:p 10TX:p 20TX:p LNAM:x4 MNAM:<SPGD> NNAM:<RFCT> RNAM:n32 QNAM:n32 PNAM:n512 JNAM:f128 NAM0:n272 FNAM:f8 DATA:b19 NAM1:i
    SNAM:<SNDR>i*2 IMSP:<IMGS>4 DALC:${AMBIENT}#4`,
};

const LAYOUTS = new Map(Object.entries(NOTATIONS).map(([type, notation]) => [type, compileLayout(notation)]));

export const LAYOUT_TYPES = [...LAYOUTS.keys()];

export const generateFromLayout = (identity: Identity, context: LayoutContext): RecordNode =>
  buildRecord(
    context.type,
    identity.id,
    deferPart(() => LAYOUTS.get(context.type)!(context)),
    identity,
  );
