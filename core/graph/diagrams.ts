import type { Graph } from "../api/graph.ts";
import { printableName } from "../base/printable.ts";

type Drawn = Pick<Graph, "nodes" | "edges" | "truncated">;

interface Arrow {
  from: string;
  to: string;
  label: string;
  isProven: boolean;
}

/** What Mermaid, its Markdown or HTML could read as syntax. An underscore inside a word is safe. */
const MERMAID_SYNTAX = /[^\p{L}\p{N} ./,+_-]|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])/gu;
const CUT_NOTE = "Cut short: there are more edges or matches than these.";

/** Possible edges are dotted. */
export function toMermaid(graph: Drawn): string {
  const { boxes, arrows } = layOut(graph);
  const lines = [
    ...boxes.map(({ id, label }) => `${id}[${mermaidText(label)}]`),
    ...arrows.map(
      ({ from, to, label, isProven }) => `${from} ${isProven ? "-->" : "-.->"}|${mermaidText(label)}| ${to}`,
    ),
  ];
  return `flowchart LR\n${indented(lines)}`;
}

/** A label in quotes, which stays text. */
export function mermaidText(text: string): string {
  return `"${printableName(text).replace(MERMAID_SYNTAX, (sign) => `#${sign.codePointAt(0)};`)}"`;
}

/** Possible edges are dashed. */
export function toDot(graph: Drawn): string {
  const { boxes, arrows } = layOut(graph);
  const quoted = (text: string) =>
    `"${printableName(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  const lines = [
    "rankdir=LR;",
    "node [shape=box];",
    ...boxes.map(({ id, label }) => `${id} [label=${quoted(label)}];`),
    ...arrows.map(({ from, to, label, isProven }) => {
      return `${from} -> ${to} [label=${quoted(label)}${isProven ? "" : ", style=dashed"}];`;
    }),
  ];
  return `digraph repocite {\n${indented(lines)}}\n`;
}

function indented(lines: readonly string[]): string {
  return lines.map((line) => `  ${line}\n`).join("");
}

/** Nodes get plain ids, so that a key is only ever a label. Repeated edges become one, cited at the first. */
function layOut({ nodes, edges, truncated }: Drawn): {
  boxes: { id: string; label: string }[];
  arrows: Arrow[];
} {
  const ids = new Map(nodes.map(({ key }, index) => [key, `n${index}`]));
  const arrows = new Map<string, Arrow>();
  for (const { relation, basis, path, line, ...ends } of edges) {
    const [from = "", to = ""] = [ids.get(ends.from), ids.get(ends.to)];
    const identity = `${from} ${to} ${relation} ${basis}`;
    const label = `${relation} ${path}:${line}`;
    if (!arrows.has(identity)) arrows.set(identity, { from, to, label, isProven: basis === "proven" });
  }
  const boxes = Array.from(ids, ([label, id]) => ({ id, label }));
  if (truncated) boxes.push({ id: "cut", label: CUT_NOTE });
  return { boxes, arrows: [...arrows.values()] };
}
