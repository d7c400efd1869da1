import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { nodesIn } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { VariableRead } from "./types.ts";
import { variablesOf } from "./variables.ts";

/** Environment variables, and the code that reads them. */
export const environment: GraphSource = {
  relations: ["reads"],

  async nodes(snapshot) {
    const variables = await variablesOf(snapshot);
    const all = () => Array.from(variables.values(), ({ node }) => node);
    return {
      all,
      containing: all,
      withKey: (key) => variables.get(afterKind("env", key) ?? "")?.node,
      named: (typed) => [variables.get(typed)?.node ?? []].flat(),
    };
  },

  async edges(snapshot) {
    const variables = await variablesOf(snapshot);
    const link = ({ name, file: path, line, basis }: VariableRead): Link[] => {
      const [file, to] = [snapshot.fileAt(path), variables.get(name)?.node];
      if (!file || !to) return [];
      const doubt = basis === "possible" && { reason: "name-only" };
      return [
        { from: nodesIn(snapshot, file).atLine(line), to, relation: "reads", path, line, basis, ...doubt },
      ];
    };
    const readsByPath = groupBy(
      [...variables.values()].flatMap(({ reads }) => reads),
      ({ file }) => file,
    );
    const linksByPath = new Map<string, Map<string, Link[]>>();
    return {
      outgoing({ key, path = "" }) {
        const byReader = () => groupBy((readsByPath.get(path) ?? []).flatMap(link), ({ from }) => from.key);
        return cached(linksByPath, path, byReader).get(key) ?? [];
      },
      incoming: ({ key }) => variables.get(afterKind("env", key) ?? "")?.reads.flatMap(link) ?? [],
    };
  },
};
