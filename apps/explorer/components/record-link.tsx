import type { JSX } from "preact";
import { createHref, createRecordRoute } from "../route.js";
import type { RecordName } from "../../presentation/index.js";

/** Also links to a record that is not loaded, whose page shows its master and the references to it. */
export function RecordLink({ to, version }: { readonly to: RecordName; readonly version?: string }): JSX.Element {
  return (
    <a
      class="record-link"
      data-loaded={to.type !== undefined}
      href={createHref(createRecordRoute(to.key, version))}
      title={to.key}
    >
      {to.type && <span class="signature">{to.type}</span>}
      <span class="truncate">{to.editorId ?? to.text ?? to.key}</span>
      {to.editorId && to.text && <span class="truncate muted">{to.text}</span>}
    </a>
  );
}
