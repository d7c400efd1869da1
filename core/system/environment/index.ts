import type { GraphNode } from "../../api/graph.ts";
import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { nodesIn } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { type FileMention, mentionsOf } from "../../store/term-lookups.ts";

export interface Variable {
  name: string;
  /** Cited where the product first reads it. */
  node: GraphNode;
  reads: FileMention[];
}

export function variablesOf(snapshot: Snapshot, wanted?: (name: string) => boolean): Variable[] {
  const byName = groupBy(mentionsOf(snapshot, ["environment"], wanted), ({ name }) => name);
  return Array.from(byName, ([name, reads]) => {
    const first = reads.find(({ file }) => isProduct(file.path)) ?? reads[0];
    return {
      name,
      reads,
      node: { key: `env:${name}`, kind: "env", path: first?.file.path, line: first?.line },
    };
  });
}

/** Environment variables, and the code that reads them. */
export const environment: GraphSource = {
  relations: ["reads"],

  nodes(snapshot) {
    const nodes = (wanted?: (name: string) => boolean) =>
      variablesOf(snapshot, wanted).map(({ node }) => node);
    return {
      all: nodes,
      withKey: (key) => (key.startsWith("env:") ? nodes((name) => `env:${name}` === key)[0] : undefined),
      named: (typed) => nodes((name) => name === typed),
      containing: (text) => nodes((name) => `env:${name}`.toLowerCase().includes(text.toLowerCase())),
    };
  },

  edges(snapshot) {
    const linksByPath = new Map<string | undefined, Map<string, Link[]>>();
    const link = (to: GraphNode, { file, line }: FileMention): Link => {
      const from = nodesIn(snapshot, file).atLine(line);
      return { from, to, relation: "reads", path: file.path, line, basis: "proven" };
    };
    return {
      outgoing({ key, path }) {
        const byReader = cached(linksByPath, path, () => {
          const reads = snapshot.memo(readsByPath).get(path) ?? [];
          return groupBy(
            reads.map(({ node, read }) => link(node, read)),
            ({ from }) => from.key,
          );
        });
        return byReader.get(key) ?? [];
      },

      incoming({ key }) {
        const wanted = afterKind("env", key);
        const variables = wanted === undefined ? [] : variablesOf(snapshot, (name) => name === wanted);
        return variables.flatMap(({ node, reads }) => reads.map((read) => link(node, read)));
      },
    };
  },
};

function readsByPath(snapshot: Snapshot): Map<string | undefined, { node: GraphNode; read: FileMention }[]> {
  const all = variablesOf(snapshot).flatMap(({ node, reads }) => reads.map((read) => ({ node, read })));
  return groupBy(all, ({ read }) => read.file.path);
}
