import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FormKey, Verdict } from "tes5";
import { formatNumber } from "../../presentation/index.js";
import { Icon } from "../components/icon.js";
import { createHref, navigate, createLineRoute, createRecordRoute } from "../route.js";
import type { Card } from "../backend/graph.js";
import {
  type Box,
  FOOTER_HEIGHT,
  HEADER_HEIGHT,
  LINE_HEIGHT,
  getLineTop,
  toBoxStyle,
  toRelativeBox,
} from "./geometry.js";
import { LineText } from "./line-text.js";
import { VerdictCounts } from "./verdict-counts.js";

export interface CardProps {
  readonly card: Card;
  /** The visible area, in the same coordinate system as `card`. */
  readonly viewport: Box;
  readonly verdicts: ReadonlyMap<FormKey, Verdict>;
  readonly selectedLine: FormKey | undefined;
  /** Whether the selected line links to this topic. */
  readonly isLinked: boolean;
  onCollapseChange(topic: FormKey, isCollapsed: boolean): void;
}

export const getLineElementId = (line: FormKey): string => `line-${encodeURIComponent(line)}`;

const createRowStyle = (top: number, height: number): Record<string, string> => ({
  top: `${top}px`,
  height: `${height}px`,
});

function Heading({ card: { title, subtitle }, href }: { readonly card: Card; readonly href: string }): JSX.Element {
  return (
    <a
      class="heading two-lines"
      style={createRowStyle(0, HEADER_HEIGHT)}
      href={href}
      title={`${title}\n${subtitle}`}
      tabIndex={-1}
      draggable={false}
    >
      <strong class="truncate">{title}</strong>
      <span class="truncate muted">{subtitle}</span>
    </a>
  );
}

export function TopicStub({ card }: Pick<CardProps, "card">): JSX.Element {
  const line = card.stub?.line;
  return (
    <div class="topic topic-stub" style={toBoxStyle(card)}>
      <Heading card={card} href={createHref(line ? createLineRoute(line) : createRecordRoute(card.key))} />
      <Icon name="arrow" />
    </div>
  );
}

function Footer({ card: { key, lines, visibleLineCount }, verdicts, onCollapseChange }: CardProps): JSX.Element {
  const style = createRowStyle(getLineTop(visibleLineCount), FOOTER_HEIGHT);
  const collapsedLineCount = lines.length - visibleLineCount;
  const verdictCounts = useMemo(
    () => <VerdictCounts verdicts={lines.slice(visibleLineCount).map(({ key }) => verdicts.get(key))} />,
    [lines, verdicts],
  );
  if (lines.length === 0)
    return (
      <p class="footer muted" style={style}>
        No lines
      </p>
    );
  return (
    <button class="footer" style={style} tabIndex={-1} onClick={() => onCollapseChange(key, collapsedLineCount === 0)}>
      {collapsedLineCount > 0 ? `${formatNumber(collapsedLineCount)} more` : "Show fewer"}
      {verdictCounts}
    </button>
  );
}

export function TopicCard(props: CardProps): JSX.Element {
  const { card, verdicts, selectedLine } = props;
  const viewport = toRelativeBox(card, props.viewport);
  const startIndex = Math.max(0, Math.floor((viewport.y - HEADER_HEIGHT) / LINE_HEIGHT));
  const endIndex = Math.min(card.visibleLineCount, Math.ceil((viewport.y + viewport.height) / LINE_HEIGHT));
  return (
    <div class="topic" data-linked={props.isLinked} style={toBoxStyle(card)} role="group" aria-label={card.title}>
      <Heading card={card} href={createHref(createRecordRoute(card.key))} />
      {card.lines.slice(startIndex, endIndex).map((line, index) => (
        <div
          key={line.key}
          id={getLineElementId(line.key)}
          class="line"
          role="option"
          aria-selected={line.key === selectedLine}
          data-verdict={verdicts.get(line.key)}
          style={createRowStyle(getLineTop(startIndex + index), LINE_HEIGHT)}
          onClick={() => navigate({ line: line.key })}
        >
          <LineText line={line} verdict={verdicts.get(line.key)} />
        </div>
      ))}
      {card.height > getLineTop(card.visibleLineCount) && <Footer {...props} />}
    </div>
  );
}
