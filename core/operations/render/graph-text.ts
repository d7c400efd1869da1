import type { Graph, GraphNode, Relation } from "../../api/graph.ts";
import { folderOf } from "../../base/folders.ts";
import { addTo, groupBy, tally } from "../../base/groups.ts";
import { citation, counted, formatCount, printableName } from "../../base/printable.ts";
import { anyArgument } from "../../base/wording.ts";
import type { Fold } from "../../graph/folding.ts";
import type { View } from "../operation.ts";
import { foldsIn, isShown, mostImportant, type Row, rowsOf } from "./graph-rows.ts";
import { labelOf } from "./node-text.ts";
import { pathLines } from "./paths-text.ts";
import { MENTION_WORDS, placeRows } from "./refs-text.ts";

/** Without `--limit`, text stays short enough to read. */
const ROWS_PER_HEADING = 40;
const NESTED_ROWS = 12;
const MATCHES_LISTED = 40;
const LINES_PER_ROW = 8;
const MENTIONS_LISTED = 12;

const PASSIVE: Record<Relation, string> = {
  calls: "called by",
  extends: "extended by",
  implements: "implemented by",
  references: "referenced by",
  imports: "imported by",
  reexports: "re-exported by",
  reads: "read by",
  writes: "written by",
  handles: "handler of",
  requests: "requested by",
  publishes: "published by",
  renders: "rendered by",
  sets: "set by",
  depends: "dependency of",
  defines: "defined by",
};

const FOLD_WORDS: Record<Fold, [singular: string, plural: string]> = {
  type: ["use of a type", "uses of types"],
  value: ["use of a value", "uses of values"],
  member: ["member", "members"],
  generated: ["row of generated code", "rows of generated code"],
};

export function renderGraph(graph: Graph, view: View): string {
  return `${new GraphText(graph, view).lines().join("\n")}\n`;
}

class GraphText {
  readonly #graph: Graph;
  readonly #view: View;
  readonly #nodes: Map<string, GraphNode>;
  readonly #out: string[] = [];
  #leftOut = false;

  constructor(graph: Graph, view: View) {
    this.#graph = graph;
    this.#view = view;
    this.#nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  }

  lines(): string[] {
    const { matches, followed, truncated, edges, request } = this.#graph;
    const { words } = this.#view;
    const key = printableName(request.key ?? "");
    if (this.#graph.paths) {
      this.#out.push(...pathLines(this.#graph, this.#view));
      this.#mentions();
      return this.#out;
    }
    if (matches.length === 0) {
      const { nearest } = this.#graph;
      const suggestion = nearest === undefined ? "" : ` Did you mean ${printableName(nearest)}?`;
      return [
        `No name, path or key holds ${key}.${suggestion} Try a shorter part, or ${words.command("ask")} to search the text.`,
      ];
    }
    const hasMoreMatches = truncated && edges.length === 0;
    const count = `${hasMoreMatches ? "over " : ""}${matches.length}`;
    // The column that comes with a field is no second choice.
    const isField =
      matches.length === 2 &&
      this.#nodes.get(matches[1] ?? "")?.kind === "column" &&
      !matches[0]?.startsWith("column:");
    if (matches.length > 1 && !isField)
      this.#note(`${key} has ${count} matches. Pass a whole key to choose one.`);
    for (const [match, rows] of rowsOf(this.#graph)) this.#section(match, rows);

    const others = matches.filter((match) => !followed.includes(match));
    if (followed.length > 0 && others.length > 0) this.#note("Not followed:");
    for (const match of this.#some(others, MATCHES_LISTED)) this.#out.push(this.#title(match));
    this.#more(others, MATCHES_LISTED, "");
    if (hasMoreMatches) this.#note("Cut short: there are more matches. Give a longer part.");
    else if (truncated || this.#leftOut) {
      const narrowing = anyArgument(words, "relation", "direction", "depth");
      this.#note(`Cut short: raise ${words.argument("limit")}, or narrow with ${narrowing}.`);
    }
    this.#mentions();
    return this.#out;
  }

  #mentions(): void {
    const { mentions = [], mentionCount = 0, mentionsCapped } = this.#graph;
    if (mentionsCapped) this.#note("Too many files spell the name to search them all for mentions.");
    if (mentionCount === 0) return;
    const names = printableName([...new Set(mentions.map(({ name }) => name))].join(", "));
    this.#out.push(this.#view.paint("alert", `${counted(mentionCount, "unbound mention")} of ${names}`));
    const shown = this.#some(mentions, MENTIONS_LISTED);
    for (const [context, group] of groupBy(shown, (mention) => mention.in)) {
      this.#out.push(` ${this.#view.paint("heading", MENTION_WORDS[context])}`);
      for (const row of placeRows(group, this.#view)) this.#out.push(`  ${row}`);
    }
    if (mentionCount > shown.length)
      this.#note(` and ${formatCount(mentionCount - shown.length)} more, which \`refs\` lists`);
  }

  #section(match: string, rows: readonly Row[]): void {
    this.#out.push(this.#title(match));
    this.#operations(match);
    const byHeading = new Map<string, Row[]>();
    for (const basis of ["proven", "possible"]) {
      for (const row of rows)
        if (row.first.basis === basis && isShown(row)) addTo(byHeading, headingOf(row), row);
    }
    for (const [heading, group] of byHeading) {
      this.#out.push(
        ` ${this.#view.paint(group[0]?.first.basis === "proven" ? "heading" : "alert", heading)}`,
      );
      this.#rows(group, "  ", ROWS_PER_HEADING);
    }
    const folded = Object.entries(tally(foldsIn(rows))).map(([fold, count]) =>
      counted(count, ...FOLD_WORDS[fold as Fold]),
    );
    if (folded.length > 0) this.#note(` Folded: ${folded.join(", ")}. Depth 1 lists a node's own.`);
    if (rows.length > 0 || this.#graph.truncated) return;
    const { direction, relation } = this.#graph.request;
    const way = { in: " to it", out: " from it", both: "" }[direction];
    const caveat = this.#graph.mentionCount
      ? ", but see the mentions below."
      : ". A use decided at run time would not show.";
    this.#note(` No ${relation ? `${relation} ` : ""}edge${way} was found${caveat}`);
  }

  #operations(match: string): void {
    const { from, paint } = this.#view;
    for (const { path, responses } of this.#nodes.get(match)?.operations ?? []) {
      if (responses.length > 0) this.#out.push(` ${paint("heading", "responses")}`);
      for (const { status, line, pointer, schema = pointer } of responses) {
        this.#out.push(
          `  ${paint("citation", citation(from, path, line))} ${printableName(`${status} ${schema}`)}`,
        );
      }
    }
  }

  #rows(rows: readonly Row[], indent: string, most: number): void {
    for (const row of this.#graph.request.limit ? rows : mostImportant(rows, most)) {
      const heading = indent.length > 2 ? `${this.#view.paint("faint", headingOf(row))} ` : "";
      this.#out.push(indent + heading + this.#describe(row));
      this.#rows(row.children.filter(isShown), `${indent}  `, NESTED_ROWS);
    }
    this.#more(rows, most, indent);
  }

  #describe({ first, others, lines, side }: Row): string {
    const { from, paint } = this.#view;
    const shown = this.#graph.request.limit ? lines : lines.slice(0, LINES_PER_ROW);
    const unshown = lines.length > shown.length ? `,+${lines.length - shown.length} more` : "";
    const place = paint("citation", `${citation(from, first.path)}:${shown.join(",")}`) + unshown;
    const node = this.#nodes.get(others[0] ?? "");
    const reason = first.basis === "proven" && first.reason ? paint("alert", first.reason) : "";
    let other = node
      ? this.#name(
          { ...node, line: first.toLine ?? node.line },
          first.path,
          side === "out" && first.relation !== "defines",
        )
      : "";
    if (node?.kind === "column")
      other = printableName(
        others.map((key, at) => (at > 0 ? key.slice(key.indexOf(".") + 1) : key)).join(", "),
      );
    else if (others.length > 1)
      other = `${citation(from, folderOf(node?.path ?? ""))}/ (${others.length} files)`;
    return [place, other, reason].filter(Boolean).join(" ");
  }

  #name(node: GraphNode, here: string, withPlace: boolean): string {
    const { from } = this.#view;
    const { kind, path, line } = node;
    if (kind === "file" && path !== undefined) return path === here ? "" : citation(from, path);
    const name = labelOf(node);
    if (!withPlace || path === undefined) return name;
    return `${name} ${this.#view.paint("faint", `(${path === here ? `line ${line}` : citation(from, path, line)})`)}`;
  }

  #title(key: string): string {
    const { path, line, kind } = this.#nodes.get(key) ?? {};
    const title = this.#view.paint("heading", printableName(key));
    if (path === undefined || kind === "file") return title;
    return `${title} ${this.#view.paint("citation", citation(this.#view.from, path, line))}`;
  }

  #some<T>(items: readonly T[], most: number): readonly T[] {
    return this.#graph.request.limit ? items : items.slice(0, most);
  }

  #more(items: readonly unknown[], most: number, indent: string): void {
    const count = items.length - this.#some(items, most).length;
    if (count === 0) return;
    this.#note(`${indent}and ${formatCount(count)} more`);
    this.#leftOut = true;
  }

  #note(text: string): void {
    this.#out.push(this.#view.paint("faint", text));
  }
}

function headingOf({ side, first: { relation, basis, reason } }: Row): string {
  const verb = side === "in" ? PASSIVE[relation] : relation;
  return basis === "proven" ? verb : `possible: ${verb}${reason ? ` (${reason})` : ""}`;
}
