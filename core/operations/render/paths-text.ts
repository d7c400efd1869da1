import type { Graph, GraphEdge } from "../../api/graph.ts";
import { citation, printableName } from "../../base/printable.ts";
import type { View } from "../operation.ts";
import { labelOf } from "./node-text.ts";

/** Each path as a list of cited steps. A later one shows only where it differs from the first. */
export function pathLines({ paths = [], nodes, followed, truncated, request }: Graph, view: View): string[] {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const nameOf = (key: string) => {
    const node = byKey.get(key);
    return node ? labelOf(node) : printableName(key);
  };
  const placeOf = (key: string, overload?: number) => {
    const { path, line, kind } = byKey.get(key) ?? {};
    return path === undefined || kind === "file"
      ? ""
      : ` ${view.paint("faint", `(${citation(view.from, path, overload ?? line)})`)}`;
  };
  const row = ({ path, line, relation, to, toLine, basis, reason }: GraphEdge, isLast: boolean) => {
    const caveat =
      basis === "possible" ? view.paint("alert", ` possible${reason ? ` (${reason})` : ""}`) : "";
    const place = view.paint("citation", citation(view.from, path, line));
    return ` ${place} ${relation} ${nameOf(to)}${isLast ? placeOf(to, toLine) : ""}${caveat}`;
  };

  const [first] = paths;
  const [from, to] = [request.key, request.to].map((typed) => printableName(typed ?? ""));
  if (!first?.[0]) {
    const ends = {
      out: `from ${from} to ${to}`,
      in: `from ${to} to ${from}`,
      both: `between ${from} and ${to}`,
    };
    const why = truncated
      ? " before the search reached its limit. Start from a nearer node."
      : ". A use decided at run time would not show.";
    return [`No path was found ${ends[request.direction]}${why}`];
  }
  const isReversed = request.direction === "both" && !followed.includes(first[0].from);
  const out = isReversed
    ? [view.paint("alert", `No path leads from ${from} to ${to}, but one leads back.`)]
    : [];
  const isSame = (a?: GraphEdge, b?: GraphEdge) =>
    a !== undefined && a.from === b?.from && a.to === b.to && a.relation === b.relation;
  for (const path of paths) {
    const start = path === first ? 0 : path.findIndex((edge, at) => !isSame(edge, first[at]));
    const shared =
      path === first ? 0 : path.toReversed().findIndex((edge, at) => !isSame(edge, first.at(-1 - at)));
    const steps = path.slice(start, path.length - shared);
    const head = steps[0]?.from ?? "";
    out.push(
      view.paint("heading", `${path === first ? "" : "or from "}${nameOf(head)}`) +
        (start === 0 ? placeOf(head) : ""),
    );
    for (const edge of steps) out.push(row(edge, edge === path.at(-1)));
  }
  if (truncated) out.push(view.paint("faint", "There are more paths of this length."));
  return out;
}
