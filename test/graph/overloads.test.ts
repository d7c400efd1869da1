import { expect, test } from "vitest";
import { plainView } from "../../core/operations/operation.ts";
import { renderGraph } from "../../core/operations/render/graph-text.ts";
import { inMemory, lines } from "../support/workspace.ts";

const FILES = {
  "Visits.java": lines(
    "import org.springframework.web.bind.annotation.*;",
    "@RestController class Visits {",
    '  @GetMapping("/one")',
    '  String read() { return ""; }',
    '  @GetMapping("/many")',
    '  String read(int count) { return ""; }',
    "}",
  ),
  "Desk.java": lines(
    "class Desk { void open(Visits visits) {",
    "  visits.read();",
    "  visits.read(2);",
    "} }",
  ),
};

test("an edge cites the overload that it leads to", async () => {
  const workspace = await inMemory(FILES);
  const { edges } = await workspace.graph("Visits.read", { direction: "in" });
  const uses = edges.filter(({ relation }) => relation !== "defines");
  expect(uses.map(({ path, line, toLine }) => [`${path}:${line}`, toLine]).sort()).toEqual([
    ["Desk.java:2", undefined],
    ["Desk.java:3", 6],
    ["Visits.java:3", undefined],
    ["Visits.java:5", 6],
  ]);

  const text = async (key: string, more = {}) =>
    renderGraph(await workspace.graph(key, { direction: "out", ...more }), plainView());
  expect(await text("endpoint:GET /many")).toContain("Visits.read (line 6)");
  expect(await text("endpoint:GET /many", { to: "Visits.read" })).toContain("Visits.read (Visits.java:6)");
  expect(await text("Desk.open")).toContain(
    lines("  Desk.java:2 Visits.read (Visits.java:4)", "  Desk.java:3 Visits.read (Visits.java:6)"),
  );
});
