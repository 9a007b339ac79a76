// Mods that override and extend the synthetic master, for a load order of any length.

import { buildCell, buildPlugin, type BuiltPlugin, type RecordNode } from "../../scripts/builder/index.js";
import { generateNpc } from "./actors.js";
import { RECORD_COUNTS } from "./record-counts.js";
import { DialogueGenerator } from "./dialogue.js";
import { allocateFormIds, FormPool, type FormIds, type Identity } from "./form-pool.js";
import { generateFromLayout } from "./layouts.js";
import { MASTER_NAME } from "./master-header.js";
import { INTERIOR_CELL_COUNT } from "./cells.js";
import { generateQuestPlan, generateQuest } from "./quests.js";
import { generateArray } from "../../scripts/builder/random.js";
import { generatePlacedObject } from "./references.js";
import { formatName } from "./text.js";

/** The game has 4,096 slots for light plugins, but only 254 for full plugins. */
const FULL_PLUGIN_INTERVAL = 20;
const PATCH_INTERVAL = 4;
const FIRST_OBJECT_ID = 0x800;

const MOD_TYPES = ["ARMO", "WEAP", "LVLI", "COBJ", "SPEL", "STAT", "MISC", "FLST"];
/** The record counts of each mod, which add up to about 50 KB. */
const COUNTS = { overridesPerType: 6, newPerType: 6, references: 190, topics: 6, lines: 12 };

/** Picks link targets from the master, and allocates the FormIDs of new records in the mod's own range. */
class ModFormPool extends FormPool {
  private nextFormId: number;

  constructor(
    master: FormIds,
    seed: number,
    private readonly editorIdPrefix: string,
    masterCount: number,
  ) {
    super(master, seed);
    this.nextFormId = masterCount * 2 ** 24 + FIRST_OBJECT_ID;
  }

  override takeIdentity(type: string, hasEditorId = true): Identity {
    const formId = this.nextFormId++;
    return { id: hasEditorId ? `${this.editorIdPrefix}${type}${formId & 0xfff}` : formId, formId };
  }

  /** Returns distinct indices of the master's records of `type`. Many mods override the low indices. */
  pickOverriddenIndices(type: string): number[] {
    return [...new Set(generateArray(COUNTS.overridesPerType, () => this.nextSkewedInteger(this.ids[type].length)))];
  }
}

const getModName = (modIndex: number): string => `${formatName(modIndex)}.esp`;

function generateMod(master: FormIds, seed: number, modIndex: number): BuiltPlugin {
  const patched = modIndex % PATCH_INTERVAL === PATCH_INTERVAL - 1 ? [getModName(modIndex >> 1)] : [];
  const masters = [MASTER_NAME, ...patched];
  const forms = new ModFormPool(master, seed + 7919 * (modIndex + 1), formatName(modIndex), masters.length);

  // The quest comes first, so that a patch knows its FormID in the mod that it patches.
  const questIdentity = forms.takeIdentity("QUST");
  const quest = generateQuestPlan(forms, questIdentity.formId);
  const dialogue = new DialogueGenerator(forms);
  dialogue.addConversation(quest, forms.split(COUNTS.lines, COUNTS.topics, 1));
  const patches = patched.map((name) =>
    generateQuest(
      forms,
      { id: `${name.replace(".esp", "")}QUST${FIRST_OBJECT_ID}`, formId: 2 ** 24 + FIRST_OBJECT_ID },
      quest,
    ),
  );

  const generateRecords = (type: string): RecordNode[] => {
    const context = { forms, type, quests: [quest] };
    return [
      ...forms
        .pickOverriddenIndices(type)
        .map((index) => generateFromLayout(forms.getIdentity(type, index), { ...context, index })),
      ...generateArray(COUNTS.newPerType, () =>
        generateFromLayout(forms.takeIdentity(type), { ...context, index: master[type].length }),
      ),
    ];
  };
  const cell = forms.getIdentity("CELL", forms.nextSkewedInteger(INTERIOR_CELL_COUNT));
  const references = generateArray(COUNTS.references, () =>
    generatePlacedObject(forms, forms.takeIdentity("REFR", false).formId, false),
  );
  const records = [
    ...MOD_TYPES.flatMap(generateRecords),
    ...forms.pickOverriddenIndices("NPC_").map((index) => generateNpc(forms, forms.getIdentity("NPC_", index), index)),
    buildCell(cell.id, cell, references),
    ...dialogue.records,
    generateQuest(forms, questIdentity, quest),
    ...patches,
  ];
  return buildPlugin(getModName(modIndex), records, { masters, light: modIndex % FULL_PLUGIN_INTERVAL !== 0 });
}

/** Yields `count` mods in load order. Each mod depends only on `seed` and its index. */
export function* generateMods(count: number, seed: number): Generator<BuiltPlugin> {
  const master = allocateFormIds(RECORD_COUNTS, seed);
  for (let modIndex = 0; modIndex < count; modIndex++) yield generateMod(master, seed, modIndex);
}
