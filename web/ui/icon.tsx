export const ICON_PATHS = {
  search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10Zm3.6-1.4L14 14",
  context: "M8 2 2 5l6 3 6-3-6-3ZM2 8l6 3 6-3M2 11l6 3 6-3",
  graph: "M1.5 6.5h3v3h-3zM11.5 2h3v3h-3zM11.5 11h3v3h-3zM4.5 8H8m3.5-4.5H8v9h3.5",
  impact: "M9 1.5 3 9h4.5L7 14.5 13 7H8.5L9 1.5Z",
  overview: "M2.5 2.5h4v6h-4zM9.5 2.5h4v3h-4zM9.5 8.5h4v5h-4zM2.5 11.5h4v2h-4z",
  folder: "M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z",
  server: "M2 2.5h12V7H2zM2 9h12v4.5H2zM4.5 4.75h.01M4.5 11.25h.01",
  file: "M3.5 1.75h5.5l3.5 3.5v9h-9zM9 1.75v3.5h3.5",
  refresh: "M13.5 8a5.5 5.5 0 1 1-1.7-4L13.5 5.5M13.5 2v3.5H10",
  theme: "M13.5 9.6A5.9 5.9 0 1 1 6.4 2.5a4.9 4.9 0 0 0 7.1 7.1Z",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  check: "m3 8.5 3.25 3.25L13 4.5",
  close: "m4 4 8 8m0-8-8 8",
  callers: "M1.5 8h8M6.5 5l3 3-3 3M10.5 2.5h3v11h-3",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  info: "M8 14.25A6.25 6.25 0 1 0 8 1.75a6.25 6.25 0 0 0 0 12.5ZM8 7.5V11M8 5h.01",
  outline: "M2.5 4h11M5.5 8h8M5.5 12h8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  unused: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  save: "M8 2v8.5M4.75 7.5 8 10.75l3.25-3.25M2.5 13.5h11",
  database:
    "M2.75 4c0-2.7 10.5-2.7 10.5 0S2.75 6.7 2.75 4v8c0 2.7 10.5 2.7 10.5 0V4M2.75 8c0 2.7 10.5 2.7 10.5 0",
  package: "M8 1.75 2.5 4.75v6.5l5.5 3 5.5-3v-6.5L8 1.75ZM2.5 4.75 8 7.75l5.5-3M8 7.75v6.5",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
};

export type IconName = keyof typeof ICON_PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
