// Conditions with the distribution published for Skyrim.esm: ten functions account for 71%, and 234 for the rest.

import type { ConditionFields } from "../../scripts/builder/index.js";
import type { FormPool } from "./form-pool.js";
import { generateArray } from "../../scripts/builder/random.js";
import { formatName } from "./text.js";

/** The properties of a quest that conditions can refer to. */
export interface QuestPlan {
  formId: number;
  stages: number[];
  /** The FormIDs of the NPCs that fill the quest's first aliases. */
  npcs: number[];
  aliasCount: number;
}

type ConditionGenerator = (forms: FormPool, quest: QuestPlan) => ConditionFields;

const PLAYER = 0x14;
const VARIABLES_PER_QUEST = 6;

/** Function indices by the record type of their only parameter. In each row, the most frequent come first. */
// prettier-ignore
const FUNCTIONS_BY_PARAMETER_TYPE: [weight: number, [type: string, functions: number[]]][] = [
  [20, ["LCTN", [359, 565, 250, 625]]], [14, ["KYWD", [562, 682, 699, 362, 651, 693, 722, 465, 697, 707, 501, 660]]],
  [14, ["QUST", [543, 56]]], [10, ["MISC", [47]]], [9, ["RACE", [69, 130]]], [6, ["CELL", [67]]], [7, ["PERK", [448, 713]]],
  [7, ["ACHR", [403, 1, 32, 136, 27, 45, 42, 43, 259, 719, 408, 652]]], [5, ["FLST", [372, 444, 398]]],
  [4, ["FACT", [73, 459, 132, 152, 375, 376, 193, 373]]], [2, ["NPC_", [84]]], [2, ["WRLD", [310]]], [2, ["LCRT", [561, 563]]],
  [2, ["MGEF", [214]]], [2, ["SPEL", [264, 223]]], [2, ["SCEN", [248]]], [1, ["PACK", [161]]], [1, ["ARMO", [182]]],
  [1, ["CLAS", [68]]], [1, ["WTHR", [149]]], [1, ["REGN", [117]]], [1, ["ASTP", [617]]],
];

/** Function indices, the most frequent first. */
// prettier-ignore
const FUNCTIONS_WITHOUT_PARAMETERS = [
  46, 300, 249, 365, 286, 125, 254, 453, 263, 159, 49, 50, 255, 503, 590, 641, 35, 145, 62, 75, 654, 655, 353, 354, 237, 64,
  0, 5, 12, 24, 25, 26, 39, 41, 48, 61, 63, 65, 81, 91, 101, 102, 103, 106, 107, 108, 110, 111, 112, 116, 118, 123, 127, 128,
  133, 134, 135, 141, 142, 143, 144, 146, 147, 148, 150, 153, 154, 157, 170, 175, 176, 185, 190, 192, 203, 215, 219, 224,
  225, 226, 227, 229, 235, 242, 244, 265, 266, 267, 274, 282, 285, 287, 288, 304, 305, 306, 309, 313, 314, 315, 318, 320,
  323, 327, 329, 332, 338, 339, 358, 361, 367, 390, 391, 396, 402, 415, 416, 427, 429, 430, 434, 435, 454, 458, 470, 476,
  487, 488, 491, 495, 499, 500, 508, 519, 520, 521, 530, 547, 554, 555, 568, 569, 574, 580, 589, 594, 615, 616, 618, 621,
  623, 627, 631, 632, 633, 635, 636, 637, 638, 642, 645, 646, 647, 656, 657, 659, 672, 673, 674,
];

const createCondition = (name: string | number, ...parameters: number[]): ConditionFields => ({
  function: name,
  parameters,
});

const generateBooleanCondition = (
  forms: FormPool,
  name: string | number,
  ...parameters: number[]
): ConditionFields => ({
  ...createCondition(name, ...parameters),
  value: forms.nextBoolean(0.65) ? 1 : 0,
});

const withRandomOperator = (forms: FormPool, value: number, condition: ConditionFields): ConditionFields => ({
  ...condition,
  operator: forms.pick(["==", "==", ">=", ">=", "<", "<=", ">", "!="] as const),
  value,
});

/** Returns `condition` with a random run-on, which is most often the subject. */
function withRandomRunOn(forms: FormPool, quest: QuestPlan, condition: ConditionFields): ConditionFields {
  return forms.pickWeighted<ConditionFields>([
    [62, condition],
    [20, { ...condition, runOn: "Reference", reference: PLAYER }],
    [10, { ...condition, runOn: "Target" }],
    [3, { ...condition, runOn: "Reference", reference: forms.pickFormId("ACHR") }],
    [
      5,
      quest.aliasCount > 0
        ? { ...condition, runOn: "Alias", selector: forms.nextInteger(quest.aliasCount) }
        : condition,
    ],
  ]);
}

const generateFormCondition: ConditionGenerator = (forms, quest) => {
  const [type, functions] = forms.pickWeighted(FUNCTIONS_BY_PARAMETER_TYPE);
  const condition = generateBooleanCondition(
    forms,
    functions[forms.nextSkewedInteger(forms.nextInteger(functions.length) + 1)],
    forms.pickFormId(type),
  );
  return type === "QUST" ? condition : withRandomRunOn(forms, quest, condition);
};

const generateParameterlessCondition: ConditionGenerator = (forms, quest) => {
  const functionCount = forms.nextBoolean(0.7) ? 26 : FUNCTIONS_WITHOUT_PARAMETERS.length;
  return withRandomRunOn(
    forms,
    quest,
    generateBooleanCondition(forms, FUNCTIONS_WITHOUT_PARAMETERS[forms.nextSkewedInteger(functionCount)]),
  );
};

const generateVariableCondition: ConditionGenerator = (forms, quest) => ({
  function: "GetVMQuestVariable",
  parameters: [
    quest.formId,
    { text: `::${formatName((quest.formId % 997) + forms.nextInteger(VARIABLES_PER_QUEST))}_var` },
  ],
  value: forms.nextSkewedInteger(4),
});

const ACTOR_VALUE_COUNT = 78;

/** Each weight is a number of conditions in Skyrim.esm. */
const STATE_GENERATORS: [number, ConditionGenerator][] = [
  [
    8029,
    (forms, quest) => withRandomOperator(forms, forms.pick(quest.stages), createCondition("GetStage", quest.formId)),
  ],
  [4584, generateVariableCondition],
  [4175, (forms, quest) => generateBooleanCondition(forms, "GetStageDone", quest.formId, forms.pick(quest.stages))],
  [
    1943,
    (forms, quest) =>
      withRandomRunOn(forms, quest, generateBooleanCondition(forms, "HasKeyword", forms.pickFormId("KYWD"))),
  ],
  [
    1579,
    (forms) =>
      withRandomOperator(forms, 1 + forms.nextInteger(3), createCondition("GetGlobalValue", forms.pickFormId("GLOB"))),
  ],
  [1203, (forms) => ({ function: "GetRandomPercent", operator: "<", value: 5 + 5 * forms.nextInteger(18) })],
  [1900, (forms) => ({ ...createCondition("GetInFaction", forms.pickFormId("FACT")), value: 0 })],
  [900, (forms) => ({ ...createCondition("GetIsID", forms.pickFormId("NPC_")), value: 0 })],
  [
    1675,
    (forms) => ({
      ...createCondition("GetActorValue", forms.nextInteger(ACTOR_VALUE_COUNT)),
      operator: ">=",
      global: forms.pickFormId("GLOB"),
    }),
  ],
  [700, (forms, quest) => withRandomRunOn(forms, quest, createCondition("GetIsSex", forms.nextInteger(2)))],
  [500, (forms) => withRandomOperator(forms, 1 + forms.nextInteger(22), createCondition("GetCurrentTime"))],
  [400, (forms) => withRandomOperator(forms, 2 + forms.nextInteger(48), createCondition("GetLevel"))],
  [13500, generateFormCondition],
  [6500, generateParameterlessCondition],
];

const SPEAKER_GENERATORS: [number, ConditionGenerator][] = [
  [18269, (forms, quest) => createCondition("GetIsID", forms.pick(quest.npcs))],
  [6584, (forms) => createCondition("GetIsVoiceType", forms.pickFormId("VTYP"))],
  [5004, (forms) => createCondition("GetInFaction", forms.pickFormId("FACT"))],
  [5504, (forms, quest) => createCondition("GetIsAliasRef", forms.nextInteger(quest.aliasCount))],
];

/** Joins `conditions` into one OR group. Some get nonzero padding, as the Creation Kit leaves it. */
const joinWithOr = (forms: FormPool, conditions: ConditionFields[]): ConditionFields[] =>
  conditions.map((condition, index) => ({
    ...condition,
    or: index < conditions.length - 1,
    paddingByte: forms.nextBoolean(0.29) ? forms.nextInteger(256) : 0,
  }));

/** Returns one OR group that selects the speaker. */
export function generateSpeakerConditions(forms: FormPool, quest: QuestPlan): ConditionFields[] {
  const condition = forms.pickWeighted(quest.aliasCount > 0 ? SPEAKER_GENERATORS : SPEAKER_GENERATORS.slice(0, -1));
  const length = forms.nextBoolean(0.135) ? 2 + forms.nextSkewedInteger(6) : 1;
  return joinWithOr(
    forms,
    generateArray(length, () => condition(forms, quest)),
  );
}

/** Returns conditions on the game state, `meanCount` on average. */
export function generateStateConditions(forms: FormPool, quest: QuestPlan, meanCount: number): ConditionFields[] {
  const orShare = 0.06;
  const groups = forms.generateList(meanCount / (1 + orShare), () => {
    const generateCondition = forms.pickWeighted(STATE_GENERATORS);
    return joinWithOr(
      forms,
      generateArray(forms.nextBoolean(orShare) ? 2 : 1, () => generateCondition(forms, quest)),
    );
  });
  return groups.flat();
}
