import type { Impact, ImpactPath } from "../../api/index.ts";
import { citation, formatCount, printableName } from "../../base/printable.ts";
import { code } from "../../wiki/markdown.ts";
import {
  andOthers,
  changeWords,
  channelGroups,
  hiddenBy,
  lineNote,
  sourceWords,
  summaryWords,
  withoutKind,
} from "./impact-words.ts";

/** Enough to review, and well within what a pull request's comment may hold. */
const SHOWN = { rows: 40, paths: 8 };

/** Prose that may hold names from a repository. */
function plain(text: string): string {
  return printableName(text).replace(/[\\`*_[\]<>&~|@#$!:]/g, "\\$&");
}

/** Paths are relative to the root, as a pull request shows them. */
function cite(path: string, line?: number): string {
  return code(citation(".", path, line));
}

function list<Row>(
  title: string,
  rows: readonly Row[],
  render: (row: Row) => string,
  total = rows.length,
): string {
  if (rows.length === 0) return "";
  const lines = rows.slice(0, SHOWN.rows).map((row) => `- ${render(row)}\n`);
  if (total > lines.length) lines.push(`- … and ${formatCount(total - lines.length)} more\n`);
  return `### ${title}\n\n${lines.join("")}`;
}

function explain({ to, evidence }: ImpactPath): string {
  const steps = evidence.map((step, index) => {
    const { path, line, symbol, relation, doubt } = step;
    const how = `${relation === "changed" ? relation : `${relation} it`}${lineNote(step)}`;
    return `${index + 1}. ${cite(path, line)} ${symbol ? `${code(symbol)} ` : ""}${how}${doubt ? ` (possible: ${doubt})` : ""}\n`;
  });
  return `To ${code(withoutKind(to))}:\n\n${steps.join("")}`;
}

export function renderMarkdown(impact: Impact): string {
  const { changes, tests, endpoints, paths, boundaries, omitted, receipt } = impact;
  const summary = changes.length > 0 ? summaryWords(impact) : "No change was found.";
  const evidence = paths.slice(0, SHOWN.paths).map(explain).join("\n");
  const sections = [
    `## Impact of ${plain(sourceWords(impact.source))}\n`,
    `${summary} This is a draft from reading the code: nothing was run.\n`,
    list("Changed", changes, (change) => {
      const { path, line, symbol, from } = change;
      const name = `${symbol ? ` ${code(symbol)}` : ""}${from ? `, from ${code(from)}` : ""}`;
      return `${cite(path, line)}: ${changeWords(change)}${name}${lineNote(change)}`;
    }),
    list("Tests, likeliest first", tests, ({ path, basis }) => `${cite(path)} (${basis})`),
    list("Untraced tests, which a boundary could hide", hiddenBy(impact), ({ boundary, paths }) => {
      return `${cite(paths[0] ?? "")}${andOthers(paths.length)}, past **${boundary.reason}** at ${cite(boundary.path, boundary.line)}`;
    }),
    ...[{ title: "Endpoints", items: endpoints }, ...channelGroups(impact.channels)].map(({ title, items }) =>
      list(
        title,
        items,
        ({ key, path, line, basis }) => `${code(withoutKind(key))} at ${cite(path, line)} (${basis})`,
      ),
    ),
    list(
      "Boundaries, where the trace cannot see",
      boundaries,
      ({ path, line, reason, detail }) => `${cite(path, line)}: **${reason}**. ${plain(detail)}`,
      boundaries.length + omitted.boundaries,
    ),
    evidence && `<details>\n<summary>Evidence</summary>\n\n${evidence}\n</details>\n`,
    `Index ${code(receipt.fingerprint)}: ${formatCount(receipt.indexedFiles)} of ${formatCount(receipt.inventoryFiles)} files.\n`,
  ];
  return sections.filter(Boolean).join("\n");
}
