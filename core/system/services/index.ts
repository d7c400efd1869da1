import type { GraphNode } from "../../api/graph.ts";
import { groupBy } from "../../base/groups.ts";
import { fileNode } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { variablesOf } from "../environment/variables.ts";
import type { Place } from "../reading/places.ts";
import { servicesOf } from "./services.ts";

async function nodesByName(snapshot: Snapshot): Promise<Map<string, GraphNode>> {
  const nodes = new Map<string, GraphNode>();
  for (const { name, file: path, line } of await servicesOf(snapshot))
    if (!nodes.has(name)) nodes.set(name, { key: `service:${name}`, kind: "service", path, line });
  return nodes;
}

/** Services, with the files that define them, the variables that they set and the services that they need. */
export const services: GraphSource = {
  relations: ["defines", "sets", "depends"],

  async nodes(snapshot) {
    const nodes = await snapshot.memo(nodesByName);
    return {
      all: () => nodes.values(),
      containing: () => nodes.values(),
      withKey: (key) => nodes.get(afterKind("service", key) ?? ""),
      named: (name) => [nodes.get(name) ?? []].flat(),
    };
  },

  async edges(snapshot) {
    const [nodes, variables] = [await snapshot.memo(nodesByName), await variablesOf(snapshot)];
    const link = (
      from: GraphNode | undefined,
      relation: Link["relation"],
      to: GraphNode | undefined,
      at: Place,
    ): Link[] => (from && to ? [{ from, to, relation, path: at.file, line: at.line, basis: "proven" }] : []);
    const links = (await servicesOf(snapshot)).flatMap((service) => {
      const [node, file] = [nodes.get(service.name), snapshot.fileAt(service.file)];
      return [
        ...link(file && fileNode(file), "defines", node, service),
        ...service.sets.flatMap((it) => link(node, "sets", variables.get(it.name)?.node, it)),
        ...service.depends.flatMap((it) => link(node, "depends", nodes.get(it.name), it)),
      ];
    });
    const [leaving, arriving] = [groupBy(links, ({ from }) => from.key), groupBy(links, ({ to }) => to.key)];
    return { outgoing: ({ key }) => leaving.get(key) ?? [], incoming: ({ key }) => arriving.get(key) ?? [] };
  },
};
