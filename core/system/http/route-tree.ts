import { roleOf } from "../../base/file-role.ts";
import { cached } from "../../base/remember.ts";
import { HOLE } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Handler, Place } from "../reading/places.ts";
import { ASSUMED, joinPath, keyOf, unmarked, VERSION_SLOT, withoutPatterns } from "./paths.ts";
import type { Endpoint } from "./types.ts";

const MAX_DEPTH = 40;
const MAX_CHAINS = 32;
/** Every route lists its router's middleware, so without a bound the total would grow quadratically. */
const MAX_MIDDLEWARE = 100;

interface At {
  file: IndexedFile;
  line: number;
}

export interface Mount extends At {
  parent: Router;
  prefix: string;
  middleware?: Handler[];
  /** The prefix replaces the router's own. */
  replaces?: boolean;
  /** The parent is a copy of the router, so this is no mount in the source. */
  isCopy?: boolean;
  /** It is the base path of a whole site, which the site's own code may leave to the framework. */
  isBase?: boolean;
  /** Goes before the names of the routes below it, and so ends in its separator. */
  namespace?: string | undefined;
}

/** Anything that holds routes: an application, a group, a controller, a block or a file. */
export class Router {
  readonly id: string;
  /** The router that this is a copy of: one is made for each call of a function, and each subclass, that makes it. */
  model: Router | undefined;
  /** Its own prefix, as in `APIRouter(prefix="/bills")`. */
  prefix = "";
  /** Its own namespace, like a blueprint's name. That of a mount takes its place. */
  namespace = "";
  readonly mounts: Mount[] = [];
  /** Used when `mounts` has none that applies. */
  defaultMount: Mount | undefined;
  /** Added by `use`, and so in force below that line. */
  middleware: (At & { handlers: Handler[] })[] = [];
  /** It is only named like a router. */
  isGuessed = false;
  /** It serves nothing until it is mounted, so without a mount its paths may lack a prefix. */
  needsMount = false;

  constructor(id = "") {
    this.id = id;
  }
}

/** The HTTP methods that a route answers, and the code that runs for them. */
export interface RouteTarget {
  methods: readonly string[];
  handlers: Handler[];
}

export interface Route extends At, RouteTarget {
  router: Router;
  framework: string;
  path: string;
  /** Its path goes straight after its prefix, with no slash put between them. */
  isAppended?: boolean;
  /** Its path may start with its prefix, which is then not repeated. */
  mayHavePrefix?: boolean;
  /** Fills the `VERSION_SLOT` of its prefix. */
  version?: string;
  names?: readonly string[];
  middleware?: Handler[];
}

/** One sequence of mounts from an application down to a router. */
interface Chain {
  prefix: string;
  namespace: string;
  mounts: Endpoint["mounts"];
  middleware: Handler[];
  isGuessed: boolean;
}

const isTest = (path: string) => roleOf(path) === "test";

/** The routers and routes that the readers found. `endpoints` joins each route to its prefixes. */
export class RouteTree {
  readonly routes: Route[] = [];
  readonly #routers = new Map<string, Router>();

  router(id: string): Router {
    return cached(this.#routers, id, () => new Router(id));
  }

  endpoints(): Endpoint[] {
    const distinct = new Map<string, Endpoint>();
    const known = new Map<Router, Map<string, Chain[]>>();
    for (const route of this.routes) {
      const { router, file } = route;
      // The routes of a router differ only in how much of its middleware stands above them.
      const chains = cached(
        cached(known, router, () => new Map<string, Chain[]>()),
        `${file.id} ${middlewareOf(router, route, []).length}`,
        () => chainsTo(router, route, []),
      );
      for (const chain of chains) {
        for (const method of route.methods) {
          const endpoint = endpointOf(route, method, chain);
          const identity = JSON.stringify([endpoint.key, endpoint.file, endpoint.line]);
          const first = cached(distinct, identity, () => endpoint);
          if (first.basis === "possible" && endpoint.basis === "proven")
            Object.assign(first, { ...endpoint, names: first.names });
          first.names = [...new Set([...first.names, ...endpoint.names])];
        }
      }
    }
    return [...distinct.values()];
  }
}

function mountsOf(router: Router, { file }: At, below: readonly Router[]): Mount[] {
  // A test that mounts an application's router does not change the application's paths.
  const applies = (mount: Mount) =>
    !below.includes(mount.parent) && (isTest(file.path) || !isTest(mount.file.path));
  const isPlaced = (mount: Mount): boolean =>
    !mount.isCopy ||
    !!mount.parent.defaultMount ||
    mount.parent.mounts.some((it) => applies(it) && isPlaced(it));
  let mounts = router.mounts.filter(applies);
  // A copy that is mounted nowhere says nothing against one that is.
  if (mounts.some(isPlaced)) mounts = mounts.filter(isPlaced);
  for (let { model } = router; model && mounts.length === 0 && !below.includes(model); model = model.model)
    mounts = model.mounts.filter((mount) => !mount.isCopy && applies(mount));
  // An unreadable prefix beside a readable one is a deployment's option. Listing both would double every route.
  const isRead = ({ prefix }: Mount) =>
    !/^(\{\})*$/.test(unmarked(prefix).replaceAll("/", "")) || /^\/*$/.test(prefix);
  const hosts = new Set(mounts.filter(isRead).map(({ parent }) => parent));
  mounts = mounts.filter((mount) => isRead(mount) || !hosts.has(mount.parent));
  return mounts.length > 0 || !router.defaultMount || below.includes(router.defaultMount.parent)
    ? mounts
    : [router.defaultMount];
}

function middlewareOf(router: Router, from: At, below: readonly Router[]): Handler[] {
  const used = router.middleware
    .slice(0, MAX_MIDDLEWARE)
    .filter(({ file, line }) => file !== from.file || line <= from.line);
  // What the function that made it added comes before all that its caller adds.
  for (let { model } = router; model && !below.includes(model); model = model.model)
    used.unshift(...model.middleware.slice(0, MAX_MIDDLEWARE));
  return used.flatMap(({ handlers }) => handlers);
}

function chainsTo(router: Router, from: At, below: readonly Router[], budget = { steps: 2000 }): Chain[] {
  const own = middlewareOf(router, from, below);
  const path = [...below, router];
  const isCut = below.length >= MAX_DEPTH || budget.steps-- <= 0;
  const mounts = isCut ? [] : mountsOf(router, from, path);
  const isGuessed = router.isGuessed || router.needsMount || isCut;
  if (mounts.length === 0)
    return [{ prefix: router.prefix, namespace: router.namespace, mounts: [], middleware: own, isGuessed }];
  const chains: Chain[] = [];
  for (const mount of mounts) {
    if (chains.length >= MAX_CHAINS) break;
    const place: Place = { file: mount.file.path, line: mount.line };
    for (const outer of chainsTo(mount.parent, mount, path, budget))
      chains.push({
        prefix: joinPath(outer.prefix, mount.prefix, mount.replaces ? "" : router.prefix),
        namespace: outer.namespace + (mount.namespace ?? router.namespace),
        mounts: mount.isCopy
          ? outer.mounts
          : [
              ...outer.mounts,
              { ...place, prefix: unmarked(mount.prefix), ...(mount.isBase && { isBase: true }) },
            ],
        middleware: [...outer.middleware, ...(mount.middleware ?? []), ...own],
        isGuessed: outer.isGuessed,
      });
  }
  return chains.slice(0, MAX_CHAINS);
}

function endpointOf(route: Route, method: string, chain: Chain): Endpoint {
  const { file, line, framework, handlers } = route;
  const prefix = chain.prefix.replace(VERSION_SLOT, () => route.version ?? "");
  const last = chain.mounts.findLast((mount) => mount.prefix !== "")?.prefix ?? "/";
  const slash = route.isAppended && /^\w/.test(route.path) && !last.endsWith("/") ? "" : "/";
  const hasPrefix = route.mayHavePrefix && route.path.startsWith(`${unmarked(prefix)}/`);
  const marked = `${hasPrefix ? "" : prefix}${slash}${route.path.replace(/^\{\}(?=\w)/, `${HOLE}/`)}`;
  const path = joinPath(withoutPatterns(unmarked(marked)));
  const inline = handlers.filter((it) => it.declaration === undefined && it.file === file.path);
  const middleware = [...chain.middleware, ...(route.middleware ?? [])];
  return {
    key: keyOf(method, path),
    method,
    path,
    file: file.path,
    line,
    end: Math.max(line, ...inline.map(({ end }) => end)),
    framework,
    basis: chain.isGuessed || path.includes(HOLE) || marked.includes(ASSUMED) ? "possible" : "proven",
    inTest: isTest(file.path),
    names: (route.names ?? []).map((name) => chain.namespace + name),
    handlers,
    middleware: [...new Map(middleware.map((it) => [JSON.stringify(it), it])).values()],
    mounts: chain.mounts,
  };
}
