// Chooses what the map shows of a diagram, so that it can be read at a glance.
import { CONNECTIONS } from "../../../core/api/diagram.ts";
import type { ConnectionKind, Diagram, DiagramArrow, DiagramBox } from "../../../core/api/index.ts";
import { groupBy, sum } from "../../../core/base/groups.ts";
import { printableName } from "../../../core/base/printable.ts";
import { describeArrow, describeBox } from "../../../core/operations/render/diagram-words.ts";
import type { Arrow, Box, Colour, Drawing } from "../../picture/drawing.ts";
import { linkWith } from "../../state/route.ts";
import type { IconName } from "../../ui/icon.tsx";

const MOST = { boxes: 20, outside: 8, arrows: 32, withInner: 22, withOuter: 12 };
/** A link of imports or calls with less than this share of the strongest one's is not drawn. */
const LEAST_SHARE = 0.04;
/** With this many connections at run time between the boxes, imports would only be in the way. */
const ENOUGH_TRAFFIC = 4;

/** What is `structural` says how the code is put together, and nearly everything has some. */
export const CONNECTION_STYLES: Record<
  ConnectionKind,
  { label: string; colour: Colour; isStructural?: true }
> = {
  endpoint: { label: "Requests", colour: "function" },
  rpc: { label: "RPCs", colour: "keyword" },
  topic: { label: "Topics", colour: "number" },
  table: { label: "Tables", colour: "string" },
  dependency: { label: "Dependencies", colour: "faint", isStructural: true },
  template: { label: "Templates", colour: "property" },
  call: { label: "Calls", colour: "faint", isStructural: true },
  import: { label: "Imports", colour: "faint", isStructural: true },
};

export const BOX_MARKS: Record<DiagramBox["kind"], { icon: IconName; colour: Colour }> = {
  repo: { icon: "folder", colour: "accent" },
  service: { icon: "server", colour: "accent" },
  package: { icon: "package", colour: "type" },
  folder: { icon: "folder", colour: "accent" },
  file: { icon: "file", colour: "faint" },
  database: { icon: "database", colour: "string" },
};

/** All that passes from one box to another, the most telling kind first. */
export interface Link {
  from: string;
  to: string;
  arrows: DiagramArrow[];
}

export function linksOf(arrows: readonly DiagramArrow[]): Link[] {
  return Array.from(groupBy(arrows, ({ from, to }) => JSON.stringify([from, to])).values(), (alike) => {
    const [{ from, to }] = alike as [DiagramArrow];
    return { from, to, arrows: alike };
  });
}

const isTraffic = ({ through }: DiagramArrow) => !CONNECTION_STYLES[through].isStructural;

export function defaultKinds({ boxes, arrows }: Diagram): ConnectionKind[] {
  const units = new Set(
    boxes.filter((it) => !it.isOutside && /repo|service|package/.test(it.kind)).map(({ id }) => id),
  );
  const traffic = arrows.filter((it) => isTraffic(it) && units.has(it.from) && units.has(it.to));
  return CONNECTIONS.filter(
    (kind) => traffic.length < ENOUGH_TRAFFIC || (kind !== "import" && kind !== "call"),
  );
}

/** All the traffic that fits, then each box's strongest other links in turn, and last those that lead outside. */
export function strongestLinks({ boxes }: Diagram, links: readonly Link[]): Link[] {
  const outside = new Set(boxes.filter(({ isOutside }) => isOutside).map(({ id }) => id));
  const weightOf = ({ arrows }: Link) => sum(arrows, ({ count }) => count);
  const groups = groupBy(
    links.toSorted((a, b) => weightOf(b) - weightOf(a)),
    ({ from, to, arrows }) =>
      arrows.some(isTraffic) ? "traffic" : outside.has(from) || outside.has(to) ? "outer" : "inner",
  );
  const [traffic = [], inner = [], outer = []] = [
    groups.get("traffic"),
    groups.get("inner"),
    groups.get("outer"),
  ];
  const strong = inner.filter((link) => weightOf(link) >= LEAST_SHARE * weightOf(inner[0] ?? link));
  const inTurn = [...groupBy(strong, ({ from }) => from).values()]
    .flatMap((own) => own.map((link, turn) => ({ link, turn })))
    .sort((a, b) => a.turn - b.turn || weightOf(b.link) - weightOf(a.link))
    .map(({ link }) => link);

  const drawn: Link[] = [];
  let ends = new Set<string>();
  const draw = (some: readonly Link[], most: number, mostIfNewBox = most) => {
    for (const link of some) {
      const more = new Set([...ends, link.from, link.to]);
      const isFull = drawn.length >= (more.size > ends.size ? mostIfNewBox : most);
      if (isFull || more.size > MOST.boxes || [...more].filter((id) => outside.has(id)).length > MOST.outside)
        continue;
      drawn.push(link);
      ends = more;
    }
  };
  draw(traffic, MOST.arrows);
  draw(inTurn, MOST.withInner, MOST.arrows);
  draw(outer, MOST.withOuter);
  return drawn;
}

/** What is said of a link: its traffic, or else the first of the rest. */
export function describeLink({ arrows }: Link): string {
  const traffic = arrows.filter(isTraffic);
  return (traffic.length > 0 ? traffic : arrows.slice(0, 1)).map(describeArrow).join(", ");
}

export function drawMap(
  name: string,
  { boxes }: Diagram,
  links: readonly Link[],
  selected: Partial<Link>,
): Drawing {
  const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
  const names = new Map(boxes.map(({ id, name }) => [id, printableName(name)]));
  const boxOf = (box: DiagramBox): Box => ({
    id: box.id,
    title: printableName(box.name),
    subtitle: describeBox(box),
    tip: printableName(box.path ?? box.name),
    mark: BOX_MARKS[box.kind],
    isFaint: box.isOutside && box.kind !== "database",
  });
  const arrowOf = (link: Link): Arrow => {
    const { from, to, arrows } = link;
    const [{ through, basis, count }] = arrows as [DiagramArrow];
    return {
      from,
      to,
      basis,
      label: describeLink(link),
      sentence: `${names.get(from)} to ${names.get(to)}: ${describeLink(link)}, ${basis}`,
      href: linkWith({ from, to, box: undefined }),
      colour: CONNECTION_STYLES[through].colour,
      // An event often answers a request, and so runs against the flow.
      weight: through === "topic" || basis === "possible" ? 1 : 2 + Math.round(Math.log2(count)),
      isStressed: from === selected.from && to === selected.to,
    };
  };
  return { name, boxes: boxes.filter(({ id }) => ends.has(id)).map(boxOf), arrows: links.map(arrowOf) };
}
