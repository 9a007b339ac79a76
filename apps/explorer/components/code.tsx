import type { JSX } from "preact";

/** Renders a condition, fact or path, with line break opportunities after its separators. */
export function Code({ children }: { readonly children: string }): JSX.Element {
  return <code>{children.split(/(?<=[(/]|\.(?=[A-Z]))/).flatMap((part) => [part, <wbr />])}</code>;
}
