// Gateways that are set up in YAML, JSON or properties. Each is known by the keys of its routes, wherever they stand.

import { HOLE } from "../../../link/flow/strings.ts";
import {
  isTable,
  listAt,
  scalarText,
  type Table,
  tableAt,
  textAt,
  valueAt,
} from "../../../manifests/data.ts";
import { joinPath } from "../paths.ts";
import { exchange, exchangedBy, pathOf, type Rewrite, underPrefix } from "./rule.ts";
import { springRoute, springStep } from "./spring.ts";

const MAX_TABLES = 20_000;

/** The rewrites in a parsed configuration file. */
export function rewritesIn(document: unknown): Rewrite[] {
  const values = new Set([document]);
  for (const value of values) {
    if (typeof value !== "object" || !value) continue;
    for (const inner of Object.values(value))
      if (typeof inner === "object" && values.size < MAX_TABLES) values.add(inner);
  }
  return [...values].filter(isTable).flatMap((table) => READERS.flatMap((read) => read(table)));
}

const READERS: ((table: Table) => Rewrite[])[] = [
  springCloud,
  zuul,
  yarp,
  ocelot,
  ingress,
  nextLike,
  devServer,
];

/** What a list or a table holds. */
function itemsAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  return isTable(found) ? Object.values(found) : listAt(found);
}

const tablesAt = (value: unknown, ...keys: string[]) => itemsAt(value, ...keys).filter(isTable);

function springCloud(table: Table): Rewrite[] {
  const stepsAt = (holder: Table, key: string) => itemsAt(holder, key).map(springStep);
  const routes = tablesAt(table, "routes").flatMap((route) =>
    springRoute(
      [...stepsAt(route, "predicates"), ...stepsAt(table, "default-filters"), ...stepsAt(route, "filters")],
      textAt(route, "uri"),
    ),
  );
  // The locator makes a route for each service that is registered.
  const locator = tableAt(table, "discovery", "locator");
  if (scalarText(locator.enabled) !== "true") return routes;
  const [path] = stepsAt(locator, "predicates").flatMap(({ values }) => values);
  const prefix = joinPath(/^'([\w/-]*)'/.exec(path ?? "")?.[1] ?? "", "{service}");
  return [...routes, { ...underPrefix(prefix, "", "lb://{service}"), needsHost: true }];
}

function zuul(table: Table): Rewrite[] {
  const prefix = textAt(table, "zuul", "prefix") ?? "";
  return Object.entries(tableAt(table, "zuul", "routes")).flatMap(([name, route]) => {
    const path = typeof route === "string" ? route : textAt(route, "path");
    if (!path?.endsWith("/**")) return [];
    const own = path.slice(0, -3);
    const keeps = scalarText(valueAt(route, "stripPrefix") ?? valueAt(route, "strip-prefix")) === "false";
    const service = textAt(route, "serviceId") ?? textAt(route, "service-id") ?? name;
    return underPrefix(joinPath(prefix, own), keeps ? own : "", textAt(route, "url") ?? `lb://${service}`);
  });
}

function yarp(table: Table): Rewrite[] {
  return tablesAt(table, "Routes").flatMap((route) => {
    const [from, cluster] = [textAt(route, "Match", "Path"), textAt(route, "ClusterId")];
    if (!from || !cluster) return [];
    const [destination] = tablesAt(table, "Clusters", cluster, "Destinations");
    const address = textAt(destination, "Address") ?? HOLE;
    const path = tablesAt(route, "Transforms").reduce(
      (own, transform) =>
        textAt(transform, "PathPattern") ??
        textAt(transform, "PathSet") ??
        exchange(own, {
          from: textAt(transform, "PathRemovePrefix") ?? "",
          to: textAt(transform, "PathPrefix") ?? "",
        }),
      from,
    );
    return { from, to: joinPath(pathOf(address), path), target: address };
  });
}

function ocelot(table: Table): Rewrite[] {
  const [from, to] = [textAt(table, "UpstreamPathTemplate"), textAt(table, "DownstreamPathTemplate")];
  if (!from || !to) return [];
  const host = textAt(table, "ServiceName") ?? textAt(listAt(table, "DownstreamHostAndPorts")[0], "Host");
  // A placeholder at the end takes the rest of the path.
  const last = /\{\w+\}$/.exec(from)?.[0] ?? "";
  const opened = (path: string) => (last && to.endsWith(last) ? path.replace(last, "**") : path);
  return [{ from: opened(from), to: opened(to), target: `http://${host ?? HOLE}` }];
}

/** Kubernetes, with the rewrite of its nginx controller. */
function ingress(table: Table): Rewrite[] {
  if (table.kind !== "Ingress") return [];
  const replacement = textAt(table, "metadata", "annotations", "nginx.ingress.kubernetes.io/rewrite-target");
  const paths = tablesAt(table, "spec", "rules").flatMap((rule) => tablesAt(rule, "http", "paths"));
  return paths.flatMap((entry) => {
    const exchanged = exchangedBy(textAt(entry, "path") ?? "/", replacement ?? "");
    const service = textAt(entry, "backend", "service", "name") ?? textAt(entry, "backend", "serviceName");
    if (!exchanged || !service) return [];
    return underPrefix(exchanged.from, replacement ? exchanged.to : exchanged.from, `http://${service}`);
  });
}

/** The `rewrites` of `vercel.json`, which are those of Next.js. */
function nextLike(table: Table): Rewrite[] {
  return tablesAt(table, "rewrites").flatMap((it) =>
    nextRewrite(textAt(it, "source"), textAt(it, "destination")),
  );
}

export function nextRewrite(source: string | undefined, destination: string | undefined): Rewrite[] {
  if (!source || !destination) return [];
  const plain = (path: string) => path.replace(/\?.*/s, "").replace(/(:\w+)?\(\.[*+]\)$|\$1$/, "**");
  const to = pathOf(destination);
  const rest = /:\w+(?=[*+]$|\(\.[*+]\)$)/.exec(source)?.[0];
  const opened = rest && to.endsWith(rest) ? `${to}*` : to;
  return [{ from: plain(source), to: plain(opened), target: destination, isLocal: true }];
}

/** Angular's `proxy.conf.json`, which has webpack's options. */
function devServer(table: Table): Rewrite[] {
  return Object.entries(table).flatMap(([context, options]) => {
    const target = context.startsWith("/") && textAt(options, "target");
    if (!target) return [];
    const rewrites = Object.entries(tableAt(options, "pathRewrite"));
    const exchanges = rewrites.map(([pattern, replacement]) => exchangedBy(pattern, scalarText(replacement)));
    return contextRewrites(context, exchanges, target).map((it) => ({ ...it, isLocal: true }));
  });
}

/** What http-proxy does with the paths under `context`. Nothing is said if a rewrite could not be read. */
export function contextRewrites(
  context: string,
  exchanges: ReturnType<typeof exchangedBy>[],
  target: string,
): Rewrite[] {
  const prefix = exchangedBy(context.replace(/\/\*+$/, ""), "")?.from;
  if (prefix === undefined || exchanges.includes(undefined)) return [];
  const changed = exchanges.map((it) => exchange(prefix, it)).find((path) => path !== prefix);
  const deeper = exchanges.flatMap((it) =>
    it && it.from !== prefix && it.from.startsWith(prefix) ? underPrefix(it.from, it.to, target) : [],
  );
  return [underPrefix(prefix, changed ?? prefix, target), ...deeper];
}
