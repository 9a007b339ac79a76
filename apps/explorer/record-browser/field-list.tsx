import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Field, type FieldValue, formatNumber, type RecordName } from "../../presentation/index.js";
import { toSentenceCase } from "../format.js";
import { Code } from "../components/code.js";
import { Icon } from "../components/icon.js";
import { RecordLink } from "../components/record-link.js";
import { CollapsibleList } from "../components/collapsible-list.js";

type RecordField = Field<RecordName>;
type RecordFieldValue = FieldValue<RecordName>;

const isScalar = (value: RecordFieldValue): boolean => value.kind === "text" || value.kind === "number";

/** Returns whether `value` is rendered below its name, which gives nested values the full width. */
const isBlock = (value: RecordFieldValue): boolean =>
  value.kind === "struct" || (value.kind === "list" && value.items.some(({ kind }) => kind === "struct"));

/** A block with more rows starts collapsed, so that the record's other fields stay visible. */
const MAX_EXPANDED_ROWS = 20;

function countRows(value: RecordFieldValue): number {
  const children =
    value.kind === "list" ? value.items : value.kind === "struct" ? value.fields.map(([, child]) => child) : [];
  return Math.max(
    1,
    children.reduce((sum, child) => sum + countRows(child), 0),
  );
}

function Value({ value }: { readonly value: RecordFieldValue }): JSX.Element {
  switch (value.kind) {
    case "link":
      return <RecordLink to={value.to} />;
    case "struct":
      return <FieldList fields={value.fields} />;
    case "condition":
      return (
        <div class="condition-value">
          <Code>{value.text}</Code>
          {value.links.map((to) => (
            <RecordLink to={to} />
          ))}
        </div>
      );
    case "list":
      return (
        <div class={value.items.every(isScalar) ? "scalar-items" : "items"}>
          <CollapsibleList items={value.items} initialCount={20}>
            {(item) => <Value value={item} />}
          </CollapsibleList>
        </div>
      );
    default:
      return <span class={`${value.kind}-value`}>{value.text}</span>;
  }
}

function Block({ field: [name, value] }: { readonly field: RecordField }): JSX.Element {
  const [isOpen, setOpen] = useState(() => countRows(value) <= MAX_EXPANDED_ROWS);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="muted">
        {toSentenceCase(name)}
        {value.kind === "list" && <span class="tag">{formatNumber(value.items.length)}</span>}
        <Icon name="chevron" />
      </summary>
      {isOpen && <Value value={value} />}
    </details>
  );
}

export function FieldList({ fields }: { readonly fields: readonly RecordField[] }): JSX.Element {
  return (
    <div class="fields">
      {fields.map(([name, value]) =>
        isBlock(value) ? (
          <Block key={name} field={[name, value]} />
        ) : (
          <dl key={name}>
            <dt class="muted">{toSentenceCase(name)}</dt>
            <dd>
              <Value value={value} />
            </dd>
          </dl>
        ),
      )}
    </div>
  );
}
