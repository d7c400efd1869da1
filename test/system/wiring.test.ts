import { describe, expect, test } from "vitest";
import { groupBy } from "../../core/base/groups.ts";
import { fixturesIn, readMarkedFiles } from "../support/samples.ts";
import { inMemory } from "../support/workspace.ts";

const WIRED = /^(rpc|topic|column|service):/;
const NAMED = /^(function|type|variable|file):/;

/** An edge as a mark spells it: `publishes topic:bills`, `topic:bills handles jobs.py#send`, `renders a.html ?`. */
function markOf({ from, to, relation, path, line, basis }) {
  const target = to.replace(NAMED, "").replace(/\(inline:\d+\)/, "inline");
  const source = WIRED.test(from) ? `${from} ` : "";
  return `${path}:${line} ${source}${relation} ${target}${basis === "proven" ? "" : " ?"}`;
}

/**
 * A line of a fixture ends in the edges that are cited at it, in «». Every edge that renders, publishes, or has an RPC,
 * a topic, a column or a service at one end must be marked, except `defines`. Another edge is checked only if it is
 * marked, or if a mark such as `not calls a.py#f` rules it out.
 */
describe.each(fixturesIn("wiring"))("$name", ({ text }) => {
  test("has the marked edges, the same from both ends", async () => {
    const { files, marks } = readMarkedFiles(text);
    const workspace = await inMemory(files);
    const { edges } = await workspace.graph({ export: true });
    const expected = marks.filter((mark) => !/^\S+ not /.test(mark));
    const mustBeMarked = ({ from, to, relation }) =>
      relation === "renders" || (relation !== "defines" && (WIRED.test(from) || WIRED.test(to)));
    const checked = edges.filter((edge) => mustBeMarked(edge) || expected.includes(markOf(edge)));
    expect(expected).not.toEqual([]);
    expect([...new Set(checked.map(markOf))].sort()).toEqual(expected);

    const all = edges.map((edge) => markOf(edge).replace(/ \?$/, ""));
    for (const mark of marks.filter((it) => !expected.includes(it)))
      expect(all).not.toContain(mark.replace(" not ", " "));

    for (const [end, direction] of [
      ["from", "out"],
      ["to", "in"],
    ]) {
      for (const [key, wanted] of groupBy(checked, (edge) => edge[end])) {
        const found = await workspace.graph(key, { direction, limit: edges.length });
        expect(found.edges).toEqual(expect.arrayContaining(wanted));
      }
    }
  }, 60_000);
});
