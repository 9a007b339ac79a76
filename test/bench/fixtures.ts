// The synthetic master takes too long to generate in a test, so this one has the same generators and fewer records.

import { generateActors } from "../../bench/synthetic-data/actors.js";
import { generateDialogue } from "../../bench/synthetic-data/dialogue.js";
import { allocateFormIds, FormPool } from "../../bench/synthetic-data/form-pool.js";
import { generateFromLayout, LAYOUT_TYPES } from "../../bench/synthetic-data/layouts.js";
import { MASTER_NAME } from "../../bench/synthetic-data/master-header.js";
import { generateQuest, generateQuestPlan } from "../../bench/synthetic-data/quests.js";
import { RECORD_COUNTS } from "../../bench/synthetic-data/record-counts.js";
import { generatePlacedObject } from "../../bench/synthetic-data/references.js";
import { buildCell, buildPlugin, buildWorldspace } from "../../scripts/builder/index.js";
import { generateArray } from "../../scripts/builder/random.js";

export const SEED = 2;
export const DIALOGUE_COUNTS = Object.fromEntries(
  ["QUST", "DLBR", "DLVW", "DIAL", "INFO", "SCEN"].map((type) => [type, Math.round(RECORD_COUNTS[type] / 20)]),
);

export function generateSmallMaster() {
  const forms = new FormPool(allocateFormIds(RECORD_COUNTS, SEED), SEED);
  for (const [type, count] of Object.entries(DIALOGUE_COUNTS)) forms.ids[type].length = count;
  const quests = forms.ids.QUST.map((formId) => generateQuestPlan(forms, formId));
  const generateCell = (options) => {
    const { formId } = forms.takeIdentity("CELL");
    const references = generateArray(200, (index) =>
      generatePlacedObject(forms, forms.takeIdentity("REFR").formId, options.persistent ?? index % 10 === 0),
    );
    return buildCell(formId, options, references);
  };
  const records = [
    ...forms.mapIdentities("QUST", (identity, index) => generateQuest(forms, identity, quests[index])),
    ...generateDialogue(forms, quests),
    ...generateActors(forms).filter((_, index) => index % 10 === 0),
    ...LAYOUT_TYPES.map((type) => generateFromLayout(forms.getIdentity(type, 0), { forms, type, index: 0, quests })),
    generateCell({}),
    buildWorldspace(forms.ids.WRLD[0], {}, [generateCell({ persistent: true }), generateCell({ grid: [1, -2] })]),
  ];
  return buildPlugin(MASTER_NAME, records, { master: true, localized: true });
}
