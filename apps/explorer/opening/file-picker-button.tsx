import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../components/icon.js";
import { type FileSelection, pickFiles } from "./selection.js";

interface Props {
  readonly kind: "files" | "directory";
  readonly class?: string;
  readonly children: ComponentChildren;
  onSelect(selection: FileSelection): void;
}

export function FilePickerButton({ kind, class: className = "", children, onSelect }: Props): JSX.Element {
  return (
    <button
      class={`button ${className}`}
      onClick={() => pickFiles(kind).then((selection) => selection && onSelect(selection))}
    >
      <Icon name={kind === "directory" ? "directory" : "file"} />
      {children}
    </button>
  );
}
