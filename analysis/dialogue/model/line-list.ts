import type { Line } from "./types.js";

interface ListNode {
  readonly line: Line;
  previous: ListNode | undefined;
  next: ListNode | undefined;
  isListed: boolean;
  /** The checkpoint at which the node was first inserted. */
  readonly firstCheckpoint: number;
  /** The last checkpoint at which the node was reinserted after a different predecessor. */
  displacedCheckpoint: number;
}

/** A doubly linked list of lines, so that insertion and removal take constant time. */
export class LineList {
  readonly #nodes = new Map<Line, ListNode>();
  #first: ListNode | undefined;
  #last: ListNode | undefined;
  #checkpoint = 0;
  /** The predecessor that each node had at the checkpoint. Contains only nodes that were relinked since. */
  readonly #previousAtCheckpoint = new Map<ListNode, ListNode | undefined>();

  get last(): Line | undefined {
    return this.#last?.line;
  }

  has(line: Line): boolean {
    return this.#nodes.get(line)?.isListed === true;
  }

  getPrevious(line: Line): Line | undefined {
    return this.has(line) ? this.#nodes.get(line)!.previous?.line : undefined;
  }

  /** Inserts `line` after `anchor`, or at the head if `anchor` is undefined. */
  insertAfter(anchor: Line | undefined, line: Line): void {
    const previous = anchor && this.#nodes.get(anchor);
    const next = previous ? previous.next : this.#first;
    let node = this.#nodes.get(line);
    if (!node) {
      node = { line, previous, next, isListed: true, firstCheckpoint: this.#checkpoint, displacedCheckpoint: 0 };
      this.#nodes.set(line, node);
    }
    if (node.previous !== previous) node.displacedCheckpoint = this.#checkpoint;
    node.isListed = true;
    this.#link(previous, node);
    this.#link(node, next);
  }

  remove(line: Line): void {
    const node = this.#nodes.get(line);
    if (!node?.isListed) return;
    node.isListed = false;
    this.#link(node.previous, node.next);
  }

  /** Sets the baseline that `hasMoved` compares with. */
  startCheckpoint(): void {
    this.#checkpoint++;
    this.#previousAtCheckpoint.clear();
  }

  /**
   * Returns whether `line` was reinserted since the checkpoint and has a different predecessor, ignoring lines added
   * since.
   */
  hasMoved(line: Line): boolean {
    const node = this.#nodes.get(line)!;
    if (node.displacedCheckpoint !== this.#checkpoint) return false;
    let { previous } = node;
    while (previous?.firstCheckpoint === this.#checkpoint) previous = previous.previous;
    return previous !== this.#previousAtCheckpoint.get(node);
  }

  toArray(): Line[] {
    const lines: Line[] = [];
    for (let node = this.#first; node; node = node.next) lines.push(node.line);
    return lines;
  }

  #link(previous: ListNode | undefined, next: ListNode | undefined): void {
    if (previous) previous.next = next;
    else this.#first = next;
    if (!next) {
      this.#last = previous;
      return;
    }
    if (next.firstCheckpoint !== this.#checkpoint && !this.#previousAtCheckpoint.has(next))
      this.#previousAtCheckpoint.set(next, next.previous);
    next.previous = previous;
  }
}
