import type { JSX } from "preact";
import { Icon, type IconName } from "../components/icon.js";
import { Licenses } from "../shell/licenses.js";
import { FilePickerButton } from "./file-picker-button.js";
import { OpeningNotice } from "./opening-notice.js";
import { createExampleSelection } from "./selection.js";
import type { SessionManager } from "./use-session-manager.js";

const FEATURES: readonly [IconName, string, string][] = [
  ["conversations", "Browse dialogue", "Each quest as a graph, with a verdict of yes, no or maybe for each line."],
  ["question", "Debug a line", "Each check that a line must pass, and how to fix those that fail."],
  ["lint", "Check before release", "Broken links, stale SEQ files, missing audio and a recording script."],
];

export function Welcome({ sessionManager }: { readonly sessionManager: SessionManager }): JSX.Element {
  return (
    <main class="welcome">
      <h1>Explore a Skyrim mod’s dialogue</h1>
      <p class="lead">Files are read locally in your browser. Nothing is uploaded.</p>
      {sessionManager.notice && (
        <OpeningNotice notice={sessionManager.notice} onDismiss={sessionManager.dismissNotice} />
      )}
      <div class="drop-target">
        <Icon name="download" />
        <p>
          <strong>Drop plugins, a mod directory or a Data directory</strong>
          <span class="muted">A directory’s string tables, archives, SEQ files and audio are loaded too.</span>
        </p>
        <div class="row">
          <FilePickerButton kind="files" onSelect={sessionManager.open}>
            Choose plugins
          </FilePickerButton>
          <FilePickerButton kind="directory" onSelect={sessionManager.open}>
            Choose a directory
          </FilePickerButton>
          <button class="button primary" onClick={() => sessionManager.open(createExampleSelection())}>
            Open the example
            <Icon name="arrow" />
          </button>
        </div>
      </div>
      <ul class="features">
        {FEATURES.map(([icon, title, text]) => (
          <li>
            <Icon name={icon} />
            <h2>{title}</h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ul>
      <Licenses />
    </main>
  );
}
