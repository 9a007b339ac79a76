import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { formatErrorMessage } from "../../presentation/index.js";
import type { Session } from "../opening/use-session-manager.js";

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => useContext(SessionContext)!;

export interface QueryState<T> {
  /** Keeps the previous value while a query is pending, to avoid flicker. */
  readonly value?: T;
  readonly error?: string;
  readonly isPending: boolean;
}

/**
 * Calls `sendRequest`, and again whenever `dependencies` change or the files are reopened. At most one request is in
 * flight and superseded ones are skipped, so typing and scrolling never build a backlog.
 */
export function useBackendQuery<T>(
  sendRequest: (backend: Session["backend"]) => Promise<T> | undefined,
  dependencies: readonly unknown[],
): QueryState<T> {
  const { backend } = useSession();
  const queryKey = [backend, ...dependencies];
  const [result, setResult] = useState<{ queryKey: readonly unknown[]; value?: T; error?: string }>();
  // A terminated worker never responds, so each worker has a separate promise chain.
  const requestChains = useRef(new WeakMap<object, Promise<void>>()).current;

  useEffect(() => {
    let isCurrent = true;
    async function runQuery(): Promise<void> {
      if (!isCurrent) return;
      try {
        const value = await sendRequest(backend);
        if (isCurrent) setResult({ queryKey, value });
      } catch (error) {
        if (isCurrent) setResult({ queryKey, error: formatErrorMessage(error) });
      }
    }
    requestChains.set(backend, requestChains.get(backend)?.then(runQuery) ?? runQuery());
    return () => void (isCurrent = false);
  }, queryKey);

  const isPending = !result?.queryKey.every((dependency, index) => Object.is(dependency, queryKey[index]));
  return { value: result?.value, error: isPending ? undefined : result?.error, isPending };
}
