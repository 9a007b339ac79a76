// The structured game state that state files and `GameState.of` accept. Each entry expands to one or two facts.

import * as v from "valibot";
import { Tes5Error } from "../../bindings/io/index.js";

export interface ActorState {
  race?: string;
  sex?: "male" | "female";
  level?: number;
  dead?: boolean;
  /** The rank in each faction. -1 means not a member. */
  factions?: Record<string, number>;
  /** The inventory count of each item. */
  items?: Record<string, number>;
  perks?: readonly string[];
  keywords?: readonly string[];
  actorValues?: Record<string, number>;
}

export interface QuestState {
  stage?: number;
  running?: boolean;
  completed?: boolean;
  stagesDone?: readonly number[];
  /** Papyrus variables, by name. */
  variables?: Record<string, number | boolean>;
  /** The actor that fills each alias, or null for an empty alias. */
  aliases?: Record<string, string | null>;
}

/** Records are named by editor ID, form key or load-order FormID. */
export interface StateInput {
  /** If true, every quest, stage, global and faction has its initial value. */
  newGame?: boolean;
  quests?: Record<string, QuestState>;
  globals?: Record<string, number>;
  hour?: number;
  /** The current location of both the player and the speaker. */
  location?: string;
  cell?: string;
  player?: ActorState;
  speaker?: ActorState;
  actors?: Record<string, ActorState>;
  /** Facts in the syntax of `--set`. They are applied after all other keys. */
  facts?: readonly string[];
}

/** A fact, with the path of the input key that it came from. */
export type KeyedFact = readonly [key: string, fact: string];

function createStateSchema(): v.GenericSchema<unknown, StateInput> {
  const [number, boolean, string] = [v.number(), v.boolean(), v.string()];
  // valibot's object and record schemas accept arrays, so those are rejected first.
  const nonArraySchema = v.custom<Record<string, unknown>>(
    (input) => !Array.isArray(input),
    "Expected Object but received Array",
  );
  const createRecordSchema = (entry: v.GenericSchema): v.GenericSchema =>
    v.pipe(nonArraySchema, v.record(string, entry));
  const createObjectSchema = (entries: v.ObjectEntries): v.GenericSchema =>
    v.pipe(
      nonArraySchema,
      v.partial(
        v.strictObject(entries, ({ expected, received }) =>
          expected === "never"
            ? `Unknown key. Expected one of ${Object.keys(entries).join(", ")}`
            : `Expected Object but received ${received}`,
        ),
      ),
    );
  const actor = createObjectSchema({
    race: string,
    sex: v.pipe(string, v.toLowerCase(), v.picklist(["male", "female"])),
    level: number,
    dead: boolean,
    factions: createRecordSchema(number),
    items: createRecordSchema(number),
    perks: v.array(string),
    keywords: v.array(string),
    actorValues: createRecordSchema(number),
  });
  const quest = createObjectSchema({
    stage: number,
    running: boolean,
    completed: boolean,
    stagesDone: v.array(number),
    variables: createRecordSchema(v.union([number, boolean])),
    aliases: createRecordSchema(v.nullable(string)),
  });
  return createObjectSchema({
    newGame: boolean,
    quests: createRecordSchema(quest),
    globals: createRecordSchema(number),
    hour: number,
    location: string,
    cell: string,
    player: actor,
    speaker: actor,
    actors: createRecordSchema(actor),
    facts: v.array(string),
  }) as v.GenericSchema<unknown, StateInput>;
}

let schema: v.GenericSchema<unknown, StateInput> | undefined;

export function validateState(input: unknown): StateInput {
  const result = v.safeParse((schema ??= createStateSchema()), input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = v.getDotPath(issue);
  throw new Tes5Error("bad-state", `${key ? `${key}: ` : ""}${issue.message.replace(/^Invalid type: /, "")}.`);
}

function* expandValue<Value>(
  key: string,
  value: Value | undefined,
  format: (value: Value) => string,
): Generator<KeyedFact> {
  if (value !== undefined) yield [key, format(value)];
}

/** Yields one fact for each entry of the object or array `values`. */
function* expandEntries<Value>(
  key: string,
  values: Readonly<Record<string, Value>> | readonly Value[] | undefined,
  format: (value: Value, name: string) => string,
): Generator<KeyedFact> {
  for (const [name, value] of Object.entries<Value>(values ?? {})) yield [`${key}.${name}`, format(value, name)];
}

function* expandActorState(key: string, actor: string, state: ActorState = {}): Generator<KeyedFact> {
  yield* expandValue(`${key}.race`, state.race, (race) => `${actor}.GetIsRace(${race})=1`);
  yield* expandValue(`${key}.sex`, state.sex, (sex) => `${actor}.GetIsSex(${sex})=1`);
  yield* expandValue(`${key}.level`, state.level, (level) => `${actor}.GetLevel=${level}`);
  yield* expandValue(`${key}.dead`, state.dead, (dead) => `${actor}.GetDead=${dead}`);
  yield* expandEntries(
    `${key}.factions`,
    state.factions,
    (rank, faction) => `${actor}.GetFactionRank(${faction})=${rank}`,
  );
  yield* expandEntries(`${key}.items`, state.items, (count, item) => `${actor}.GetItemCount(${item})=${count}`);
  yield* expandEntries(`${key}.perks`, state.perks, (perk) => `${actor}.HasPerk(${perk})=1`);
  yield* expandEntries(`${key}.keywords`, state.keywords, (keyword) => `${actor}.HasKeyword(${keyword})=1`);
  yield* expandEntries(
    `${key}.actorValues`,
    state.actorValues,
    (value, name) => `${actor}.GetActorValue(${name})=${value}`,
  );
}

function* expandQuestState(key: string, quest: string, state: QuestState): Generator<KeyedFact> {
  yield* expandEntries(`${key}.stagesDone`, state.stagesDone, (stage) => `GetStageDone(${quest}, ${stage})=1`);
  yield* expandValue(`${key}.stage`, state.stage, (stage) => `GetStage(${quest})=${stage}`);
  yield* expandValue(`${key}.running`, state.running, (running) => `GetQuestRunning(${quest})=${running}`);
  yield* expandValue(`${key}.completed`, state.completed, (completed) => `GetQuestCompleted(${quest})=${completed}`);
  yield* expandEntries(
    `${key}.variables`,
    state.variables,
    (value, name) => `GetVMQuestVariable(${quest}, ${name})=${value}`,
  );
  yield* expandEntries(`${key}.aliases`, state.aliases, (filler, alias) =>
    filler === null ? `${quest}/${alias}.DoesNotExist=1` : `${filler}.GetIsAliasRef(${quest}/${alias})=1`,
  );
}

/** Yields a fact for each quest and actor, only to validate its name: an empty entry expands to no other fact. */
export function* listNameChecks({ quests, actors }: StateInput): Generator<KeyedFact> {
  yield* expandEntries("quests", quests, (_, quest) => `GetQuestRunning(${quest})`);
  yield* expandEntries("actors", actors, (_, actor) => `${actor}.GetDead`);
}

export function* expandState(state: StateInput): Generator<KeyedFact> {
  for (const [quest, entry] of Object.entries(state.quests ?? {}))
    yield* expandQuestState(`quests.${quest}`, quest, entry);
  yield* expandEntries("globals", state.globals, (value, global) => `GetGlobalValue(${global})=${value}`);
  yield* expandValue("hour", state.hour, (hour) => `GetCurrentTime=${hour}`);
  for (const runOn of ["Player", "Speaker"]) {
    yield* expandValue("location", state.location, (location) => `${runOn}.GetInCurrentLoc(${location})=1`);
    yield* expandValue("cell", state.cell, (cell) => `${runOn}.GetInCell(${cell})=1`);
  }
  yield* expandActorState("player", "Player", state.player);
  yield* expandActorState("speaker", "Speaker", state.speaker);
  for (const [actor, entry] of Object.entries(state.actors ?? {}))
    yield* expandActorState(`actors.${actor}`, actor, entry);
  yield* expandEntries("facts", state.facts, (fact) => fact);
}
