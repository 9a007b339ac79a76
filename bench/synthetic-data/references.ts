// Placed records, which are 80% of all records.

import {
  encodeFloat32,
  deferPart,
  encodeLinkSubrecord,
  buildRecord,
  encodeSubrecord,
  type Part,
  type RecordNode,
} from "../../scripts/builder/index.js";
import { UNIQUE_NPC_COUNT } from "./actors.js";
import type { FormPool } from "./form-pool.js";
import { compileLayout } from "./notation.js";
import { formatName } from "./text.js";

// prettier-ignore
const BASE_TYPES: [number, string][] = [
  [66, "STAT"], [10, "TREE"], [5, "MISC"], [4, "MSTT"], [3, "LIGH"], [3, "ACTI"], [2, "CONT"], [2, "FURN"], [2, "FLOR"],
  [1, "ALCH"], [1, "DOOR"], [1, "SOUN"],
];

const SHARES = { withScript: 0.009, withRareFields: 0.172, persistentWithEditorId: 0.25 };

const SCRIPT_LAYOUT = compileLayout("script");
const COMMON_LAYOUT = compileLayout("XSCL:f?0.3");
const RARE_LAYOUT = compileLayout(`(XMBO:r3 XPRM:r3f4ox3)?0.1 XRGD:x4r6?0.1 XRDS:f?0.15 XEMI:<LIGH>?0.1 XLIG:ffx4fx4?0.1
  XTEL:<REFR>r6x4?0.02 XSCL:f?0.3 (XAPD:b XAPR:<REFR>f)?0.03 XLOC:bx3<KEYM>x12?0.02 XLRT:<LCRT>?0.1 XOWN:<FACT>?0.15
  XLRL:<LCTN>?0.3 XESP:<REFR>bx3?0.25 XLKR:<KYWD><REFR>?0.2`);
const ACTOR_LAYOUT = compileLayout(
  "XEZN:<ECZN>?0.1 XLCM:i?0.4 XLKR:<KYWD><REFR>?0.4 XLCN:<LCTN>?0.3 XLRT:<LCRT>?0.3 XESP:<REFR>bx3?0.2",
);

function generatePlacement(forms: FormPool): Part {
  const generateAngle = (): number => Math.PI * forms.nextTriangular();
  const tilt = forms.nextBoolean(0.4) ? [generateAngle() / 8, generateAngle() / 8] : [0, 0];
  return encodeSubrecord(
    "DATA",
    encodeFloat32(
      1e5 * forms.nextTriangular(),
      1e5 * forms.nextTriangular(),
      1e4 * forms.nextTriangular(),
      ...tilt,
      generateAngle(),
    ),
  );
}

const PERSISTENT = { persistent: true };
const TEMPORARY = {};

export function generatePlacedObject(forms: FormPool, formId: number, isPersistent: boolean): RecordNode {
  const fields = deferPart(() => {
    const context = { forms, type: "REFR", index: 0, quests: [] };
    return [
      forms.nextBoolean(SHARES.withScript) && SCRIPT_LAYOUT(context),
      encodeLinkSubrecord("NAME", forms.pickFormId(forms.pickWeighted(BASE_TYPES))),
      (forms.nextBoolean(SHARES.withRareFields) ? RARE_LAYOUT : COMMON_LAYOUT)(context),
      generatePlacement(forms),
    ];
  });
  if (isPersistent && forms.nextBoolean(SHARES.persistentWithEditorId)) {
    return buildRecord("REFR", `${formatName(formId)}REF`, fields, { ...PERSISTENT, formId });
  }
  return buildRecord("REFR", formId, fields, isPersistent ? PERSISTENT : TEMPORARY);
}

/** Returns every ACHR, PHZD and PGRE. Each unique NPC except the player is placed once. */
export function generateOtherPlacedRecords(forms: FormPool): RecordNode[] {
  const { NPC_ } = forms.ids;
  const actors = forms.mapIdentities("ACHR", (identity, index) => {
    const context = { forms, type: "ACHR", index, quests: [] };
    const isUnique = index + 1 < UNIQUE_NPC_COUNT;
    const base = NPC_[isUnique ? index + 1 : UNIQUE_NPC_COUNT + forms.nextInteger(NPC_.length - UNIQUE_NPC_COUNT)];
    const fields = [
      forms.nextBoolean(0.08) && SCRIPT_LAYOUT(context),
      encodeLinkSubrecord("NAME", base),
      ACTOR_LAYOUT(context),
      generatePlacement(forms),
    ];
    return buildRecord("ACHR", identity.id, fields, { ...identity, persistent: isUnique, anonymous: !isUnique });
  });
  const generateMinimalRecords = (type: string, baseType: string): RecordNode[] =>
    forms.ids[type].map((formId) =>
      buildRecord(type, formId, [encodeLinkSubrecord("NAME", forms.pickFormId(baseType)), generatePlacement(forms)]),
    );
  return [...actors, ...generateMinimalRecords("PHZD", "HAZD"), ...generateMinimalRecords("PGRE", "PROJ")];
}
