import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { useVirtualRows } from "./use-virtual-rows.js";

interface Props {
  readonly label: string;
  readonly rowCount: number;
  readonly rowHeight: number;
  /** -1 if no row is selected. */
  readonly selectedIndex: number;
  onSelect(index: number, historyMode: "push" | "replace"): void;
  onRangeChange?(startIndex: number, endIndex: number): void;
  children(index: number): ComponentChildren;
}

/** A list box that renders only the visible rows. */
export function VirtualList({
  label,
  rowCount,
  rowHeight,
  selectedIndex,
  onSelect,
  onRangeChange,
  children,
}: Props): JSX.Element {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { startIndex, endIndex, contentHeight, getRowTop, scrollToRow } = useVirtualRows(scroller, rowCount, rowHeight);
  const renderedIndexes = Array.from({ length: endIndex - startIndex }, (_, offset) => startIndex + offset);

  useEffect(() => onRangeChange?.(startIndex, endIndex), [startIndex, endIndex]);
  useEffect(() => void (selectedIndex >= 0 && scrollToRow(selectedIndex)), [selectedIndex]);

  function onKeyDown(event: KeyboardEvent): void {
    const pageRowCount = Math.floor(scroller.current!.clientHeight / rowHeight);
    const steps: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: pageRowCount,
      PageUp: -pageRowCount,
      End: rowCount,
      Home: -rowCount,
    };
    const step = steps[event.key];
    if (step === undefined || rowCount === 0) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(rowCount - 1, selectedIndex + step)), selectedIndex < 0 ? "push" : "replace");
  }

  return (
    <div
      class="virtual-list"
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={renderedIndexes.includes(selectedIndex) ? `${id}-${selectedIndex}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${contentHeight}px` }}>
        {renderedIndexes.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selectedIndex}
            aria-posinset={index + 1}
            aria-setsize={rowCount}
            style={{ top: `${getRowTop(index)}px`, height: `${rowHeight}px` }}
            onClick={() => onSelect(index, "push")}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
