import * as z from "zod/mini";
import { type Graph, RELATIONS } from "../../api/graph.ts";
import { RepociteError } from "../../base/errors.ts";
import { printable } from "../../base/printable.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { renderGraph } from "../render/graph-text.ts";
import { spellingsOf } from "../session/path-arguments.ts";

export const graph = defineOperation({
  name: "graph",
  summary: "Show what uses a function, type or file and what it uses, with a citation on every edge",
  advice:
    "What uses a symbol, file, table, endpoint or variable (direction in), and what it uses (out). Keys look like table:users, endpoint:GET /users or env:PORT. Use it to follow callers or a request several steps. Each edge is cited; one marked possible is unproven.",
  example: "slugify --direction in --depth 2",
  positional: { name: "key", usage: "KEY" },
  input: z.strictObject({
    key: fields.described(
      "A name, a path, PATH:LINE, a key such as function:src/a.ts#run or table:users, or part of a key",
      z.optional(fields.key()),
    ),
    to: fields.described("Show the shortest paths from the key to this one", z.optional(fields.key())),
    direction: fields.described(
      "Follow what uses it (in), what it uses (out), or both",
      z._default(fields.oneOf(["in", "out", "both"]), "both"),
    ),
    depth: fields.described("How many edges to follow in a row", z._default(fields.wholeNumber(1, 8), 1)),
    relation: fields.described("Only edges of this relation", z.optional(fields.oneOf(RELATIONS))),
    limit: fields.described("Most edges to show", z.optional(fields.wholeNumber(1, 1_000_000))),
    export: fields.flag("Print the whole graph, by default as JSON"),
    format: fields.described("How to print it", z.optional(fields.oneOf(["text", "json", "mermaid", "dot"]))),
    refresh: fields.refresh,
  }),

  async run({ refresh, export: exporting, ...input }, invocation): Promise<Graph> {
    const { key, to, format = exporting ? "json" : "text" } = input;
    if (key === undefined && !exporting) {
      throw new RepociteError(
        "usage",
        ({ argument }) =>
          `Give a ${argument("key")}, such as a function's name, or ${argument("export")} for the whole graph.`,
      );
    }
    if (key === undefined && format === "text") {
      throw new RepociteError("usage", "The whole graph has no text form. Choose json, mermaid or dot.");
    }
    if (to !== undefined && key === undefined)
      throw new RepociteError("usage", "A path needs a KEY to start from.");
    const request = { ...input, format };
    const { neighbourhood } = await import("../../graph/graph.ts");
    const found = await invocation.session.query(invocation, refresh, async (snapshot) => {
      if (key === undefined)
        return (await import("../../graph/whole-graph.ts")).wholeGraph(snapshot, request);
      if (to === undefined) return neighbourhood(snapshot, spellingsOf(invocation, key), request);
      const { pathsBetween } = await import("../../graph/paths.ts");
      return pathsBetween(
        snapshot,
        { key: spellingsOf(invocation, key), to: spellingsOf(invocation, to) },
        request,
      );
    });
    if (format !== "mermaid" && format !== "dot") return { ...found, request };
    const { toDot, toMermaid } = await import("../../graph/diagrams.ts");
    return { ...found, request, diagram: format === "dot" ? toDot(found) : toMermaid(found) };
  },

  rendersAsJson: (result) => result.request.format === "json",

  render(result, view) {
    if (result.request.format === "json") return `${printable(JSON.stringify(result))}\n`;
    return result.diagram ?? renderGraph(result, view);
  },
});
