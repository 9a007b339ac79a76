import type { JSX } from "preact";
import type { Verdict } from "tes5";
import { Icon } from "./icon.js";

const ICONS = { yes: "check", no: "close", maybe: "question" } as const;

/** Each verdict has a distinct shape and symbol, so that it does not depend on colour. */
export function VerdictIcon({ verdict }: { readonly verdict: Verdict | undefined }): JSX.Element {
  return (
    <span class="verdict-icon" data-verdict={verdict} role="img" aria-label={verdict ?? "pending"} title={verdict}>
      {verdict && <Icon name={ICONS[verdict]} />}
    </span>
  );
}

export function VerdictBadge({ verdict }: { readonly verdict: Verdict }): JSX.Element {
  return (
    <span class="verdict-badge" data-verdict={verdict}>
      <Icon name={ICONS[verdict]} />
      {verdict}
    </span>
  );
}
