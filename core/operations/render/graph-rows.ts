import type { Graph, GraphEdge } from "../../api/graph.ts";
import { addTo } from "../../base/groups.ts";
import { type Fold, foldOf, leadsOn } from "../../graph/folding.ts";
import type { Side } from "../../nodes/source.ts";
import { RELATION_TRAITS } from "../../nodes/traits.ts";

/** Edges that fit on one line: they join the same two nodes, lead to the columns of one table, or come from one import of a whole package. */
export interface Row {
  side: Side;
  first: GraphEdge;
  /** The keys at the far end. */
  others: string[];
  lines: number[];
  /** The rows of the far end, where this is the nearest place that it appears. */
  children: Row[];
  /** In a deep walk, what it is counted as if it is not shown. */
  fold?: Fold | undefined;
}

/** An import of more files than this is shown as their folder. */
const MAX_FILES_LISTED = 3;

/** The edges as a tree for each followed match. */
export function rowsOf({ nodes, edges, followed, request }: Graph): Map<string, Row[]> {
  const roots = new Map<string, Row[]>(followed.map((key) => [key, []]));
  const sides: Side[] = request.direction === "both" ? ["in", "out"] : [request.direction];
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const folds = request.depth > 1 && !request.relation && !request.limit;
  for (const side of sides) {
    const edgesAt = new Map<string, GraphEdge[]>();
    for (const edge of edges) {
      // The heading already says where a match is defined.
      const isHolder = side === "in" && edge.relation === "defines" && request.relation !== "defines";
      if (!isHolder) addTo(edgesAt, side === "in" ? edge.to : edge.from, edge);
    }
    const places = new Map(
      Array.from(roots, ([key, rows]) => [key, { rows, depth: 0, root: byKey.get(key) }]),
    );
    for (const [key, { rows, depth, root }] of places) {
      if (depth === request.depth) continue;
      for (const row of merged(edgesAt.get(key) ?? [], side)) {
        rows.push(row);
        const [near, far] = [byKey.get(key), byKey.get(row.others[0] ?? "")];
        if (folds && root && near && far)
          row.fold = foldOf({ side, relation: row.first.relation, root, near, far });
        for (const other of leadsOn(row.fold) ? row.others : []) {
          if (!places.has(other)) places.set(other, { rows: row.children, depth: depth + 1, root });
        }
      }
    }
  }
  return roots;
}

/** A folded row is shown only if it leads on to what runs. */
export function isShown({ fold, children }: Row): boolean {
  return !fold || children.some(isShown);
}

/** What each row that is not shown counts as, at any depth. */
export function foldsIn(rows: readonly Row[]): Fold[] {
  return rows.flatMap((row) => (row.fold && !isShown(row) ? row.fold : foldsIn(row.children)));
}

/** At most `most` rows, in their order. Those that lead to a request or to stored data are the last to go. */
export function mostImportant(rows: readonly Row[], most: number): Row[] {
  const hasEffect = ({ first, children }: Row): boolean =>
    RELATION_TRAITS[first.relation].isEffect || children.some(hasEffect);
  const kept = new Set([...new Set([...rows.filter(hasEffect), ...rows])].slice(0, most));
  return rows.filter((row) => kept.has(row));
}

function merged(edges: readonly GraphEdge[], side: Side): Row[] {
  const placeOf = ({ path, line, relation }: GraphEdge) => `${path}\0${line}\0${relation}`;
  const folderOf = ({ to }: GraphEdge) => to.slice(0, to.lastIndexOf("/") + 1);
  const importsAt = new Map<string, GraphEdge[]>();
  for (const edge of edges)
    if (edge.relation === "imports") addTo(importsAt, placeOf(edge) + folderOf(edge), edge);

  const rows = new Map<string, Row>();
  for (const edge of edges) {
    const other = side === "in" ? edge.from : edge.to;
    const place = placeOf(edge) + folderOf(edge);
    const isPackage = side === "out" && (importsAt.get(place)?.length ?? 0) > MAX_FILES_LISTED;
    // The columns of one table share a row.
    const group = other.startsWith("column:") ? other.slice(0, other.indexOf(".")) : other;
    const identity = isPackage
      ? place
      : [group, edge.path, edge.relation, edge.basis, edge.reason, side === "out" && edge.toLine].join("\0");
    const row = rows.get(identity) ?? { side, first: edge, others: [], lines: [], children: [] };
    rows.set(identity, row);
    if (group === other ? row.others.at(-1) !== other : !row.others.includes(other)) row.others.push(other);
    if (row.lines.at(-1) !== edge.line) row.lines.push(edge.line);
  }
  return [...rows.values()];
}
