import type { JSX } from "preact";
import { Banner } from "../components/banner.js";
import type { Notice } from "./use-session-manager.js";

export function OpeningNotice({ notice, onDismiss }: { readonly notice: Notice; onDismiss(): void }): JSX.Element {
  switch (notice.kind) {
    case "failed":
      return (
        <Banner severity="error" title={`${notice.label} could not be opened.`} onDismiss={onDismiss}>
          {notice.message}
        </Banner>
      );
    case "reopened":
      return (
        <Banner severity="info" title={`${notice.file} changed on disk.`} onDismiss={onDismiss}>
          It was reopened at {notice.reopenedAt.toLocaleTimeString()}, with the same view and game state.
        </Banner>
      );
    case "changed": {
      const action = (
        <button class="button" onClick={notice.pickAgain}>
          Choose it again
        </button>
      );
      return (
        <Banner severity="warning" title={`${notice.file} changed on disk.`} action={action}>
          Choose it again to reopen it with the same view and game state. Dropped files reopen automatically.
        </Banner>
      );
    }
  }
}
