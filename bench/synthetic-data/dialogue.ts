// Conversations, scenes and barks.

import {
  buildBranch,
  EMOTIONS,
  buildLine,
  encodeLinkSubrecord,
  encodeLinkSubrecords,
  buildRecord,
  buildScene,
  encodeSubrecord,
  SUBTYPES,
} from "../../scripts/builder/index.js";
import {
  buildTopic,
  encodeUint32,
  encodeUint8,
  type LineOptions,
  type RecordNode,
  type SceneAction,
} from "../../scripts/builder/index.js";
import { generateSpeakerConditions, generateStateConditions, type QuestPlan } from "./conditions.js";
import type { FormPool } from "./form-pool.js";
import { generateArray } from "../../scripts/builder/random.js";
import { generateScriptOptions } from "./scripts.js";
import { generateSentence } from "./text.js";

/** The topic shares are published figures, and the line shares are estimates. The remainder are barks. */
const PLAYER_TOPIC_SHARE = 6535 / 15037;
const SCENE_TOPIC_SHARE = 7426 / 15037;
const PLAYER_LINE_SHARE = 0.34;
const SCENE_LINE_SHARE = 0.27;

const BARK_SUBTYPES = ["IDAT", "HELO", "GBYE", "IDLE", "ATCK", "HIT_", "TAUT", "DETH", "FLEE", "ALIL", "COTN", "STEA"];
/** Most of Skyrim.esm predates six subtypes that were inserted from number 20 on. */
const toLegacyNumbering = ([category, number]: [number, number]): [number, number] => [
  category,
  number < 20 ? number : number - 6,
];

/** Generates topics and lines, taking their FormIDs from `forms`. */
export class DialogueGenerator {
  readonly records: RecordNode[] = [];
  private readonly sharedInfos: number[] = [];

  constructor(private readonly forms: FormPool) {}

  /** Adds one topic for each element of `lineCounts`, with consecutive subtypes of `BARK_SUBTYPES`. */
  addBarks(quest: QuestPlan, lineCounts: number[]): void {
    const { forms } = this;
    const first = lineCounts.length < BARK_SUBTYPES.length && forms.nextBoolean(0.7) ? 1 : 0;
    lineCounts.forEach((lineCount, position) => {
      const subtype = BARK_SUBTYPES[first + position];
      const lines = generateArray(lineCount, () =>
        subtype === "IDAT"
          ? this.generateSharedInfo()
          : this.generateLine(quest, 0.99, { random: forms.nextBoolean(0.7) }),
      );
      const identity = forms.takeIdentity("DIAL", forms.nextBoolean(0.5));
      const data = toLegacyNumbering(SUBTYPES[subtype]);
      this.records.push(buildTopic(identity.id, { ...identity, quest: quest.formId, subtype, data }, lines));
    });
  }

  /** Adds a branch with a tree of topics, whose lines link to their child topics. Returns the branch's FormID. */
  addConversation(quest: QuestPlan, lineCounts: number[]): number {
    const { forms } = this;
    const branch = forms.takeIdentity("DLBR");
    const topics = lineCounts.map(() => forms.takeIdentity("DIAL"));
    const links = topics.map((): number[] => []);
    topics.slice(1).forEach(({ formId }, index) => links[forms.nextInteger(index + 1)].push(formId));
    const kind = forms.pickWeighted([
      [80, "topLevel"],
      [11, "normal"],
      [8, "blocking"],
      [1, "exclusive"],
    ] as const);
    this.records.push(buildBranch(branch.id, { ...branch, quest: quest.formId, start: topics[0].formId, kind }));
    topics.forEach((identity, index) => {
      const lines = generateArray(lineCounts[index], () =>
        this.generateLine(quest, index === 0 ? 1 : 0.85, {
          links: links[index],
          goodbye: links[index].length === 0 && forms.nextBoolean(0.3),
          prompt: forms.generateOptional(0.1, () => generateSentence(forms, 7)),
          ...this.generateFragments(0.4),
        }),
      );
      const options = { ...identity, quest: quest.formId, branch: branch.formId, prompt: generateSentence(forms, 7) };
      this.records.push(buildTopic(identity.id, options, lines));
    });
    return branch.formId;
  }

  addScene(quest: QuestPlan, lineCounts: number[]): void {
    const { forms } = this;
    const dialogueActions = lineCounts.map((lineCount): SceneAction => {
      const { formId } = forms.takeIdentity("DIAL", false);
      const lines = generateArray(lineCount, () =>
        this.generateLine(quest, lineCount > 1 ? 1 : 0.35, this.generateFragments(0.05)),
      );
      this.records.push(buildTopic(formId, { quest: quest.formId, subtype: "SCEN" }, lines));
      return { alias: forms.nextInteger(quest.npcs.length), topic: formId };
    });
    const otherActions = forms.generateList(2, (): SceneAction => ({
      alias: forms.nextInteger(quest.npcs.length),
      phase: forms.nextInteger(dialogueActions.length),
      ...(forms.nextBoolean(0.75) ? { packages: [forms.pickFormId("PACK")] } : { seconds: 1 + forms.nextInteger(5) }),
    }));
    const identity = forms.takeIdentity("SCEN");
    this.records.push(
      buildScene(identity.id, {
        ...identity,
        ...this.generateFragments(0.5),
        quest: quest.formId,
        beginOnQuestStart: forms.nextBoolean(0.4),
        phases: dialogueActions.map(() => ({ completionConditions: generateStateConditions(forms, quest, 0.2) })),
        actions: [...dialogueActions, ...otherActions],
        oldForm: forms.nextBoolean(0.1),
      }),
    );
  }

  private generateFragments(
    probability: number,
  ): Pick<LineOptions, "scripts" | "fragments" | "vmadFormat"> | undefined {
    const script = generateScriptOptions(this.forms, probability, 0.6);
    return script && { ...script, fragments: { script: script.scripts[0].name, end: "Fragment_0" } };
  }

  private generateResponses(): LineOptions["responses"] {
    const { forms } = this;
    return forms.generateNonEmptyList(1.22, () => ({
      text: generateSentence(forms, 13),
      emotion: EMOTIONS[forms.nextSkewedInteger(EMOTIONS.length)],
      notes: forms.generateOptional(0.25, () => generateSentence(forms, 5)),
      speakerIdle: forms.generateOptional(0.04, () => forms.pickFormId("IDLE")),
    }));
  }

  private generateSharedInfo(): RecordNode {
    const identity = this.forms.takeIdentity("INFO");
    this.sharedInfos.push(identity.formId);
    return buildLine(identity.id, { ...identity, responses: this.generateResponses() });
  }

  private generateLine(quest: QuestPlan, conditionShare: number, options?: LineOptions): RecordNode {
    const { forms } = this;
    const isShared = this.sharedInfos.length > 0 && forms.nextBoolean(0.1);
    const isLegacy = forms.nextBoolean(0.03);
    return buildLine(forms.takeIdentity("INFO", false).formId, {
      ...(isShared ? { sharedInfo: forms.pick(this.sharedInfos) } : { responses: this.generateResponses() }),
      conditions: forms.generateOptional(conditionShare, () => [
        ...generateSpeakerConditions(forms, quest),
        ...generateStateConditions(forms, quest, 0.94),
      ]),
      sayOnce: forms.nextBoolean(0.08),
      resetHours: forms.generateOptional(0.1, () => forms.pick([0.5, 1, 24])),
      oldData: isLegacy,
      oldScripts: isLegacy,
      ...options,
    });
  }
}

/** Splits `items` into consecutive slices of `lengths`. */
function splitByLengths<T>(items: T[], lengths: number[]): T[][] {
  let end = 0;
  return lengths.map((length) => items.slice(end, (end += length)));
}

/** Returns every DIAL with its lines, and every DLBR, DLVW and SCEN. */
export function generateDialogue(forms: FormPool, quests: QuestPlan[]): RecordNode[] {
  const { DIAL, INFO, DLBR, SCEN } = forms.ids;
  const [playerTopics, sceneTopics] = [PLAYER_TOPIC_SHARE, SCENE_TOPIC_SHARE].map((share) =>
    Math.round(share * DIAL.length),
  );
  const [playerLines, sceneLines] = [PLAYER_LINE_SHARE, SCENE_LINE_SHARE].map((share) =>
    Math.round(share * INFO.length),
  );
  const generator = new DialogueGenerator(forms);

  const barks = forms.split(INFO.length - playerLines - sceneLines, DIAL.length - playerTopics - sceneTopics, 1);
  for (const quest of quests) {
    generator.addBarks(
      quest,
      barks.splice(0, 1 + forms.nextSkewedInteger(forms.nextSkewedInteger(BARK_SUBTYPES.length) + 1)),
    );
  }
  const conversations = splitByLengths(
    forms.split(playerLines, playerTopics, 1),
    forms.split(playerTopics, DLBR.length, 1),
  );
  const branches = conversations.map((lineCounts) => {
    const quest = quests[forms.nextSkewedInteger(quests.length)];
    return { quest, formId: generator.addConversation(quest, lineCounts) };
  });
  for (const lineCounts of splitByLengths(
    forms.split(sceneLines, sceneTopics, 1),
    forms.split(sceneTopics, SCEN.length, 1),
  )) {
    generator.addScene(forms.pick(quests), lineCounts);
  }
  const views = forms.mapIdentities("DLVW", (identity, index) => {
    const { quest, formId } = branches[index];
    const fields = [
      encodeLinkSubrecord("QNAM", quest.formId),
      encodeLinkSubrecords("BNAM", [formId]),
      encodeSubrecord("ENAM", encodeUint32(0)),
      encodeSubrecord("DNAM", encodeUint8(0)),
    ];
    return buildRecord("DLVW", identity.id, fields, identity);
  });
  return [...generator.records, ...views];
}
