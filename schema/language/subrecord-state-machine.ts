// Maps each subrecord to a member of the schema. A signature can have several meanings in one record, so the result
// depends on the previous subrecord. This is a finite state machine, which the decoder and the core both run.

import type { GroupNode, MemberNode, RecordNode, SubrecordNode } from "./members.js";

/** One occurrence of a member in a record type. A shared member that is used twice has two positions. */
export interface MemberPosition<Node extends MemberNode = MemberNode> {
  readonly node: Node;
  /** The enclosing group, if any. */
  readonly parent: MemberPosition<GroupNode> | undefined;
  /** The number of enclosing groups. */
  readonly depth: number;
  readonly siblings: readonly MemberPosition[];
  readonly children: readonly MemberPosition[];
}

/** The position of the last subrecord that changed the state, or undefined at the start of a record. */
export type MachineState = MemberPosition<SubrecordNode> | undefined;

export interface MachineStep {
  readonly position: MemberPosition<SubrecordNode>;
  /** The groups that are entered to reach `position`, outermost first. */
  readonly enteredGroups: readonly MemberPosition<GroupNode>[];
  /** Whether each list in `enteredGroups` gets a new item. If false, the subrecord is added to the last item. */
  readonly opensItems: boolean;
  readonly nextState: MachineState;
}

const isGroup = (position: MemberPosition): position is MemberPosition<GroupNode> => position.node.kind === "group";
const isEndMarker = ({ node }: MemberPosition): boolean => node.kind === "marker" && node.closesGroup;
const isRepeated = ({ node }: MemberPosition): boolean =>
  (node.kind === "group" || node.kind === "field") && node.repeats;

/** Returns the number of leading members of `parent` that start a new item, and so cannot extend the current one. */
function getOpenerCount({ parent }: MemberPosition): number {
  return typeof parent?.node.openerCount === "number" ? parent.node.openerCount : 0;
}

export class SubrecordStateMachine {
  /** Every subrecord member, in schema order. These and undefined are all the states. */
  readonly positions: MemberPosition<SubrecordNode>[] = [];
  private readonly topLevel: readonly MemberPosition[];

  constructor(schema: RecordNode) {
    this.topLevel = this.createPositions(schema.members, undefined);
  }

  /** Returns undefined if no member has `signature`, or if several do and none is valid in `state`. */
  findStep(state: MachineState, signature: string): MachineStep | undefined {
    const candidates = this.positions.filter(({ node }) => node.signature === signature);
    if (candidates.length === 0) return undefined;
    if (!state) return findFirstMatchingStep(signature, this.topLevel, state) ?? findUnambiguousStep(candidates, state);
    return (
      findInOrderStep(signature, state) ??
      findOutOfOrderStep(signature, state) ??
      findUnambiguousStep(candidates, state)
    );
  }

  private createPositions(
    members: readonly MemberNode[],
    parent: MemberPosition<GroupNode> | undefined,
  ): MemberPosition[] {
    const siblings: MemberPosition[] = [];
    for (const node of members) {
      const position = {
        node,
        parent,
        depth: parent ? parent.depth + 1 : 0,
        siblings,
        children: [] as MemberPosition[],
      };
      siblings.push(position);
      if (isGroup(position)) position.children = this.createPositions(position.node.members, position);
      else this.positions.push(position as MemberPosition<SubrecordNode>);
    }
    return siblings;
  }
}

/** Searches the members that may follow `state`, from the innermost group outward. */
function findInOrderStep(signature: string, state: MemberPosition<SubrecordNode>): MachineStep | undefined {
  for (let position: MemberPosition | undefined = state; position; position = position.parent) {
    const index = position.siblings.indexOf(position);
    const following = position.siblings.slice(
      Math.max(isRepeated(position) ? index : index + 1, getOpenerCount(position)),
    );
    const step = findFirstMatchingStep(signature, following, state);
    if (step) return step;
    // Until its end marker, a group takes precedence for all of its signatures, in any order.
    const backwardStep =
      position.siblings.some(isEndMarker) && !isEndMarker(position) && findBackwardStep(signature, position, state);
    if (backwardStep) return backwardStep;
  }
  return undefined;
}

function findOutOfOrderStep(signature: string, state: MemberPosition<SubrecordNode>): MachineStep | undefined {
  for (let position: MemberPosition | undefined = state; position; position = position.parent) {
    const step = !isEndMarker(position) && findBackwardStep(signature, position, state);
    if (step) return step;
  }
  return undefined;
}

/** Searches backward from `position`, within the current item. */
function findBackwardStep(signature: string, position: MemberPosition, state: MachineState): MachineStep | undefined {
  const members = position.siblings.slice(getOpenerCount(position), position.siblings.indexOf(position) + 1);
  const step = findFirstMatchingStep(signature, members.reverse(), state);
  // One out-of-order value does not predict the next subrecord, so it leaves the state unchanged.
  const isSingleValue = step?.enteredGroups.length === 0 && step.position.node.kind !== "marker";
  return isSingleValue ? { ...step, nextState: state } : step;
}

/** Accepts a subrecord outside its group if `candidates` has only one member, or only ignored members. */
function findUnambiguousStep(
  candidates: readonly MemberPosition<SubrecordNode>[],
  state: MachineState,
): MachineStep | undefined {
  const [position] = candidates;
  if (candidates.every(({ node }) => node.kind === "ignored"))
    return { position, enteredGroups: [], opensItems: false, nextState: state };
  if (candidates.length > 1) return undefined;
  const enteredGroups: MemberPosition<GroupNode>[] = [];
  for (let group = position.parent; group; group = group.parent) enteredGroups.unshift(group);
  return { position, enteredGroups, opensItems: false, nextState: position };
}

function findFirstMatchingStep(
  signature: string,
  positions: readonly MemberPosition[],
  state: MachineState,
): MachineStep | undefined {
  for (const position of positions) {
    if (isGroup(position)) {
      const { openerCount } = position.node;
      const step = findFirstMatchingStep(
        signature,
        openerCount === "any" ? position.children : position.children.slice(0, openerCount),
        state,
      );
      if (step)
        return step.position.node.kind === "ignored"
          ? step
          : { ...step, enteredGroups: [position, ...step.enteredGroups] };
    } else {
      const subrecord = position as MemberPosition<SubrecordNode>;
      if (subrecord.node.signature !== signature) continue;
      return {
        position: subrecord,
        enteredGroups: [],
        opensItems: true,
        nextState: subrecord.node.kind === "ignored" ? state : subrecord,
      };
    }
  }
  return undefined;
}
