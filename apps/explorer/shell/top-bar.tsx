import type { JSX } from "preact";
import { toSentenceCase } from "../format.js";
import { FilePickerButton } from "../opening/file-picker-button.js";
import type { SessionManager } from "../opening/use-session-manager.js";
import { Icon, IconButton } from "../components/icon.js";
import { VIEWS, createHref, useRoute, getView } from "../route.js";

function toggleTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

export function TopBar({ sessionManager }: { readonly sessionManager: SessionManager }): JSX.Element {
  const currentView = getView(useRoute());
  const { session } = sessionManager;
  return (
    <header class="top-bar">
      <span class="brand">
        <Icon name="logo" />
        tes5 <span class="muted">explorer</span>
      </span>
      <nav class="grow" aria-label="Views">
        {session &&
          VIEWS.map((view) => (
            <a href={createHref({ view })} aria-current={view === currentView ? "page" : undefined}>
              <Icon name={view} />
              {toSentenceCase(view)}
            </a>
          ))}
      </nav>
      {session && (
        <>
          <span class="source">
            <span class="truncate">{session.label}</span>
            <IconButton name="close" label={`Close ${session.label}`} onClick={sessionManager.close} />
          </span>
          <FilePickerButton kind="files" class="borderless" onSelect={sessionManager.add}>
            Add files
          </FilePickerButton>
        </>
      )}
      <IconButton name="theme" label="Toggle dark theme" onClick={toggleTheme} />
    </header>
  );
}
