import type { JSX } from "preact";
import { Conversations } from "../conversations/conversations.js";
import { Lint } from "../lint/lint.js";

import type { Session, SessionManager } from "../opening/use-session-manager.js";
import { Overview } from "../overview/overview.js";
import { SessionContext } from "../components/use-backend-query.js";
import { Records } from "../record-browser/records.js";
import { useRoute, getView } from "../route.js";
import { Voices } from "../voices/voices.js";
import { useGameState } from "../why/use-game-state.js";

interface Props {
  readonly session: Session;
  readonly sessionManager: SessionManager;
}

/** Renders the route's view. It owns the game state, which therefore survives switching views. */
export function Workspace({ session, sessionManager }: Props): JSX.Element {
  const view = getView(useRoute());
  const stateStore = useGameState(session.backend);
  return (
    <SessionContext value={session}>
      {view === "overview" && <Overview sessionManager={sessionManager} />}
      {view === "conversations" && <Conversations stateStore={stateStore} />}
      {view === "records" && <Records />}
      {view === "lint" && <Lint />}
      {view === "voices" && <Voices onAdd={sessionManager.add} />}
    </SessionContext>
  );
}
