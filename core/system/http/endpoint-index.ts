import { compareText } from "../../base/paths.ts";
import { cached, once } from "../../base/remember.ts";
import { binderOf } from "../../link/bind/index.ts";
import { ConfiguredPaths } from "../../link/flow/configured-paths.ts";
import { lightFlow } from "../../link/flow/light-flow.ts";
import { type ImportTable, importTableOf } from "../../link/import-table.ts";
import { defineDeferred, jsonCodec } from "../../store/derived.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Table } from "../../store/table-cache.ts";
import { dependenciesOf, PACKAGES } from "../packages/manifests.ts";
import { likelyFiles } from "../reading/likely-files.ts";
import { CLIENT_READERS } from "./clients/index.ts";
import { matcher } from "./clients/match.ts";
import { nameMatcher } from "./clients/match-names.ts";
import type { ClientContext, ClientReader } from "./clients/reader.ts";
import { inProcessMatcher, withoutRivals } from "./clients/tests/match.ts";
import { DOCUMENTS, type Documents, joinOperations } from "./documents.ts";
import { configFilesOf, READERS } from "./frameworks/index.ts";
import { proxyReader } from "./proxies/index.ts";
import type { ProxyRule } from "./proxies/rule.ts";
import { RouteTree } from "./route-tree.ts";
import type { Endpoint, EndpointMap } from "./types.ts";

/** The part of the map that is stored. The rest is the documents' own. */
type Routes = Pick<EndpointMap, "endpoints" | "operations" | "requests">;

/** The endpoint map, worked out when it is first asked for, and what can be told without it. */
export interface EndpointIndex {
  readonly documents: Documents;
  readonly imports: ImportTable;
  /** The files that may register routes, for each of `READERS`. */
  readonly routeFiles: IndexedFile[][];
  /** The files that may call an HTTP client. */
  readonly clientFiles: IndexedFile[];
  readonly map: EndpointMap;
  /** Whether a file holds a route, an operation, a handler or a request. */
  cites(path: string): boolean;
  /** Settles when the map's routes are stored. */
  save(): Promise<void>;
  table(): Promise<Table>;
}

const ALL_READERS = [...READERS, ...CLIENT_READERS];

/** The files worth reading for the reader at this position of `ALL_READERS`. */
const likelyFilesOf = defineLookup("likely-http-files", async (snapshot) => {
  const imports = await importTableOf(snapshot);
  const known = new Map<number, IndexedFile[]>();
  return (at: number) =>
    cached(known, at, () => likelyFiles(snapshot, imports, ALL_READERS[at]?.filters ?? []));
});

const routesOf = defineDeferred<Routes>({ name: "endpoints", codec: jsonCodec(), prepare });

async function prepare(snapshot: Snapshot): Promise<() => Routes> {
  const configFiles = await configFilesOf(snapshot);
  const [binder, imports] = [await binderOf(snapshot), await importTableOf(snapshot)];
  const likely = await likelyFilesOf(snapshot);
  const { operations } = await DOCUMENTS.of(snapshot);
  const proxiesIn = await proxyReader(snapshot);
  const dependenciesIn = await dependenciesOf(snapshot);
  const readers = await Promise.all(READERS.map((it) => ("load" in it ? it.load(snapshot) : it)));
  const clients: Awaited<ReturnType<ClientReader["load"]>>[] = [];
  for (const [at, reader] of CLIENT_READERS.entries())
    clients.push(await reader.load(snapshot, () => likely(READERS.length + at)));

  return () => {
    const flows = lightFlow(snapshot, binder, imports, new ConfiguredPaths(configFiles));
    const reading = { tree: new RouteTree(), configFiles, operations, dependenciesIn };
    for (const [at, reader] of readers.entries()) reader.read(likely(at), { ...reading, flow: flows.next() });
    const endpoints = reading.tree
      .endpoints()
      .sort((a, b) => Number(a.inTest) - Number(b.inTest) || compareText(a.file, b.file) || a.line - b.line);
    const joined = joinOperations(snapshot, operations, endpoints);
    const match = requestMatcher(snapshot, endpoints, joined, proxiesIn(flows.next()));
    const requests = clients.flatMap((read) => read({ flow: flows.next(), endpoints, match }));
    const distinct = new Map(requests.map((it) => [JSON.stringify(it), it]));
    const sent = withoutRivals([...distinct.values()], endpoints);
    return { endpoints, operations: joined, requests: sent.map((it) => ({ ...it, matches: match(it) })) };
  };
}

export function endpointIndexOf(snapshot: Snapshot): Promise<EndpointIndex> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<EndpointIndex> {
  const documents = await DOCUMENTS.of(snapshot);
  // Stored here, since the readers only peek at it.
  await PACKAGES.of(snapshot);
  const likely = await likelyFilesOf(snapshot);
  const routes = await routesOf(snapshot);
  const map = once((): EndpointMap => ({ ...documents, ...routes.get() }));
  const cited = once(() => filesCited(routes.get()));
  return {
    documents,
    imports: await importTableOf(snapshot),
    get routeFiles() {
      return READERS.map((_, at) => likely(at));
    },
    get clientFiles() {
      return CLIENT_READERS.flatMap((_, at) => likely(READERS.length + at));
    },
    get map() {
      return map();
    },
    cites: (path) => cited().has(path),
    save: routes.save,
    table: routes.table,
  };
}

function filesCited({ endpoints, operations, requests }: Routes): Set<string> {
  const served = endpoints.flatMap((it) => [it, ...it.handlers, ...it.middleware]);
  return new Set([...served, ...operations, ...requests].map(({ file }) => file));
}

/** Finds what a request reaches among the endpoints, and the operations that describe none. */
function requestMatcher(
  snapshot: Snapshot,
  endpoints: Endpoint[],
  operations: Routes["operations"],
  proxies: ProxyRule[],
): ClientContext["match"] {
  const alone = operations.filter((it) => it.endpoints.length === 0).map((it) => ({ ...it, inTest: false }));
  let matchUrl: ClientContext["match"] | undefined;
  const matchName = nameMatcher(endpoints, (path) => snapshot.fileAt(path)?.repo);
  const matchInProcess = inProcessMatcher(snapshot, endpoints);
  return (it) => {
    matchUrl ??= matcher([...endpoints, ...alone], snapshot, proxies);
    const matches = (it.routeName ? matchName : it.testOf === "application" ? matchInProcess : matchUrl)(it);
    return it.isUncertain ? matches.map(({ key }) => ({ key, basis: "possible" })) : matches;
  };
}
