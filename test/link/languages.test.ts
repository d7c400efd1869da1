import { describe, expect, test } from "vitest";
import { fixturesIn, readMarkedFiles } from "../support/samples.ts";
import { inMemory } from "../support/workspace.ts";
import { describeEdges } from "./samples.ts";

/** These samples mark only what is proven, and name a target's file without its folder. */
function provenAmong(edges, more: string[]) {
  const certain = edges.filter(({ basis }) => basis === "proven");
  return describeEdges(
    certain.map((edge) => ({ ...edge, to: edge.to.replace(/:.*\//, ":") })),
    more,
  );
}

describe.each(fixturesIn("links"))("$name", ({ text }) => {
  const { files, marks: expected } = readMarkedFiles(text);
  // A sample that marks one reference must mark them all.
  const proven = (edges) => provenAmong(edges, text.includes("«references ") ? ["references"] : []);

  test("has exactly the marked edges, and none to a decoy", async () => {
    const workspace = await inMemory(files);
    const { edges } = await workspace.graph({ export: true });
    expect(proven(edges)).toEqual(expected);
    const intoDecoys = edges.filter(({ to, path }) => /decoy.*#/i.test(to) && !/decoy/i.test(path));
    expect(intoDecoys.filter(({ basis }) => basis === "proven")).toEqual([]);
    expect((await workspace.status({})).partial).toEqual([]);
  });

  test("gives the same edges when asked who uses each declaration", async () => {
    const workspace = await inMemory(files);
    const { nodes } = await workspace.graph({ export: true });
    const edges = [];
    for (const { key } of nodes) {
      if (key.includes("#")) edges.push(...(await workspace.graph({ key, direction: "in" })).edges);
    }
    expect(proven(edges)).toEqual(expected);
  });
});
