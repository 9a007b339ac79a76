import type { JSX } from "preact";
import { navigate, useRoute } from "../route.js";
import { Icon } from "./icon.js";
import { useSession } from "./use-backend-query.js";

interface SearchProps {
  readonly label: string;
  readonly value: string;
  onChange(text: string): void;
}

export function SearchField({ label, value, onChange }: SearchProps): JSX.Element {
  return (
    <label class="search grow">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

interface SelectProps {
  readonly label: string;
  readonly value: string | undefined;
  /** The label of the option whose value is undefined. Without it, a selection is required. */
  readonly emptyLabel?: string;
  readonly options: readonly (readonly [value: string, text: string])[];
  onChange(value: string | undefined): void;
}

export function Select({ label, value = "", emptyLabel, options, onChange }: SelectProps): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value || undefined)}>
      {emptyLabel && <option value="">{emptyLabel}</option>}
      {options.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

/** Returns the route's plugin filter, or undefined if that plugin is not loaded. */
export function useSelectedPlugin(): string | undefined {
  const { plugin } = useRoute();
  return useSession().overview.plugins.find(({ name, missing }) => name === plugin && !missing)?.name;
}

export function PluginSelect(): JSX.Element | null {
  const selectedPlugin = useSelectedPlugin();
  const loadedPlugins = useSession().overview.plugins.filter(({ missing }) => !missing);
  if (loadedPlugins.length === 1) return null;
  return (
    <Select
      label="Plugin"
      value={selectedPlugin}
      emptyLabel="All plugins"
      options={loadedPlugins.map(({ name }) => [name, name])}
      onChange={(plugin) => navigate({ plugin })}
    />
  );
}
