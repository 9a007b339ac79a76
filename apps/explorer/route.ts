// The view state is stored in the URL fragment, so that Back and Forward work and it survives reopening a file.

import { useLayoutEffect, useState } from "preact/hooks";

export const VIEWS = ["overview", "conversations", "records", "lint", "voices"] as const;
type View = (typeof VIEWS)[number];

/** All views share one route, so switching views preserves the state of each. Records are identified by form key. */
export interface Route {
  readonly view?: View;
  /** The plugin by which lists and reports are filtered. */
  readonly plugin?: string;
  readonly quest?: string;
  readonly section?: string;
  readonly line?: string;
  readonly speaker?: string;
  readonly record?: string;
  /** The plugin whose version of `record` is displayed. The default is the winning version. */
  readonly version?: string;
  readonly type?: string;
  readonly search?: string;
}

const parseHash = (hash: string): Route => Object.fromEntries(new URLSearchParams(hash.slice(1)));

export const getView = (route: Route): View => VIEWS.find((view) => view === route.view) ?? "overview";

/** Browsers throttle history updates at key-repeat rates, so `replaceState` calls are debounced. */
const HISTORY_DEBOUNCE_MS = 150;

let currentRoute = parseHash(location.hash);
let debounceTimer: number | undefined;
const listeners = new Set<(route: Route) => void>();

function setRoute(route: Route): void {
  clearTimeout(debounceTimer);
  debounceTimer = undefined;
  currentRoute = route;
  for (const listener of listeners) listener(route);
}

function flushHistory(): void {
  if (debounceTimer !== undefined) history.replaceState(null, "", createHref({}));
  debounceTimer = undefined;
}

addEventListener("popstate", () => setRoute(parseHash(location.hash)));
// A click may follow a link, so the current history entry must be written first.
addEventListener("click", flushHistory, { capture: true });

export function createHref(change: Route): string {
  const entries = Object.entries({ ...currentRoute, ...change }).filter(([, value]) => value);
  return `#${new URLSearchParams(entries)}`;
}

/** Merges `change` into the route. Typing and arrow keys use "replace", so that Back skips single keystrokes. */
export function navigate(change: Route, historyMode: "push" | "replace" = "push"): void {
  const href = createHref(change);
  if (href === createHref({})) return;
  if (historyMode === "push") {
    flushHistory();
    history.pushState(null, "", href);
  }
  setRoute(parseHash(href));
  if (historyMode === "replace") debounceTimer = window.setTimeout(flushHistory, HISTORY_DEBOUNCE_MS);
}

export function resetRoute(): void {
  setRoute({});
  history.replaceState(null, "", "#");
}

export function useRoute(): Route {
  const [, rerender] = useState(currentRoute);
  useLayoutEffect(() => {
    listeners.add(rerender);
    return () => void listeners.delete(rerender);
  }, []);
  return currentRoute;
}

export const createRecordRoute = (record: string, version?: string): Route => ({ view: "records", record, version });

/** Clears `quest` and `section`, which the conversations view then derives from `line`. */
export const createLineRoute = (line: string): Route => ({
  view: "conversations",
  line,
  quest: undefined,
  section: undefined,
});

export const createQuestRoute = (quest: string): Route => ({
  view: "conversations",
  quest,
  line: undefined,
  section: undefined,
});
