import type { JSX } from "preact";
import { DropZones } from "../opening/drop-zones.js";
import { OpeningNotice } from "../opening/opening-notice.js";
import { OpeningProgress } from "../opening/opening-progress.js";
import { useSessionManager } from "../opening/use-session-manager.js";
import { Welcome } from "../opening/welcome.js";
import { TopBar } from "./top-bar.js";
import { Workspace } from "./workspace.js";

export function App(): JSX.Element {
  const sessionManager = useSessionManager();
  const { session, notice, progress } = sessionManager;
  return (
    <>
      <TopBar sessionManager={sessionManager} />
      {session && notice && <OpeningNotice notice={notice} onDismiss={sessionManager.dismissNotice} />}
      {session ? (
        <Workspace key={session.identity} session={session} sessionManager={sessionManager} />
      ) : (
        <Welcome sessionManager={sessionManager} />
      )}
      {progress && <OpeningProgress progress={progress} onCancel={sessionManager.cancel} />}
      <DropZones sessionManager={sessionManager} />
    </>
  );
}
