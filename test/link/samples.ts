import { describe, expect, test } from "vitest";
import { Session } from "../../core/operations/session/session.ts";
import type { Snapshot } from "../../core/store/snapshot.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { fixturesIn, readMarkedFiles } from "../support/samples.ts";
import { inMemory } from "../support/workspace.ts";

const RELATIONS = ["calls", "extends", "implements"];

export function describeEdges(edges, more: string[] = []) {
  const described = edges
    .filter(({ relation }) => RELATIONS.includes(relation) || more.includes(relation))
    .map(({ path, line, basis, relation, to }) => {
      const marks = `${basis === "possible" ? "? " : ""}${relation === "calls" ? "" : `${relation} `}`;
      return `${path}:${line} ${marks}${to.replace(/^\w+:/, "")}`;
    });
  return [...new Set(described)].sort();
}

/**
 * Each line of a sample lists all that it calls or inherits from, with `?` before what is only possible. So a decoy,
 * which nothing lists, must have no edge.
 */
export function testSamples(language: string) {
  describe.each(fixturesIn(`bindings/${language}`))("$name", ({ text }) => {
    const { files, marks: expected } = readMarkedFiles(text);

    test("has exactly the marked edges", async () => {
      const workspace = await inMemory(files);
      expect(describeEdges((await workspace.graph({ export: true })).edges)).toEqual(expected);
      expect((await workspace.status({})).partial).toEqual([]);
    });

    test("gives the same edges when asked who uses each declaration", async () => {
      const { nodes } = await (await inMemory(files)).graph({ export: true });
      const workspace = await inMemory(files);
      const edges = [];
      for (const { key } of nodes.filter(({ declaredAs }) => declaredAs).reverse()) {
        edges.push(...(await workspace.graph({ key, direction: "in", depth: 1 })).edges);
      }
      expect(describeEdges(edges)).toEqual(expected);
    });
  });
}

/** For what the binder offers to other parts of the core and no command prints. */
export async function withSnapshot(
  files: Record<string, string>,
  use: (snapshot: Snapshot) => Promise<void>,
) {
  const ports = { files: memoryFiles(files), wasm: packagedWasm };
  const session = new Session({ connect: () => ({ ports }) });
  try {
    await session.query({ session, from: ".", warn() {} }, true, use);
  } finally {
    await session.close();
  }
}
