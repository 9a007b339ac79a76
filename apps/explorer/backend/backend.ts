import {
  type Dialogue,
  type FormKey,
  type LoadOrder,
  type Verdict,
  type WhyResult,
  openDialogue,
  recordingScript,
  scriptToCsv,
  searchDialogue,
} from "tes5";
import { GameStateResolver, type GameStateData } from "./game-state-resolver.js";
import { type Graph, buildQuestGraph } from "./graph.js";
import { type RuleFindings, lintByRule } from "./lint.js";
import { type Overview, type ScanStatistics, buildOverview } from "./overview.js";
import {
  type QuestOutline,
  type QuestSummary,
  type Section,
  getSectionLines,
  listQuests,
  getQuestOutline,
  locateLine,
} from "./quests.js";
import { RecordList, type RecordQuery, type RecordRow } from "./record-list.js";
import {
  type UnloadedRecord,
  type LoadedRecord,
  type RelatedRecords,
  buildRecordPage,
  toRelatedRecords,
} from "./record-page.js";
import { type SceneTable, buildSceneTables } from "./scenes.js";
import { type SpeakerSuggestion, suggestSpeakers } from "./speakers.js";
import { type VoiceReport, buildVoiceReport } from "./voices.js";

/** If `speaker` is undefined, each line is evaluated for its likeliest speaker. */
export interface EvaluationInput {
  readonly speaker: string | undefined;
  readonly stateData: GameStateData;
}

const MAX_SEARCH_HITS = 500;

type ReportFunction<T> = (plugin: string | undefined) => Promise<T>;

/** Caches one report per plugin. A report on a whole game takes seconds, and users return to it after each finding. */
function memoizeByPlugin<T>(createReport: ReportFunction<T>): ReportFunction<T> {
  const reportsByPlugin = new Map<string | undefined, Promise<T>>();
  return (plugin) => reportsByPlugin.getOrInsertComputed(plugin, createReport);
}

/** The worker's API for the open files. Every result is plain data, which structured cloning can send to the page. */
export class Backend {
  readonly #recordList: RecordList;
  readonly #stateResolver: GameStateResolver;
  readonly #getLintReport = memoizeByPlugin(async (plugin) => lintByRule(await this.#dialogue, plugin));
  readonly #getVoiceReport = memoizeByPlugin(async (plugin) => buildVoiceReport(await this.#dialogue, plugin));
  #dialoguePromise: Promise<Dialogue> | undefined;

  constructor(
    private readonly order: LoadOrder,
    private readonly scanStatistics: ScanStatistics,
  ) {
    this.#recordList = new RecordList(order);
    this.#stateResolver = new GameStateResolver(order);
  }

  get #dialogue(): Promise<Dialogue> {
    return (this.#dialoguePromise ??= openDialogue(this.order));
  }

  getOverview(): Overview {
    return buildOverview(this.order, this.scanStatistics);
  }

  countRecords(query: RecordQuery): number {
    return this.#recordList.countRows(query);
  }

  getRecordRows(query: RecordQuery, startIndex: number, endIndex: number): RecordRow[] {
    return this.#recordList.getRows(query, startIndex, endIndex);
  }

  findRecordIndex(query: RecordQuery, key: FormKey, version: string | undefined): number {
    return this.#recordList.findIndex(query, key, version);
  }

  getRecordPage(key: FormKey, version: string | undefined): LoadedRecord | UnloadedRecord {
    return buildRecordPage(this.order, key, version);
  }

  async findReferences(key: FormKey): Promise<RelatedRecords> {
    const id = this.order.idOf(key);
    return toRelatedRecords(id === 0 ? [] : await this.order.referencesTo(id));
  }

  async listQuests(plugin: string | undefined): Promise<QuestSummary[]> {
    return listQuests(await this.#dialogue, plugin);
  }

  async searchLines(text: string, plugin: string | undefined): Promise<ReturnType<typeof searchDialogue>> {
    return searchDialogue(await this.#dialogue, { text, plugin, limit: MAX_SEARCH_HITS });
  }

  async locateLine(line: FormKey): Promise<{ quest: string; section: Section }> {
    return locateLine(await this.#dialogue, line);
  }

  async getQuestOutline(quest: string): Promise<QuestOutline> {
    return getQuestOutline(await this.#dialogue, quest);
  }

  async buildGraph(quest: string, section: Section, expandedTopics: ReadonlySet<FormKey>): Promise<Graph> {
    return buildQuestGraph(await this.#dialogue, quest, section, expandedTopics);
  }

  async buildSceneTables(quest: string): Promise<SceneTable[]> {
    return buildSceneTables(await this.#dialogue, quest);
  }

  async suggestSpeakers(quest: string, searchText: string): Promise<SpeakerSuggestion[]> {
    return suggestSpeakers(await this.#dialogue, quest, searchText);
  }

  async evaluateLines(
    quest: string,
    section: Section,
    { speaker, stateData }: EvaluationInput,
  ): Promise<Map<FormKey, Verdict>> {
    const dialogue = await this.#dialogue;
    const verdicts = dialogue.verdicts(getSectionLines(dialogue, quest, section), {
      speaker,
      state: this.#stateResolver.getState(stateData),
    });
    return new Map(verdicts.map(({ key, verdict }) => [key, verdict]));
  }

  async explainLine(line: FormKey, { speaker, stateData }: EvaluationInput): Promise<WhyResult> {
    return (await this.#dialogue).why(line, { speaker, state: this.#stateResolver.getState(stateData) });
  }

  addFacts(stateData: GameStateData, facts: readonly string[]): GameStateData {
    return this.#stateResolver.addFacts(stateData, facts);
  }

  findInvalidFacts(stateData: GameStateData): string[] {
    return this.#stateResolver.findInvalidFacts(stateData);
  }

  readStateFile(file: File): Promise<GameStateData> {
    return this.#stateResolver.readFile(file);
  }

  createStateFile(stateData: GameStateData): Blob {
    return new Blob([JSON.stringify(this.#stateResolver.getState(stateData), undefined, 2), "\n"], {
      type: "application/json",
    });
  }

  getLintReport(plugin: string | undefined): Promise<RuleFindings[]> {
    return this.#getLintReport(plugin);
  }

  getVoiceReport(plugin: string | undefined): Promise<VoiceReport> {
    return this.#getVoiceReport(plugin);
  }

  async createRecordingScript(options: { plugin: string | undefined; missingOnly: boolean }): Promise<Blob> {
    return new Blob(await Array.fromAsync(scriptToCsv(await recordingScript(await this.#dialogue, options))), {
      type: "text/csv",
    });
  }
}
