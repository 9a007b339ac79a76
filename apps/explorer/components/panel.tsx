import type { ComponentChildren, JSX } from "preact";

interface Props {
  readonly title: string;
  /** Rendered at the right end of the header. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Panel({ title, aside, children }: Props): JSX.Element {
  return (
    <section class="panel card" aria-label={title}>
      <header class="row">
        <h2 class="grow truncate">{title}</h2>
        <span class="muted">{aside}</span>
      </header>
      {children}
    </section>
  );
}
