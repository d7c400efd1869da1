import type { Cited } from "../api/wiki.ts";
import { citation, formatCount, printableName } from "../base/printable.ts";

/** Text from a repository, with everything that Markdown, HTML or an autolinker could act on escaped. */
export function text(raw: string): string {
  return printableName(raw).replace(
    /[\\`*_[\]<>&|~#$!@]|:(?=\/)|(?<=www)\.|^[-+=]|(?<=^\d{1,9})[.)]/g,
    "\\$&",
  );
}

/** A code span that nothing inside it can close. */
export function code(raw: string): string {
  const content = printableName(raw);
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return content === "" ? "" : fence + padding + content + padding + fence;
}

export function link(label: string, path: string, fragment = ""): string {
  const escaped = (segment: string) =>
    encodeURIComponent(segment.toWellFormed()).replace(/[()]/g, (sign) => (sign === "(" ? "%28" : "%29"));
  return `[${label}](${path.split("/").map(escaped).join("/")}${fragment})`;
}

/** Where a page lies, which decides how it cites. */
export interface Location {
  /** The folder, relative to the root, that printed citations start from. */
  from: string;
  /** How to reach a path of the workspace from the page's folder. A page that is not written has no links. */
  pathTo?(path: string): string;
}

export function cite(
  { from, pathTo }: Location,
  { path, line }: Pick<Cited, "path"> & Partial<Cited>,
): string {
  const label = code(citation(from, path, line));
  return pathTo ? link(label, pathTo(path), line === undefined ? "" : `#L${line}`) : label;
}

/** A pipe ends a cell even inside a code span, and renderers differ on a backslash before an escaped one. */
const cell = (markdown: string) => markdown.replace(/\\+\|?|\|/g, (run) => (run.endsWith("|") ? "\\|" : run));

export function table(headings: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  const isUsed = headings.map((_, column) => rows.some((row) => row[column]));
  const line = (cells: readonly string[]) =>
    `| ${cells
      .filter((_, column) => isUsed[column])
      .map(cell)
      .join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

/** At most `most` of the items, and then how many were left out. */
export function some(items: readonly string[], most: number): string[] {
  return items.length > most
    ? [...items.slice(0, most), `and ${formatCount(items.length - most)} more`]
    : [...items];
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Nothing, if it has no content. */
export function section(title: string, ...blocks: string[]): string {
  const content = blocks.filter(Boolean);
  return content.length === 0 ? "" : [`## ${title}`, ...content].join("\n\n");
}
