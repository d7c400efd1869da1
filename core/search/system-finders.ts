import type { GraphNode, SystemKind } from "../api/graph.ts";
import { nameOfNode } from "../nodes/nodes.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { mayBeTable } from "../system/database/prefilter.ts";
import type { TableKind } from "../system/database/types.ts";
import { variablesOf } from "../system/environment/index.ts";
import { shapeOf } from "../system/http/paths.ts";
import { type Package, packagesOf } from "../system/packages/index.ts";
import type { ChannelKind } from "../system/wiring/types.ts";

export interface Finding {
  name: string;
  /** The first that the filters allow is cited. */
  places: Pick<GraphNode, "path" | "line">[];
}

interface Finder {
  /** This runs for every query, so it must turn most away at almost no cost. */
  named(snapshot: Snapshot, name: string): Promise<Finding[]>;
  all(snapshot: Snapshot): Promise<Finding[]>;
}

function tableFinder(kind: TableKind): Finder {
  const open = async (snapshot: Snapshot) =>
    (await import("../system/database/index.ts")).databaseOf(snapshot);
  return {
    async named(snapshot, name) {
      if (!mayBeTable(snapshot, kind, name)) return [];
      const database = await open(snapshot);
      const node = database.node(kind, name);
      return node ? [{ name: nameOfNode(node), places: [node, ...database.placesOf(kind, name)] }] : [];
    },
    async all(snapshot) {
      const nodes = (await open(snapshot)).all().filter((node) => node.kind === kind);
      return nodes.map((node) => ({ name: nameOfNode(node), places: [node] }));
    },
  };
}

async function endpointFindings(snapshot: Snapshot): Promise<Finding[]> {
  const { endpointsOf } = await import("../system/http/index.ts");
  const { endpoints, operations } = await endpointsOf(snapshot);
  const undeclared = operations.filter((operation) => operation.endpoints.length === 0);
  return [...endpoints, ...undeclared].map(({ method, path, file, line }) => {
    return { name: `${method} ${path}`, places: [{ path: file, line }] };
  });
}

/** However its parameters are spelt. */
const routeShape = (route: string) => shapeOf(route).join("/");

const endpoint: Finder = {
  all: endpointFindings,
  async named(snapshot, query) {
    const [, method, route] =
      /^(?:(get|post|put|patch|delete|head|options|any) )?(\/\S*)$/i.exec(query) ?? [];
    if (route === undefined) return [];
    return (await endpointFindings(snapshot)).filter(({ name }) => {
      const [verb = "", path = ""] = name.split(" ");
      return (
        routeShape(path) === routeShape(route) && (!method || verb === "ANY" || verb === method.toUpperCase())
      );
    });
  },
};

const packageFinding = ({ name, node, places }: Package): Finding => ({ name, places: [node, ...places] });

const packages: Finder = {
  all: async (snapshot) => (await packagesOf(snapshot)).all.map(packageFinding),
  named: async (snapshot, name) =>
    /\s/.test(name) ? [] : (await packagesOf(snapshot)).named(name).map(packageFinding),
};

async function variableFindings(snapshot: Snapshot, wanted?: (name: string) => boolean): Promise<Finding[]> {
  return variablesOf(snapshot, wanted).map(({ name, node, reads }) => {
    return { name, places: [node, ...reads.map(({ file, line }) => ({ path: file.path, line }))] };
  });
}

/** `mayBeName` keeps ordinary queries from having the workspace's frameworks read. */
function channelFinder(kind: ChannelKind, mayBeName: RegExp): Finder {
  const all = async (snapshot: Snapshot) => {
    const { domain } = await (kind === "rpc"
      ? import("../system/rpc/index.ts").then(({ RPC }) => ({ domain: RPC }))
      : import("../system/messages/index.ts").then(({ MESSAGES }) => ({ domain: MESSAGES })));
    return (await domain.of(snapshot)).channels.map(({ name, offers, requests }) => {
      return { name, places: [...offers, ...requests].map(({ file, line }) => ({ path: file, line })) };
    });
  };
  return {
    all,
    named: async (snapshot, typed) =>
      mayBeName.test(typed) ? (await all(snapshot)).filter(({ name }) => name === typed) : [],
  };
}

export const FINDERS: Record<SystemKind, Finder> = {
  table: tableFinder("table"),
  collection: tableFinder("collection"),
  endpoint,
  rpc: channelFinder("rpc", /^\w+\.[\w.]+$/),
  topic: channelFinder("topic", /^\w+[-.:][\w.:-]+$/),
  package: packages,
  env: {
    all: variableFindings,
    named: (snapshot, typed) => variableFindings(snapshot, (name) => name === typed),
  },
};
