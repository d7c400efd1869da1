import { createHash } from "node:crypto";
import type { WikiPage } from "../../core/api/wiki.ts";

const MARK_START = "<!-- Written by repocite wiki, ";
/** The first line of the pages of version 0.1.0. */
const MARK_WITHOUT_CHECKSUM = `${MARK_START}which replaces or removes any page that starts with this line. -->`;

/** The name is part of the checksum, so a copy under another name is not taken for ours. */
export function marked({ name, markdown }: WikiPage): string {
  const checksum = createHash("sha256")
    .update(`${name.toLowerCase()}\0${markdown}`)
    .digest("hex")
    .slice(0, 16);
  return `${MARK_START}which replaces this page only while it is unedited. Checksum ${checksum} -->\n\n${markdown}`;
}

/** Whether a file is a page as it was written under this name. */
export function isUntouched(name: string, saved: string): boolean {
  const text = asWritten(saved);
  return text === marked({ name, markdown: bodyOf(text) });
}

/** Why a page may not take the place of a file with this text, if it may not. */
export function objectionTo(page: WikiPage, saved: string): string | undefined {
  if (isUntouched(page.name, saved)) return undefined;
  const text = asWritten(saved);
  if (!text.startsWith(MARK_START)) return "is there already and is not a page of ours";
  if (!text.startsWith(`${MARK_WITHOUT_CHECKSUM}\n\n`)) return "has been edited or copied";
  if (withoutState(bodyOf(text)) === withoutState(withoutAdditions(page.markdown))) return undefined;
  return "is from an earlier repocite, which kept no checksum, and may have been edited";
}

/** Git may change the line ends of a committed page, which is no edit. */
function asWritten(text: string): string {
  return text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
}

function bodyOf(text: string): string {
  return text.slice(text.indexOf("\n\n") + 2);
}

/** Version 0.1.0 listed no columns and no unbound mentions. They are lines under a table's name, and a table's last column. */
function withoutAdditions(markdown: string): string {
  const withoutLastCell = (row: string) => row.slice(0, row.lastIndexOf(" | ", row.length - 3) + " |".length);
  return markdown
    .replace(/\n {2}- (?:Also mentioned at|Columns:) .*/g, "")
    .replace(/^\| File \|.* Unbound mentions \|(?:\n\|.*)*/m, (table) =>
      table.split("\n").map(withoutLastCell).join("\n"),
    );
}

/** Leaves out what changes with every commit, or whenever the pages are written. */
function withoutState(markdown: string): string {
  const lines = markdown
    .replace(/^- \*\*dirty\*\*: it has uncommitted changes\.\n/m, "")
    .replace(/^- \*\*STALE\*\*: the repository has moved to another commit since it was indexed\.\n/m, "")
    .replace(/^(- |\d+ repositor(?:y|ies), )[\d,]+ files?(?: at commit `[0-9a-f]{10}`)?\.$/m, "$1")
    .replace(/:\d+`\](\([^()#]*)#L\d+\)/g, "`]$1)")
    .split("\n");
  const heading = lines.findIndex((line) => line.startsWith("| Repository |"));
  const columns = lines[heading]?.split(" | ").map((cell) => cell.replace(/ \|$/, "")) ?? [];
  const isState = (cell: string, column: number) =>
    (columns[column] === "Files" && /^(?:Files|---|[\d,]+)$/.test(cell)) ||
    (columns[column] === "State" && /^(?:State|---|(?:\*\*STALE\*\*(?:, )?)?(?:\*\*dirty\*\*)?)$/.test(cell));
  const withoutCells = (row: string) =>
    row
      .slice(0, -" |".length)
      .split(" | ")
      .filter((cell, column) => !isState(cell, column))
      .join(" | ");
  return lines.map((line) => (heading >= 0 && line.endsWith(" |") ? withoutCells(line) : line)).join("\n");
}
