import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { downloadFile } from "../files.js";
import { formatErrorMessage } from "../../presentation/index.js";
import { useSelectedPlugin } from "../components/form-controls.js";
import { Icon } from "../components/icon.js";
import { useSession } from "../components/use-backend-query.js";

interface Props {
  readonly missingOnly?: boolean;
  readonly class?: string;
  readonly children: string;
}

/** Downloads the recording script as CSV. */
export function ScriptButton({ missingOnly = false, class: className = "", children }: Props): JSX.Element {
  const { backend, label } = useSession();
  const plugin = useSelectedPlugin();
  const [isWriting, setWriting] = useState(false);
  const [error, setError] = useState<string>();

  // A terminated worker never settles the pending request.
  useEffect(() => setWriting(false), [backend]);

  async function saveScript(): Promise<void> {
    if (isWriting) return;
    setWriting(true);
    setError(undefined);
    try {
      const name = `${(plugin ?? label).replace(/\.es[mpl]$/i, "")}-${missingOnly ? "missing" : "script"}.csv`;
      downloadFile(name, await backend.createRecordingScript({ plugin, missingOnly }));
    } catch (error) {
      setError(formatErrorMessage(error));
    }
    setWriting(false);
  }

  return (
    <>
      {error && (
        <p class="message error" role="alert">
          <Icon name="error" />
          {error}
        </p>
      )}
      <button class={`button ${className}`} aria-busy={isWriting} onClick={saveScript}>
        <Icon name="download" />
        {isWriting ? "Writing…" : children}
      </button>
    </>
  );
}
