import { GameState, type LoadOrder, Tes5Error } from "tes5";

/** A game state as plain data. The page owns it, so it survives when reopening the files replaces the worker. */
export interface GameStateData {
  readonly newGame: boolean;
  readonly facts: readonly string[];
}

interface ResolvedState {
  readonly cacheKey: string;
  readonly state: GameState;
  readonly invalidFacts: string[];
}

const toStateData = ({ newGame, facts }: GameState): GameStateData => ({ newGame, facts });

/**
 * Converts `GameStateData` to `GameState`. A fact that the load order rejects, such as one that names a removed record,
 * stays in the data but is excluded from evaluation.
 */
export class GameStateResolver {
  #cached: ResolvedState | undefined;

  constructor(private readonly order: LoadOrder) {}

  getState(stateData: GameStateData): GameState {
    return this.#resolve(stateData).state;
  }

  findInvalidFacts(stateData: GameStateData): string[] {
    return this.#resolve(stateData).invalidFacts;
  }

  addFacts(stateData: GameStateData, facts: readonly string[]): GameStateData {
    const { state, invalidFacts } = this.#resolve(stateData);
    return { newGame: stateData.newGame, facts: [...invalidFacts, ...state.with(...facts).facts] };
  }

  async readFile(file: File): Promise<GameStateData> {
    GameState.validateJsonSize(file.size, file.name);
    return toStateData(GameState.fromJson(this.order, new Uint8Array(await file.arrayBuffer()), file.name));
  }

  #resolve(stateData: GameStateData): ResolvedState {
    const cacheKey = JSON.stringify(stateData);
    if (this.#cached?.cacheKey === cacheKey) return this.#cached;
    const invalidFacts = new Set(stateData.facts.filter((fact) => !this.#isValidFact(fact)));
    const state = GameState.of(this.order, {
      ...stateData,
      facts: stateData.facts.filter((fact) => !invalidFacts.has(fact)),
    });
    return (this.#cached = { cacheKey, state, invalidFacts: [...invalidFacts] });
  }

  #isValidFact(fact: string): boolean {
    try {
      GameState.of(this.order, { facts: [fact] });
      return true;
    } catch (error) {
      if (error instanceof Tes5Error) return false;
      throw error;
    }
  }
}
