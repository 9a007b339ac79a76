import type { JSX } from "preact";
import type { OpenProgress } from "../backend/open.js";

export function OpeningProgress({
  progress,
  onCancel,
}: {
  readonly progress: OpenProgress;
  onCancel(): void;
}): JSX.Element {
  return (
    <div class="opening-progress card" role="status">
      <span class="truncate">{progress.task}…</span>
      <button class="button borderless" onClick={onCancel}>
        Cancel
      </button>
      {progress.fraction === undefined ? (
        <progress key="busy" aria-label="Opening" />
      ) : (
        <progress aria-label="Opening" value={progress.fraction} />
      )}
    </div>
  );
}
