import {
  encodeLinkSubrecord,
  buildQuest,
  encodeSubrecord,
  encodeUint32,
  type Alias,
  type RecordNode,
} from "../../scripts/builder/index.js";
import { UNIQUE_NPC_COUNT } from "./actors.js";
import { generateSpeakerConditions, generateStateConditions, type QuestPlan } from "./conditions.js";
import type { FormPool, Identity } from "./form-pool.js";
import { generateArray } from "../../scripts/builder/random.js";
import { generateScriptOptions, generateScript } from "./scripts.js";
import { generateSentence, generateName } from "./text.js";

export function generateQuestPlan(forms: FormPool, formId: number): QuestPlan {
  const npcs = [
    ...new Set(forms.generateNonEmptyList(3, () => forms.ids.NPC_[1 + forms.nextInteger(UNIQUE_NPC_COUNT - 1)])),
  ];
  const aliasCount = npcs.length + forms.generateList(4, () => 0).length;
  return { formId, stages: forms.generateNonEmptyList(4, (position) => 10 * position), npcs, aliasCount };
}

export function generateQuest(forms: FormPool, identity: Identity, plan: QuestPlan): RecordNode {
  const startGameEnabled = forms.nextBoolean(0.2);
  const script = generateScriptOptions(forms, 0.75, 6);
  return buildQuest(identity.id, {
    ...identity,
    ...script,
    fragmentScript: script && `QF_${identity.id}`,
    name: forms.generateOptional(0.6, () => generateSentence(forms, 3)),
    startGameEnabled,
    priority: 10 * forms.nextInteger(10),
    questType: forms.nextSkewedInteger(10),
    event: startGameEnabled
      ? undefined
      : forms.generateOptional(0.5, () => forms.pick(["ADIA", "SCPT", "CLOC", "KILL"])),
    conditions: forms.generateOptional(0.15, () => generateStateConditions(forms, plan, 1)),
    eventConditions: forms.generateOptional(0.2, () => generateStateConditions(forms, plan, 2)),
    stages: plan.stages.map((index, position) => ({
      index,
      startUp: position === 0 && forms.nextBoolean(0.3),
      completes: position > 1 && position === plan.stages.length - 1,
      log: forms.generateOptional(0.3, () => generateSentence(forms, 30)),
    })),
    objectives: forms.generateList(1, (position) => ({
      index: 10 * position,
      text: generateSentence(forms, 6),
      targets: [forms.nextInteger(plan.aliasCount)],
    })),
    aliases: generateArray(plan.aliasCount, (id) => generateAlias(forms, plan, id, script !== undefined)),
  });
}

function generateAlias(forms: FormPool, plan: QuestPlan, id: number, mayHaveScript: boolean): Alias {
  const name = `${generateName(forms)}${id}`;
  const extras = {
    factions: forms.generateList(0.15, () => forms.pickFormId("FACT")),
    packages: forms.generateList(0.5, () => forms.pickFormId("PACK")),
    scripts: forms.generateOptional(mayHaveScript ? 0.2 : 0, () => [generateScript(forms, 2)]),
  };
  if (id < plan.npcs.length) return { name, ...extras, uniqueActor: plan.npcs[id] };
  return forms.pickWeighted<() => Alias>([
    [30, () => ({ name, ...extras, reference: forms.pickFormId(forms.pick(["REFR", "ACHR"])) })],
    [20, () => ({ name, ...extras, optional: true })],
    [
      20,
      () => ({
        name,
        ...extras,
        conditions: [
          ...generateSpeakerConditions(forms, { ...plan, aliasCount: 0 }),
          ...generateStateConditions(forms, plan, 1),
        ],
      }),
    ],
    [
      15,
      () => ({
        name,
        optional: true,
        fill: [encodeSubrecord("ALFA", encodeUint32(0)), encodeLinkSubrecord("ALRT", forms.pickFormId("LCRT"))],
      }),
    ],
    [5, () => ({ name, optional: true, external: { quest: forms.pickFormId("QUST"), alias: 0 } })],
    [10, () => ({ name, isLocation: true, location: forms.pickFormId("LCTN") })],
  ])();
}
