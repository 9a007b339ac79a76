import type { JSX } from "preact";
import { toSentenceCase } from "../format.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { Banner } from "../components/banner.js";
import { Icon } from "../components/icon.js";
import { Panel } from "../components/panel.js";
import { RecordLink } from "../components/record-link.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { createHref, createLineRoute, createQuestRoute, createRecordRoute } from "../route.js";
import type { UnloadedRecord, LoadedRecord } from "../backend/record-page.js";
import { FieldList } from "./field-list.js";
import { References, RelatedRecordList } from "./related-records.js";

function OverrideChain({
  record: { key, versions, plugin, winner, missingMaster },
}: {
  readonly record: LoadedRecord;
}): JSX.Element {
  const isOverridden = versions.length > 1 || missingMaster !== undefined;
  return (
    <nav class="override-chain" aria-label="Override chain">
      <span class="muted">{isOverridden ? "Override chain" : "Only in"}</span>
      {missingMaster && (
        <span>
          {missingMaster} <span class="tag warning">missing</span>
        </span>
      )}
      {versions.map((version, index) => (
        <>
          {(index > 0 || missingMaster) && <Icon name="chevron" />}
          <a class="button" href={createHref(createRecordRoute(key, version))} aria-current={version === plugin}>
            {version}
            {isOverridden && version === winner && <span class="tag">winner</span>}
          </a>
        </>
      ))}
    </nav>
  );
}

function LoadedRecordView({ record }: { readonly record: LoadedRecord }): JSX.Element {
  const { key, type, parent, children } = record;
  const conversationRoute =
    type === "INFO" ? createLineRoute(key) : type === "QUST" ? createQuestRoute(key) : undefined;
  return (
    <>
      <header class="row">
        <div class="grow">
          <p class="overline">
            {record.title} · {type}
          </p>
          <h1>{record.editorId ?? key}</h1>
          <p class="row wrap">
            {record.editorId && <span class="key">{key}</span>}
            {record.formId && <span class="key">FormID {record.formId}</span>}
            {record.flags.map((flag) => (
              <span class="tag">{toSentenceCase(flag)}</span>
            ))}
          </p>
        </div>
        {conversationRoute && (
          <a class="button" href={createHref(conversationRoute)}>
            <Icon name="conversations" />
            Show in conversations
          </a>
        )}
      </header>
      <OverrideChain record={record} />
      {record.warnings.map((warning) => (
        <Banner severity="warning">{warning}</Banner>
      ))}
      <Panel
        title="Fields"
        aside={
          parent && (
            <>
              in <RecordLink to={parent} />
            </>
          )
        }
      >
        {record.fields.length > 0 ? <FieldList fields={record.fields} /> : <p class="muted">No fields.</p>}
      </Panel>
      {children.total > 0 && <RelatedRecordList title="Child records" records={children} />}
    </>
  );
}

function UnloadedRecordView({ record: { key, missingMaster } }: { readonly record: UnloadedRecord }): JSX.Element {
  return (
    <>
      <header>
        <p class="overline">Not loaded</p>
        <h1>{key}</h1>
      </header>
      <Banner severity="info">
        {missingMaster
          ? `This record is defined in the missing master ${missingMaster}. Add that file to view it.`
          : "No loaded plugin has this record."}
      </Banner>
    </>
  );
}

export function RecordPage({
  record,
  version,
}: {
  readonly record: string;
  readonly version: string | undefined;
}): JSX.Element {
  const query = useBackendQuery<LoadedRecord | UnloadedRecord>(
    (backend) => backend.getRecordPage(record, version),
    [record, version],
  );
  return (
    <QueryBoundary query={query} task="Loading the record">
      {(page) => (
        <article class="record stack" key={page.key}>
          {"fields" in page ? <LoadedRecordView record={page} /> : <UnloadedRecordView record={page} />}
          <References record={page.key} />
        </article>
      )}
    </QueryBoundary>
  );
}
