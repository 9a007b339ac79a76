import {
  encodeFloat32,
  buildGlobal,
  GROUP,
  buildGroup,
  encodeLString,
  buildPlugin,
  buildRecord,
  encodeSubrecord,
  encodeUint32,
} from "../../scripts/builder/index.js";
import type { BuiltPlugin, Item, RecordNode } from "../../scripts/builder/index.js";
import { generateActors } from "./actors.js";
import { RECORD_COUNTS, TOP_LEVEL_COUNTS } from "./record-counts.js";
import { generateDialogue } from "./dialogue.js";
import { allocateFormIds, FormPool, type Identity } from "./form-pool.js";
import { LAYOUT_TYPES, generateFromLayout } from "./layouts.js";
import { generateCells } from "./cells.js";
import { generateQuestPlan, generateQuest } from "./quests.js";
import { MASTER_NAME, SYNTHETIC_DESCRIPTION } from "./master-header.js";
import { generateSentence } from "./text.js";

/** The first letter of a GMST's editor ID determines the type of its value. */
function generateGameSetting(forms: FormPool, identity: Identity): RecordNode {
  const kind = forms.pick("ssffi");
  const value =
    kind === "s"
      ? encodeLString(generateSentence(forms, 5))
      : kind === "f"
        ? encodeFloat32(forms.nextFloat())
        : encodeUint32(forms.nextInteger(100));
  return buildRecord("GMST", `${kind}${identity.id}`, encodeSubrecord("DATA", value), identity);
}

export function generateMaster(seed: number): BuiltPlugin {
  const forms = new FormPool(allocateFormIds(RECORD_COUNTS, seed), seed);
  const quests = forms.ids.QUST.map((formId) => generateQuestPlan(forms, formId));
  // Cells come first, because `compressFields` is fastest while the heap is small.
  const records = [
    generateCells(forms),
    forms.mapIdentities("GMST", (identity) => generateGameSetting(forms, identity)),
    forms.mapIdentities("GLOB", (identity) =>
      buildGlobal(identity.id, forms.nextSkewedInteger(5), { ...identity, constant: forms.nextBoolean(0.1) }),
    ),
    forms.mapIdentities("QUST", (identity, index) => generateQuest(forms, identity, quests[index])),
    generateDialogue(forms, quests),
    generateActors(forms),
    ...LAYOUT_TYPES.map((type) =>
      forms.mapIdentities(type, (identity, index) => generateFromLayout(identity, { forms, type, index, quests })),
    ),
  ].flat();
  const items = Object.entries(TOP_LEVEL_COUNTS).flatMap(([type, count]): Item[] =>
    count > 0 ? records.filter((node) => node.type === type) : [buildGroup(GROUP.top, type)],
  );
  const description = SYNTHETIC_DESCRIPTION;
  return buildPlugin(MASTER_NAME, items, { master: true, localized: true, author: "tes5", description });
}
