import type { JSX } from "preact";

const CIRCLE_PATH = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** Stroke paths for a 24 × 24 view box. */
const PATHS = {
  logo: "M6 3h12a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zM8 10l3 3 5-6",
  overview: "M5 20v-8M12 20V4M19 20V9",
  conversations: "M3 9h6v6H3zM15 3h6v6h-6zM15 15h6v6h-6zM9 12h3M15 6h-3v12h3",
  records: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  lint: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM9 12l2 2 4-4",
  voices: "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  directory: "M3 5h6l2 3h10v11H3z",
  download: "M12 3v12M7 10l5 5 5-5M4 15v5h16v-5",
  upload: "M12 15V3M7 8l5-5 5 5M4 15v5h16v-5",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
  theme: `${CIRCLE_PATH}M12 3v18M12 8h7M12 12h9M12 16h7`,
  arrow: "M5 12h14M13 6l6 6-6 6",
  back: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  chevron: "M9 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  random: "M3 7h3l10 10h5M3 17h3L16 7h5M18 4l3 3-3 3M18 14l3 3-3 3",
  sayOnce: `${CIRCLE_PATH}M10 9.5L12.5 8v8`,
  goodbye: "M10 4H4v16h6M10 12h11M17 8l4 4-4 4",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  question: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.7-2 1.5-2 3M12 19.5v.1",
  info: `${CIRCLE_PATH}M12 11v5M12 8v.1`,
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  error: "M8 3h8l5 5v8l-5 5H8l-5-5V8zM12 8v5M12 16v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  readonly name: IconName;
  readonly label: string;
  onClick(): void;
}

export function IconButton({ name, label, onClick }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="button borderless square" title={label} aria-label={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
