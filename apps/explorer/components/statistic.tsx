import type { JSX } from "preact";

export function Statistic({ name, value, detail }: Readonly<Record<"name" | "value" | "detail", string>>): JSX.Element {
  return (
    <div class="statistic card">
      <dt>{name}</dt>
      <dd class="value">{value}</dd>
      <dd class="muted">{detail}</dd>
    </div>
  );
}
