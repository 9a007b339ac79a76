import type { JSX } from "preact";
import { formatNumber } from "../../presentation/index.js";
import { Icon } from "../components/icon.js";
import { Panel } from "../components/panel.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import type { Overview } from "../backend/overview.js";

export function Problems({ problems }: Pick<Overview, "problems">): JSX.Element {
  return (
    <Panel title="Problems" aside={problems.length > 0 && formatNumber(problems.length)}>
      {problems.length === 0 && (
        <p class="message success">
          <Icon name="check" />
          All records were read without errors.
        </p>
      )}
      <CollapsibleList items={problems} initialCount={5}>
        {({ severity, text }) => (
          <p class={`message ${severity}`}>
            <Icon name={severity} />
            {text}
          </p>
        )}
      </CollapsibleList>
    </Panel>
  );
}
