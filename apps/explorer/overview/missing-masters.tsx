import type { JSX } from "preact";
import { formatCount } from "../../presentation/index.js";
import { FilePickerButton } from "../opening/file-picker-button.js";
import type { FileSelection } from "../opening/selection.js";
import { Banner } from "../components/banner.js";
import type { PluginOverview } from "../backend/overview.js";

/** The load order panel lists all missing masters. */
const MAX_LISTED_NAMES = 8;

interface Props {
  readonly plugins: readonly PluginOverview[];
  onAdd(selection: FileSelection): void;
}

export function MissingMasters({ plugins, onAdd }: Props): JSX.Element | null {
  const names = plugins.filter(({ missing }) => missing).map(({ name }) => name);
  if (names.length === 0) return null;
  const nameList = names.slice(0, MAX_LISTED_NAMES).join(", ") + (names.length > MAX_LISTED_NAMES ? " and more" : "");
  const action = (
    <FilePickerButton kind="files" onSelect={onAdd}>
      Add masters
    </FilePickerButton>
  );
  return (
    <Banner
      severity="warning"
      title={`${formatCount(names.length, "master is", "masters are")} missing: ${nameList}.`}
      action={action}
    >
      Verdicts that depend on {names.length === 1 ? "it" : "them"} are “maybe”.
    </Banner>
  );
}
