import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatErrorMessage } from "../../presentation/index.js";
import { navigate, resetRoute } from "../route.js";
import type { OpenProgress } from "../backend/open.js";
import { type Connection, connectBackend } from "./connect.js";
import { type NamedFile, getFileName } from "./named-file.js";
import {
  type FileSelection,
  pickFiles,
  isDirectorySelection,
  getSelectionLabel,
  mergeSelections,
} from "./selection.js";
import { watchFiles } from "./watch.js";

export interface Session extends Connection {
  readonly label: string;
  /** Changes when other files are opened, but not when files are added or reopened. */
  readonly identity: object;
}

export type Notice =
  | { readonly kind: "failed"; readonly label: string; readonly message: string }
  | { readonly kind: "reopened"; readonly file: string; readonly reopenedAt: Date }
  | { readonly kind: "changed"; readonly file: string; pickAgain(): void };

export interface SessionManager {
  readonly session: Session | undefined;
  readonly progress: OpenProgress | undefined;
  readonly notice: Notice | undefined;
  open(selection: FileSelection | Promise<FileSelection>): void;
  /** Adds `selection` to the open files, and keeps the route and the game state. */
  add(selection: FileSelection | Promise<FileSelection>): void;
  /** Reopens the files with text in `language`, which also applies to files opened later. */
  setLanguage(language: string | undefined): void;
  cancel(): void;
  close(): void;
  dismissNotice(): void;
}

/** Opens, adds and reopens files. The current session stays usable until the next one is ready. */
export function useSessionManager(): SessionManager {
  const [session, setSession] = useState<Session>();
  const [selections, setSelections] = useState<readonly FileSelection[]>([]);
  const [progress, setProgress] = useState<OpenProgress>();
  const [notice, setNotice] = useState<Notice>();
  const language = useRef<string | undefined>(undefined);
  const abortController = useRef<AbortController | undefined>(undefined);
  const files = useMemo(() => (selections.length > 0 ? mergeSelections(selections) : []), [selections]);

  function cancel(): void {
    abortController.current?.abort();
    setProgress(undefined);
  }

  /** Resolves to whether the files were opened. Passing `identity` keeps the route and the game state. */
  async function loadSelections(
    pendingSelections: readonly (FileSelection | Promise<FileSelection>)[],
    identity?: object,
  ): Promise<boolean> {
    cancel();
    const { signal } = (abortController.current = new AbortController());
    const reportProgress = (update: OpenProgress | undefined): void => void (signal.aborted || setProgress(update));
    let label = "The selection";
    try {
      reportProgress({ task: "Listing files" });
      const nextSelections = await Promise.all(pendingSelections);
      signal.throwIfAborted();
      label = getSelectionLabel(nextSelections.at(-1)!);
      const connection = await connectBackend(
        mergeSelections(nextSelections),
        language.current,
        reportProgress,
        signal,
      );
      if (!identity) resetRoute();
      setSession({ ...connection, label: getSelectionLabel(nextSelections[0]), identity: identity ?? {} });
      setSelections(nextSelections);
      setNotice(undefined);
      return true;
    } catch (error) {
      if (!signal.aborted) setNotice({ kind: "failed", label, message: formatErrorMessage(error) });
      return false;
    } finally {
      reportProgress(undefined);
    }
  }

  async function add(selection: FileSelection | Promise<FileSelection>): Promise<void> {
    const { plugins } = session!.overview;
    const loadedPlugins = plugins.filter(({ missing }) => !missing);
    const isAdded = await loadSelections([...selections, selection], session!.identity);
    // After masters are added to a single plugin, filter the views by that plugin.
    if (isAdded && loadedPlugins.length === 1 && plugins.length > 1)
      navigate({ plugin: loadedPlugins[0].name }, "replace");
  }

  async function reopen(changedFile: NamedFile): Promise<void> {
    const file = getFileName(changedFile.name);
    const staleSelection = selections.find(({ files }) => files.some(({ data }) => data === changedFile.data))!;
    const replaceStaleSelection = (newSelection: FileSelection): FileSelection[] =>
      selections.map((selection) => (selection === staleSelection ? newSelection : selection));

    async function pickAgain(): Promise<void> {
      const newSelection = await pickFiles(isDirectorySelection(staleSelection) ? "directory" : "files");
      if (newSelection)
        await loadSelections(
          isDirectorySelection(staleSelection) ? replaceStaleSelection(newSelection) : [...selections, newSelection],
          session!.identity,
        );
    }

    const newSelection = await staleSelection.reread?.().catch(() => undefined);
    // A browser may return the same File object, which is still unreadable.
    if (!newSelection || newSelection.files.some(({ data }) => data === changedFile.data))
      return setNotice({ kind: "changed", file, pickAgain });
    if (await loadSelections(replaceStaleSelection(newSelection), session!.identity))
      setNotice({ kind: "reopened", file, reopenedAt: new Date() });
    // Opening fails for a partially written file, so watch the new File for the next change.
    else setSelections((current) => (current === selections ? replaceStaleSelection(newSelection) : current));
  }

  useEffect(() => watchFiles(files, reopen), [files]);
  useEffect(() => session?.close, [session]);

  return {
    session,
    progress,
    notice,
    open: (selection) => void loadSelections([selection]),
    add,
    setLanguage(newLanguage) {
      language.current = newLanguage;
      void loadSelections(selections, session!.identity);
    },
    cancel,
    dismissNotice: () => setNotice(undefined),
    close() {
      cancel();
      setSession(undefined);
      setSelections([]);
      setNotice(undefined);
      resetRoute();
    },
  };
}
