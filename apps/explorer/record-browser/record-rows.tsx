import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useBackendQuery, useSession } from "../components/use-backend-query.js";
import { VirtualList } from "../components/virtual-list.js";
import { navigate, createRecordRoute, useRoute } from "../route.js";
import type { RecordQuery, RecordRow } from "../backend/record-list.js";

const ROW_HEIGHT = 32;
/** Rows are fetched in pages of this size, with one extra page on each side of the visible range. */
const PAGE_SIZE = 50;

function Row({ row }: { readonly row: RecordRow | undefined }): JSX.Element {
  const { typeTitles } = useSession().overview;
  if (!row) return <span class="placeholder" />;
  return (
    <>
      <span class="signature">{row.type}</span>
      <span class="grow truncate">
        {row.editorId} <span class="muted">{row.text ?? (!row.editorId && <i>{typeTitles.get(row.type!)}</i>)}</span>
      </span>
      {row.isDeleted && <span class="tag">deleted</span>}
      <span class="key truncate" title={`In ${row.plugin}`}>
        {row.key}
      </span>
    </>
  );
}

export function RecordRows({ query, total }: { readonly query: RecordQuery; readonly total: number }): JSX.Element {
  const { backend } = useSession();
  const { record, version } = useRoute();
  const [startIndex, setStartIndex] = useState(0);
  const [endIndex, setEndIndex] = useState(2 * PAGE_SIZE);
  const page = useBackendQuery(
    async () => ({ startIndex, rows: await backend.getRecordRows(query, startIndex, endIndex) }),
    [startIndex, endIndex],
  ).value;
  const indexQuery = useBackendQuery(
    () => (record ? backend.findRecordIndex(query, record, version) : undefined),
    [record, version],
  );
  // The selection updates optimistically, so that key repeat does not wait for the worker.
  const [optimisticIndex, setOptimisticIndex] = useState<number>();
  const selectedIndex = (indexQuery.isPending ? optimisticIndex : undefined) ?? indexQuery.value ?? -1;
  const findRow = (index: number): RecordRow | undefined => page?.rows[index - page.startIndex];

  async function selectRow(index: number, historyMode: "push" | "replace"): Promise<void> {
    const row = findRow(index) ?? (await backend.getRecordRows(query, index, index + 1))[0];
    setOptimisticIndex(index);
    navigate(createRecordRoute(row.key, row.plugin), historyMode);
  }

  function fetchPages(visibleStartIndex: number, visibleEndIndex: number): void {
    setStartIndex(Math.max(0, Math.floor(visibleStartIndex / PAGE_SIZE) - 1) * PAGE_SIZE);
    setEndIndex((Math.ceil(visibleEndIndex / PAGE_SIZE) + 1) * PAGE_SIZE);
  }

  return (
    <VirtualList
      label="Records"
      rowCount={total}
      rowHeight={ROW_HEIGHT}
      selectedIndex={selectedIndex}
      onSelect={selectRow}
      onRangeChange={fetchPages}
    >
      {(index) => <Row row={findRow(index)} />}
    </VirtualList>
  );
}
