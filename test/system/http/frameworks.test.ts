import { describe, expect, test } from "vitest";
import { filesIn, fixturesIn } from "../../support/samples.ts";
import { inMemory } from "../../support/workspace.ts";
import { mapOf } from "./support.ts";

/**
 * A line of a fixture that ends in `=> GET /path handler; ...` registers those endpoints, and one that ends in
 * `~> GET /path` requests that one. `?` marks what is only possible. Every other line is a decoy.
 */
function marked(files, arrow) {
  const mark = new RegExp(`(?://|#) ${arrow} (.+)$`);
  return Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap(
      (line, at) =>
        mark
          .exec(line)?.[1]
          .split("; ")
          .map((it) => `${path}:${at + 1} ${it}`) ?? [],
    ),
  );
}

describe.each(fixturesIn("endpoints"))("$name", ({ text }) => {
  test("has exactly the marked endpoints and requests, the same from both ends", async () => {
    const files = filesIn(text);
    const workspace = await inMemory(files);
    const { endpoints, requests } = await mapOf(workspace);
    const { edges } = await workspace.graph({ export: true });
    const doubt = (basis) => (basis === "proven" ? "" : " ?");

    const registered = endpoints.map(({ key, file, line, method, path, basis }) => {
      const handles = edges.filter(
        (it) => it.relation === "handles" && it.from === key && it.path === file && it.line === line,
      );
      const handlers = handles.map(
        ({ to }) => ` ${(to.split("#")[1] ?? "file").replace(/\(inline.*/, "inline")}`,
      );
      return `${file}:${line} ${method} ${path}${handlers.join("")}${doubt(basis)}`;
    });
    expect(registered.sort()).toEqual(marked(files, "=>").sort());
    const sent = requests.flatMap(({ file, line, matches }) =>
      matches.map(({ key, basis }) => `${file}:${line} ${key.replace("endpoint:", "")}${doubt(basis)}`),
    );
    expect([...new Set(sent)].sort()).toEqual(marked(files, "~>").sort());

    // The graph leaves out the edges of a file that the prefilter would skip, so none may be missing.
    const requesting = edges.filter(({ relation }) => relation === "requests");
    const cited = requesting.map(({ path, line, to }) => `${path}:${line} ${to.replace("endpoint:", "")}`);
    expect(new Set(cited)).toEqual(new Set(sent.map((it) => it.replace(/ \?$/, ""))));

    // The prefilter decides for every node but an endpoint or an inline handler, and sees less if one relation is asked.
    const isOwn = (key) => /^endpoint:|\(inline:/.test(key);
    for (const edge of edges.filter(({ from, to }) => isOwn(from) || isOwn(to))) {
      for (const [key, direction] of [
        [edge.from, "out"],
        [edge.to, "in"],
      ]) {
        for (const relation of isOwn(key) ? [undefined] : [undefined, edge.relation]) {
          const found = await workspace.graph(key, { direction, relation, limit: edges.length });
          expect(found.edges).toContainEqual(edge);
        }
      }
    }
  }, 60_000);
});
