import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../components/icon.js";
import { readDroppedFiles } from "./dropped-files.js";
import type { SessionManager } from "./use-session-manager.js";

type Zone = "open" | "add";

/** Makes the whole window a drop target. While files are open, a drop on the right half adds to them. */
export function DropZones({ sessionManager }: { readonly sessionManager: SessionManager }): JSX.Element | null {
  const [activeZone, setActiveZone] = useState<Zone>();
  const { session } = sessionManager;

  useEffect(() => {
    const getZone = ({ clientX }: DragEvent): Zone => (session && clientX > innerWidth / 2 ? "add" : "open");
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") sessionManager[getZone(event)](readDroppedFiles(event.dataTransfer));
      setActiveZone(event.type === "dragover" ? getZone(event) : undefined);
    }
    const abortController = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: abortController.signal });
    return () => abortController.abort();
  }, [sessionManager]);

  if (!activeZone) return null;
  return (
    <div class="drop-zones">
      <div data-active={activeZone === "open"}>
        <Icon name="directory" />
        {session ? "Open instead" : "Drop to open"}
      </div>
      {session && (
        <div data-active={activeZone === "add"}>
          <Icon name="plus" />
          Add to {session.label}
        </div>
      )}
    </div>
  );
}
