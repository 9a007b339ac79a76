import type { SayResult, SpokenLine, SpokenTopic } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { colorizeVerdict, formatLineFlags, formatLineText, formatQuote } from "../../output/dialogue-format.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printWrapped } from "../../terminal/layout.js";
import { printLine } from "../../terminal/output.js";

/** The root of a conversation tree: a topic and the subset of its lines to print. */
export interface TreeRoot {
  readonly topic: SpokenTopic;
  readonly lines: SpokenLine[];
  /** For a topic without a player prompt: the prefix of each line, which may be empty. */
  readonly tag?: string;
}

interface TreeLimits {
  readonly maxLinesPerTopic: number;
  readonly maxDepth: number;
}

const INDENT = 2;
const MAX_INDENT = 48;

type TreeNode = { indent: number; depth: number } & (
  | { root: TreeRoot; promptOverride?: string }
  | { line: SpokenLine; tag?: string }
  | { prompt: string }
  | { truncationNote: string }
);

/** Returns a two-column prefix: a question mark if the verdict is `maybe`, and blank otherwise. */
export function formatVerdictMarker({ verdict }: SpokenLine): string {
  return verdict === "maybe" ? `${colorizeVerdict("maybe", "?")} ` : "  ";
}

/**
 * Prints conversations as trees. Each linked topic is expanded only once, so cycles terminate and output stays linear.
 */
export class TreePrinter {
  /** True once a limit has caused output to be omitted. */
  isTruncated = false;
  readonly #topics: SayResult["topics"];
  readonly #limits: TreeLimits;
  readonly #expandedTopics = new Set<SpokenTopic>();

  constructor(topics: SayResult["topics"], limits: TreeLimits) {
    this.#topics = topics;
    this.#limits = limits;
  }

  /** Traverses depth-first with an explicit stack, because a chain of topics can be deeper than the call stack. */
  printTree(root: TreeRoot, rootIndent: number): void {
    const stack: TreeNode[] = [{ root, indent: rootIndent, depth: 0 }];
    for (let node = stack.pop(); node; node = stack.pop()) {
      const indent = Math.min(node.indent, MAX_INDENT);
      let children: TreeNode[] = [];
      this.isTruncated ||= "truncationNote" in node;
      if ("truncationNote" in node) printLine(" ".repeat(indent) + colors.dim(node.truncationNote));
      else if ("prompt" in node) printWrapped(`${" ".repeat(indent)}> `, indent + 2, node.prompt);
      else if ("line" in node) children = this.#visitLine(node.line, node.tag, indent, node.depth);
      else children = this.#expandTopic(node.root, node.promptOverride, indent, node.depth);
      for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
    }
  }

  /** Returns the nodes for the prompts and lines of a topic. */
  #expandTopic(
    { topic, lines, tag }: TreeRoot,
    promptOverride: string | undefined,
    indent: number,
    depth: number,
  ): TreeNode[] {
    const formatPrompt = (line: SpokenLine): string =>
      colors.bold(promptOverride ?? (line.prompt ? formatQuote(line.prompt) : `... ${escapeText(topic.label)}`)) +
      (topic.isExclusive ? colors.cyan(" [exclusive]") : "");
    if (depth > 0 && this.#expandedTopics.has(topic))
      return [{ prompt: formatPrompt(lines[0]) + colors.dim(" (as above)"), indent, depth }];
    if (lines.length === topic.lines.length) this.#expandedTopics.add(topic);

    const lineIndent = tag === undefined ? indent + INDENT : indent;
    const visibleLines = lines.slice(0, this.#limits.maxLinesPerTopic);
    const nodes = visibleLines.flatMap((line, index): TreeNode[] => {
      const node = { line, tag, indent: lineIndent, depth };
      // A line can override the topic's prompt, so the prompt is printed again whenever it changes.
      const hasNewPrompt =
        tag === undefined && (index === 0 || formatPrompt(line) !== formatPrompt(visibleLines[index - 1]));
      return hasNewPrompt ? [{ prompt: formatPrompt(line), indent, depth }, node] : [node];
    });
    const omittedCount = lines.length - visibleLines.length;
    if (omittedCount > 0)
      nodes.push({
        truncationNote: `and ${formatCount(omittedCount, "more line")}`,
        indent: lineIndent + INDENT,
        depth,
      });
    return nodes;
  }

  /** Prints `line`, and returns the nodes for the topics that it links to. */
  #visitLine(line: SpokenLine, tag: string | undefined, indent: number, depth: number): TreeNode[] {
    const text = `${tag ? `${tag}: ` : ""}${formatLineText(line)}${formatLineFlags(line.flags)}`;
    printWrapped(
      " ".repeat(indent) + formatVerdictMarker(line),
      indent + 2,
      `${text}  ${colors.dim(escapeText(line.label))}`,
    );

    const childPosition = { indent: indent + 2 * INDENT, depth: depth + 1 };
    const createTopicNode = (key: string, promptOverride?: string): TreeNode => {
      const topic = this.#topics[key];
      return { ...childPosition, root: { topic, lines: [...topic.lines] }, promptOverride };
    };
    const continuePrompt = line.flags.includes("invisibleContinue") ? "(continues)" : undefined;
    const children = line.next.map((key) => createTopicNode(key, continuePrompt));
    if (line.walkAway) children.push(createTopicNode(line.walkAway, "(the player walks away)"));
    if (children.length === 0 || depth < this.#limits.maxDepth) return children;
    return [{ ...childPosition, truncationNote: `and ${formatCount(children.length, "follow-up")}` }];
  }
}
