import type { ComponentChildren, JSX } from "preact";
import { EmptyState } from "./empty-state.js";
import type { QueryState } from "./use-backend-query.js";

interface Props<T> {
  readonly query: QueryState<T>;
  /** The text of the loading indicator, such as "Linting dialogue". */
  readonly task: string;
  children(value: T): ComponentChildren;
}

/** Fills its container or, if `isOverlay` is set, floats over the existing content. */
export function LoadingIndicator({
  task,
  isOverlay,
}: {
  readonly task: string;
  readonly isOverlay: boolean;
}): JSX.Element {
  return (
    <p class={isOverlay ? "loading overlay" : "loading"} role="status">
      {task}…
    </p>
  );
}

/** Renders the value of `query`, with a loading indicator while it is pending, or its error message. */
export function QueryBoundary<T>({ query: { value, error, isPending }, task, children }: Props<T>): JSX.Element {
  if (error !== undefined) {
    return (
      <EmptyState icon="error" title="Query failed">
        {error}
      </EmptyState>
    );
  }
  return (
    <>
      {value !== undefined && children(value)}
      {isPending && <LoadingIndicator task={task} isOverlay={value !== undefined} />}
    </>
  );
}
