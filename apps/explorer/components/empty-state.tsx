import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon.js";

interface Props {
  readonly icon: IconName;
  readonly title: string;
  readonly action?: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** A placeholder for a view without content, with an explanation and an optional action. */
export function EmptyState({ icon, title, action, children }: Props): JSX.Element {
  return (
    <div class="empty-state">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      {action}
    </div>
  );
}
