import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../presentation/index.js";

interface Props<T> {
  readonly items: readonly T[];
  readonly initialCount: number;
  children(item: T, index: number): ComponentChildren;
}

const PAGE_SIZE = 200;

/** Renders the first `initialCount` of `items`, and a button that renders `PAGE_SIZE` more. */
export function CollapsibleList<T>({ items, initialCount, children }: Props<T>): JSX.Element {
  const [requestedCount, setRequestedCount] = useState(0);
  // A button that hides a single item would save no space.
  const visibleCount = items.length === initialCount + 1 ? items.length : Math.max(initialCount, requestedCount);
  const remainingCount = items.length - visibleCount;
  return (
    <>
      {items.slice(0, visibleCount).map(children)}
      {remainingCount > 0 && (
        <button class="button borderless show-more" onClick={() => setRequestedCount(visibleCount + PAGE_SIZE)}>
          {remainingCount <= PAGE_SIZE
            ? `Show ${remainingCount} more`
            : `Show ${PAGE_SIZE} more of ${formatNumber(remainingCount)}`}
        </button>
      )}
    </>
  );
}
