import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import { groupBy } from "../../core/base/groups.ts";
import type { Arrow, Box, Drawing } from "./drawing.ts";

export const BOX_HEIGHT = 46;
export const LABEL_HEIGHT = 20;
/** Pixels for each character, and for what stands around the text. */
export const TEXT = { title: 7.9, subtitle: 5.9, label: 6.3, aroundBox: 48, aroundLabel: 16 };
const BOX_WIDTH = { least: 104, most: 236 };
const MARGIN = 24;
const ARROW_LENGTH = 8;
const PORT_GAP = 12;

export type Direction = "LR" | "TB";

export interface Layout {
  width: number;
  height: number;
  /** Each by its centre. */
  boxes: (Point & { box: Box; width: number })[];
  arrows: (Point & { arrow: Arrow; curve: string; width: number })[];
}

/** A point, as far along the arrows' direction and as far across it. */
type Spot = { along: number; across: number };

function widthOf({ title, subtitle }: Box): number {
  // A path loses its start before a box grows for it.
  const text = Math.max(title.length * TEXT.title, Math.min(subtitle.length, 24) * TEXT.subtitle);
  return Math.round(Math.min(BOX_WIDTH.most, Math.max(BOX_WIDTH.least, text + TEXT.aroundBox)));
}

/** Users come first, and what they use follows. */
export function arrange({ boxes, arrows }: Drawing, direction: Direction): Layout {
  const isLevel = direction === "LR";
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const gaps = isLevel ? { nodesep: 14, edgesep: 8, ranksep: 64 } : { nodesep: 16, edgesep: 8, ranksep: 72 };
  graph.setGraph({ rankdir: direction, acyclicer: "greedy", ...gaps, marginx: MARGIN, marginy: MARGIN });
  // Ids come from the workspace, and the library keeps nodes as properties of an object.
  const ids = new Map(boxes.map(({ id }, index) => [id, `n${index}`]));
  const idOf = (id: string) => ids.get(id) ?? "";
  const between = arrows.filter(({ from, to }) => from !== to);
  for (const box of boxes) graph.setNode(idOf(box.id), { width: widthOf(box), height: BOX_HEIGHT });
  // The library stacks neighbours from the bottom up, and the most important belong on top.
  for (const { from, to, label, weight = 1 } of between.toReversed()) {
    const width = Math.round(label.length * TEXT.label + TEXT.aroundLabel);
    graph.setEdge(idOf(from), idOf(to), { width, height: LABEL_HEIGHT, weight, labelpos: "c" });
  }
  layout(graph);

  const spotOf = ({ x = 0, y = 0 }): Spot => (isLevel ? { along: x, across: y } : { along: y, across: x });
  const sizeOf = ({ width = 0, height = 0 }) => spotOf({ x: width, y: height });
  const routes = between.map((arrow) => {
    const edge = graph.edge(idOf(arrow.from), idOf(arrow.to));
    const waypoints = (edge.points ?? []).slice(1, -1).map(spotOf);
    const endAt = (id: string, next = spotOf(edge)) => {
      const [centre, size] = [spotOf(graph.node(idOf(id))), sizeOf(graph.node(idOf(id)))];
      const side = Math.sign(next.along - centre.along) || 1;
      const along = centre.along + (side * size.along) / 2;
      return { along, across: centre.across, face: `${side} ${id}`, room: size.across, toward: next.across };
    };
    return {
      arrow,
      edge,
      waypoints,
      start: endAt(arrow.from, waypoints[0]),
      end: endAt(arrow.to, waypoints.at(-1)),
    };
  });
  // Arrows that meet one side of a box are spread along it, so that each head can be told apart.
  for (const ends of groupBy(
    routes.flatMap(({ start, end }) => [start, end]),
    ({ face }) => face,
  ).values()) {
    ends
      .sort((a, b) => a.toward - b.toward)
      .forEach((end, at) => {
        end.across += (at - (ends.length - 1) / 2) * Math.min(PORT_GAP, (end.room - 14) / ends.length);
      });
  }

  const { width = 0, height = 0 } = graph.graph();
  const place = ({ along, across }: Spot) =>
    (isLevel ? [along, across] : [across, along]).map(Math.round).join(" ");
  return {
    width,
    height,
    boxes: boxes.map((box) => {
      const { x = 0, y = 0, width } = graph.node(idOf(box.id));
      return { box, x, y, width };
    }),
    arrows: routes.map(({ arrow, edge, waypoints, start, end }) => {
      const { x = 0, y = 0, width = 0 } = edge;
      const reachAt = (spot: Spot) =>
        spot.along === spotOf(edge).along ? sizeOf(edge).along / 2.4 : BOX_HEIGHT / 3;
      return { arrow, x, y, width, curve: curveThrough(start, waypoints, end, reachAt, place) };
    }),
  };
}

/** Leaves and enters boxes square, and runs straight under its label. */
function curveThrough(
  from: Spot,
  waypoints: readonly Spot[],
  to: Spot,
  reachAt: (waypoint: Spot) => number,
  place: (spot: Spot) => string,
): string {
  const way = Math.sign(to.along - from.along) || 1;
  let at = from;
  let path = `M${place(at)}`;
  const runThrough = ({ along, across }: Spot, before: number, after: number) => {
    const middle = (at.along + along - way * before) / 2;
    const bends = [
      { along: middle, across: at.across },
      { along: middle, across },
      { along: along - way * before, across },
    ];
    at = { along: along + way * after, across };
    path += `C${bends.map(place).join(" ")}L${place(at)}`;
  };
  for (const waypoint of waypoints) runThrough(waypoint, reachAt(waypoint), reachAt(waypoint));
  runThrough(to, ARROW_LENGTH + 1, -1);
  return path;
}
