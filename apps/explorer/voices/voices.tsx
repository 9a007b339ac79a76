import type { JSX } from "preact";
import { FilePickerButton } from "../opening/file-picker-button.js";
import type { FileSelection } from "../opening/selection.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { EmptyState } from "../components/empty-state.js";
import { PluginSelect, useSelectedPlugin } from "../components/form-controls.js";
import { useBackendQuery, useSession } from "../components/use-backend-query.js";
import { Audit } from "./audit.js";
import { ScriptButton } from "./script-button.js";

export function Voices({ onAdd }: { onAdd(selection: FileSelection): void }): JSX.Element {
  const { hasDirectory } = useSession().overview;
  const plugin = useSelectedPlugin();
  const query = useBackendQuery((backend) => (hasDirectory ? backend.getVoiceReport(plugin) : undefined), [plugin]);
  const addDirectoryButton = (
    <FilePickerButton kind="directory" onSelect={onAdd}>
      Add the mod directory
    </FilePickerButton>
  );
  return (
    <main class="page">
      <header class="row">
        <h1 class="grow">Voices</h1>
        <PluginSelect />
        {hasDirectory && <ScriptButton missingOnly>Missing lines only</ScriptButton>}
        <ScriptButton class="primary">Recording script</ScriptButton>
      </header>
      {hasDirectory ? (
        <QueryBoundary query={query} task="Auditing voice files">
          {(audit) => <Audit key={plugin} audit={audit} />}
        </QueryBoundary>
      ) : (
        <EmptyState icon="voices" title="The voice audit requires the mod directory" action={addDirectoryButton}>
          The plugins were opened without their directory, so their audio files cannot be checked. The recording script
          does not require it.
        </EmptyState>
      )}
    </main>
  );
}
