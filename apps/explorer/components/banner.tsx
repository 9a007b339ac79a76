import type { ComponentChildren, JSX } from "preact";
import { Icon, IconButton } from "./icon.js";

interface Props {
  readonly severity: "info" | "warning" | "error";
  readonly title?: string;
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
  onDismiss?(): void;
}

export function Banner({ severity, title, action, children, onDismiss }: Props): JSX.Element {
  return (
    <div class={`banner ${severity}`} role={severity === "error" ? "alert" : "status"}>
      <Icon name={severity} />
      <p class="grow">
        {title && <strong>{title} </strong>}
        {children}
      </p>
      {action}
      {onDismiss && <IconButton name="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
