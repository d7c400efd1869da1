import type { GraphNode, SystemKind } from "../api/graph.ts";
import { groupBy } from "../base/groups.ts";
import { nameOfNode } from "../nodes/nodes.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { filesWithAny, mentionsNamed } from "../store/term-lookups.ts";
import type { Column } from "../system/database/columns/types.ts";
import { mayBeTable } from "../system/database/prefilter.ts";
import type { TableKind } from "../system/database/types.ts";
import { shapeOf } from "../system/http/paths.ts";
import { type Package, packagesOf } from "../system/packages/index.ts";
import type { Place } from "../system/reading/places.ts";
import type { Domain } from "../system/wiring/domain.ts";

export interface Finding {
  name: string;
  aliases?: string[] | undefined;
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

const openColumns = () => import("../system/database/columns/index.ts");
const columnFinding = ({ node, definitions }: Column): Finding => ({
  name: nameOfNode(node),
  aliases: node.aliases,
  places: [node, ...definitions.map(({ file, line }) => ({ path: file.path, line }))],
});

const column: Finder = {
  all: async (snapshot) =>
    (await (await openColumns()).allColumns(snapshot)).filter((it) => !it.isDropped).map(columnFinding),
  async named(snapshot, typed) {
    const table = /^(\w+)\.\w+$/.exec(typed)?.[1];
    if (!table || !mayBeTable(snapshot, "table", table)) return [];
    return (await (await openColumns()).columnsNamed(snapshot, typed)).map(columnFinding);
  },
};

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

const cited = ({ file, line }: Place) => ({ path: file, line });

async function variableFindings(snapshot: Snapshot): Promise<Finding[]> {
  const { variablesOf } = await import("../system/environment/variables.ts");
  return Array.from((await variablesOf(snapshot)).values(), ({ name, node, reads }) => {
    return { name, places: [node, ...reads.map(cited)] };
  });
}

async function serviceFindings(snapshot: Snapshot): Promise<Finding[]> {
  const { servicesOf } = await import("../system/services/services.ts");
  const byName = groupBy(await servicesOf(snapshot), ({ name }) => name);
  return Array.from(byName, ([name, definitions]) => ({ name, places: definitions.map(cited) }));
}

async function channelFindings(snapshot: Snapshot, domain: Domain): Promise<Finding[]> {
  return (await domain.of(snapshot)).channels.map(({ name, offers, requests }) => {
    return { name, places: [...offers, ...requests].map(cited) };
  });
}

/** `mayBeName` keeps ordinary queries from having the workspace's frameworks read. */
function finder(all: Finder["all"], mayBeName: (typed: string, snapshot: Snapshot) => boolean): Finder {
  const named: Finder["named"] = async (snapshot, typed) =>
    mayBeName(typed, snapshot) ? (await all(snapshot)).filter(({ name }) => name === typed) : [];
  return { all, named };
}

export const FINDERS: Record<SystemKind, Finder> = {
  table: tableFinder("table"),
  column,
  collection: tableFinder("collection"),
  endpoint,
  rpc: finder(
    async (snapshot) => channelFindings(snapshot, (await import("../system/rpc/index.ts")).RPC),
    (typed) => /^\w+\.[\w.]+$/.test(typed),
  ),
  topic: finder(
    async (snapshot) => channelFindings(snapshot, (await import("../system/messages/index.ts")).MESSAGES),
    (typed) => /^\w+[-.:][\w.:-]+$/.test(typed),
  ),
  package: packages,
  env: finder(
    variableFindings,
    (typed, snapshot) =>
      /^[A-Z][A-Z\d_]+$|^[A-Z](?=\w*$)\w*__\w/.test(typed) ||
      mentionsNamed(snapshot, ["environment"], [typed]).length > 0,
  ),
  service: finder(
    serviceFindings,
    (typed, snapshot) =>
      /^[a-z][a-z\d_-]*$/.test(typed) &&
      filesWithAny(snapshot, "text", typed.split("-", 1)).some(({ language }) => language === "yaml"),
  ),
};
