import type { Graph, GraphEdge, GraphNode } from "../../../core/api/index.ts";
import { groupBy } from "../../../core/base/groups.ts";
import { printableName } from "../../../core/base/printable.ts";
import type { Arrow, Box, Drawing } from "../../picture/drawing.ts";
import { linkTo } from "../../state/route.ts";
import { kindOf, nameOf, nameOfKey } from "../../ui/node-names.ts";

/** More neighbours than this on one side of a node cannot be read at a glance. The list beside it has them all. */
const NEIGHBOURS_PER_SIDE = 9;

/** Joins the neighbourhoods of the opened nodes, keeping the most important neighbours of each. */
export function drawNeighbourhoods(graphs: readonly Graph[], selected: string): Drawing {
  const opened = graphs.flatMap((graph) => graph.followed);
  const edges = graphs.flatMap((graph) => graph.edges);
  const sidesOf = (key: string) => [
    [...new Set(edges.filter(({ to }) => to === key).map(({ from }) => from))],
    [...new Set(edges.filter(({ from }) => from === key).map(({ to }) => to))],
  ];
  const foremost = (key: string) => sidesOf(key).flatMap((side) => side.slice(0, NEIGHBOURS_PER_SIDE));
  const drawn = new Set([...opened, ...opened.flatMap(foremost)]);
  const nodes = new Map(graphs.flatMap((graph) => graph.nodes.map((node) => [node.key, node])));
  const boxes = [...drawn]
    .flatMap((key) => nodes.get(key) ?? [])
    .map((node) => {
      const isOpen = opened.includes(node.key);
      const undrawn = isOpen
        ? sidesOf(node.key)
            .flat()
            .filter((other) => !drawn.has(other))
        : [];
      return {
        ...boxOf(node),
        isStressed: node.key === selected,
        expansion: { isOpen, hidden: new Set(undrawn).size },
      };
    });
  const arrows = arrowsOf(edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)));
  return { name: nameOfKey(opened[0] ?? ""), boxes, arrows };
}

export function drawPath(name: string, nodes: readonly GraphNode[], path: readonly GraphEdge[]): Drawing {
  const keys = new Set(path.flatMap(({ from, to }) => [from, to]));
  return { name, boxes: nodes.filter(({ key }) => keys.has(key)).map(boxOf), arrows: arrowsOf(path) };
}

function boxOf(node: GraphNode): Box {
  const [subtitle, tip] = [printableName(node.path ?? node.kind), printableName(node.key)];
  return { id: node.key, title: nameOf(node), subtitle, tip, mark: { kind: kindOf(node) } };
}

/** One arrow names all that one node does to another, and cites the most important of it. */
function arrowsOf(edges: readonly GraphEdge[]): Arrow[] {
  // An edge between two opened nodes is in both their neighbourhoods.
  const distinct = new Map(edges.map((edge) => [JSON.stringify(edge), edge])).values();
  return Array.from(groupBy(distinct, ({ from, to }) => JSON.stringify([from, to])).values(), (between) => {
    const ways = Array.from(groupBy(between, ({ relation }) => relation).values(), (alike) => {
      const cited = alike.find(({ basis }) => basis === "proven") ?? (alike[0] as GraphEdge);
      const label = `${cited.relation}${cited.basis === "possible" ? "?" : ""}${alike.length > 1 ? ` ×${alike.length}` : ""}`;
      return { cited, label };
    });
    const cited = ways.map((way) => way.cited);
    const [{ from, to, basis, path, line }] = cited as [GraphEdge];
    const label = ways.map((way) => way.label).join(", ");
    return {
      from,
      to,
      basis,
      label,
      sentence: `${nameOfKey(from)} ${label.replaceAll("?", "")} ${nameOfKey(to)}, ${basis}, at ${printableName(path)}:${line}`,
      href: linkTo("file", { path, line }),
    };
  });
}
