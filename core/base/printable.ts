import { relativeTo } from "./paths.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that would command a terminal or reorder what it shows. Tabs and newlines stay. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For a name, which must not be able to start a line of its own. */
export function printableName(name: string): string {
  return printable(name).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** `path`, `path:line` or `path:start-end`, as it opens from the folder `from`. */
export function citation(from: string, path: string, start?: number, end = start): string {
  const shown = printableName(relativeTo(from, path));
  if (start === undefined) return shown;
  return start === end ? `${shown}:${start}` : `${shown}:${start}-${end}`;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}
