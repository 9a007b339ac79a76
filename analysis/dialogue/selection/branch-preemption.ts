// The NPC's current exclusive branch, or else a blocking branch with a valid starting line, preempts the menu.

import { MAYBE, NO, YES } from "../../../bindings/conditions/index.js";
import type { Branch, Line, Topic } from "../model/types.js";
import type { LineSelection } from "./line-selection.js";
import type { OwnedClause, ValidityEvaluation } from "./validity.js";

interface PreemptingBranch {
  readonly branch: Branch;
  /** The starting topic. */
  readonly topic: Topic;
  /** `YES` if the branch preempts every branch of a lower rank for as long as the game state is as stated. */
  readonly verdictCode: number;
  readonly rank: number;
}

/** Higher than any quest priority. It is unverified that an exclusive branch outranks all blocking branches. */
const EXCLUSIVE_RANK = 256;
const MENU_RANK = -1;

export class BranchPreemption {
  readonly #validity: ValidityEvaluation;
  readonly #selection: LineSelection;
  /** The branch given by the `inBranch` option. */
  readonly exclusiveBranch: Branch | undefined;
  #branches: PreemptingBranch[] | undefined;
  readonly #leadsToScript = new Map<Topic, boolean>();
  readonly #competitorsByKey = new Map<Branch | undefined, PreemptingBranch[]>();

  constructor(validity: ValidityEvaluation, selection: LineSelection, exclusiveBranch: Branch | undefined) {
    this.#validity = validity;
    this.#selection = selection;
    this.exclusiveBranch = exclusiveBranch;
  }

  /** The branches that may preempt the menu, by descending rank. */
  get branches(): readonly PreemptingBranch[] {
    return (this.#branches ??= this.#validity.context.model.branches
      .filter((branch) => branch.isBlocking || branch === this.exclusiveBranch)
      .flatMap((branch) => this.#evaluatePreemption(branch) ?? [])
      .sort((a, b) => b.rank - a.rank));
  }

  getRank(branch: Branch): number {
    if (branch === this.exclusiveBranch) return EXCLUSIVE_RANK;
    return branch.isBlocking ? (branch.startingTopic?.quest?.priority ?? 0) : MENU_RANK;
  }

  /**
   * Returns the branches that may preempt `branch`, with `verdictCode` set to whether they do. Stops after the first
   * `YES`.
   */
  getCompetingBranches(branch: Branch): readonly PreemptingBranch[] {
    const rank = this.getRank(branch);
    // All top-level branches have the same competitors.
    return this.#competitorsByKey.getOrInsertComputed(rank === MENU_RANK ? undefined : branch, () => {
      const competitors: PreemptingBranch[] = [];
      for (const competitor of this.branches) {
        if (competitor.rank < rank) break;
        if (competitor.branch === branch) continue;
        competitors.push(competitor.rank > rank ? competitor : { ...competitor, verdictCode: MAYBE });
        if (competitors.at(-1)!.verdictCode === YES) break;
      }
      return competitors;
    });
  }

  evaluateBranchAccess(branch: Branch): number {
    const competitors = this.getCompetingBranches(branch);
    return competitors.length === 0 ? YES : competitors.at(-1)!.verdictCode === YES ? NO : MAYBE;
  }

  /** Returns the clauses that hold whenever a branch of `rank` is not preempted. */
  getAccessClauses(rank: number): OwnedClause[] {
    return this.branches
      .filter((competitor) => competitor.rank > rank && !this.#canEndByScript(competitor.topic))
      .flatMap(({ topic }) => this.#selection.getCandidates(topic))
      .filter(({ hasRepeatLimit }) => !hasRepeatLimit)
      .map((line) => this.#validity.getFailClause(line, true));
  }

  #evaluatePreemption(branch: Branch): PreemptingBranch | undefined {
    const topic = branch.startingTopic;
    if (!topic) return undefined;
    const validity = this.#validity;
    const rank = this.getRank(branch);
    const lines = this.#selection.getCandidates(topic);
    // An exclusive branch can block all other dialogue even if it has no valid line.
    if (lines.length === 0 && rank !== EXCLUSIVE_RANK) return undefined;
    const isPermanent = (line: Line): boolean =>
      validity.evaluateLineValid(line) === YES &&
      !line.hasRepeatLimit &&
      validity.getFailClause(line, true).terms.length === 0 &&
      (validity.state.newGame || !this.#canEndByScript(topic) || validity.isDecidedByFact(line));
    return { branch, topic, rank, verdictCode: lines.some(isPermanent) ? YES : MAYBE };
  }

  /** Whether the conversation that starts at `topic` runs a script, which may end the preemption. */
  #canEndByScript(start: Topic): boolean {
    return this.#leadsToScript.getOrInsertComputed(start, () => {
      const topics = new Set([start]);
      for (const topic of topics) {
        for (const { runsScript, links, walkAwayId } of topic.lines) {
          if (runsScript) return true;
          for (const id of [...links, walkAwayId]) topics.add(this.#validity.context.model.findTopic(id) ?? start);
        }
      }
      return false;
    });
  }
}
