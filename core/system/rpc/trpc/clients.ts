import { isProduct } from "../../../base/file-role.ts";
import { addTo } from "../../../base/groups.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { namedCalls } from "../../../link/flow/references.ts";
import { memberPathOf, trailOf } from "../../../link/flow/trail.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { NameRequest } from "../../wiring/types.ts";
import { filesMentioning, PROVEN, possible } from "../common.ts";
import type { App } from "./routers.ts";

const verbs = (text: string) => new Set(text.split(/\s+/));
/** After a procedure's whole path, these can mean nothing else. */
const HOOKS = verbs(`useQuery useSuspenseQuery useInfiniteQuery useSuspenseInfiniteQuery usePrefetchQuery
  usePrefetchInfiniteQuery useLazyQuery useMutation useSubscription useSWR useSWRMutation createQuery createMutation
  createInfiniteQuery queryOptions infiniteQueryOptions mutationOptions subscriptionOptions ensureData fetchInfinite
  prefetchInfinite`);
const METHODS = verbs("query mutate subscribe fetch prefetch refetch");
const CALLER_FACTORIES = ["createCaller", "createCallerFactory"];
/** A name on a client's trail. */
const OF_TRPC = /^(?!init).{0,40}trpc|^createCaller|^createServerSideHelpers$|^useUtils$|AppRouter$/i;
const LIKE_CLIENT = /api|trpc|client|utils|helpers/i;
const LIKE_CALLER = /api$|callers?$/i;

interface Procedures {
  apps: App[];
  byPath: Map<string, App[]>;
}

export function readClients(flow: Flow, apps: App[]): NameRequest[] {
  const byPath = new Map<string, App[]>();
  for (const app of apps) for (const path of app.procedures.keys()) addTo(byPath, path, app);
  const ends = new Set([...byPath.keys()].map((path) => path.slice(path.lastIndexOf(".") + 1)));
  const requests: NameRequest[] = [];
  for (const file of candidates(flow, byPath.keys(), ends)) {
    for (const call of namedCalls(flow.code(file))) {
      const isVerb = HOOKS.has(call.name) || METHODS.has(call.name);
      if (!call.receiver || !(isVerb || ends.has(call.name))) continue;
      const { names, holders } = memberPathOf(flow, call.callee);
      const asked =
        (isVerb && askedBy(flow, call, names.slice(0, -1), holders, { apps, byPath }, true)) ||
        askedBy(flow, call, names, holders, { apps, byPath }, false);
      if (!asked) continue;
      const served = (byPath.get(asked.path) ?? []).filter(
        (app) => isProduct(app.file.path) || !isProduct(file.path),
      );
      const nearest = served.length > 1 ? closestTo(file, served) : served;
      const meant = nearest.length > 0 ? nearest : served;
      const sureness = meant.length > 1 ? possible("ambiguous") : asked.sureness;
      for (const app of meant) {
        const { line, owner } = call;
        requests.push({
          kind: "rpc",
          space: "trpc",
          scope: app.file.path,
          names: [asked.path],
          file: file.path,
          line,
          owner,
          ...sureness,
        });
      }
    }
  }
  return requests;
}

/** The files that have both ends of a path, and those that call a router of their own choice. */
function candidates(flow: Flow, paths: Iterable<string>, ends: Set<string>): IndexedFile[] {
  const { snapshot } = flow;
  const starts = new Set(Array.from(paths, (path) => path.split(".", 1)).flat());
  const started = new Set(filesMentioning(snapshot, [...starts, ...CALLER_FACTORIES]));
  const worded = new Set(
    filesWithAny(snapshot, "text", ["trpc", "api", "caller", "callers", "client", "utils", "helpers"]),
  );
  return filesMentioning(snapshot, ends).filter(
    (file) => JAVASCRIPT.includes(file.language) && started.has(file) && worded.has(file),
  );
}

/** The longest end of a chain of names that is a procedure's path, if what it is taken from is a client. */
function askedBy(
  flow: Flow,
  call: Call,
  names: string[],
  holders: Origin[],
  { apps, byPath }: Procedures,
  hasVerb: boolean,
) {
  for (const [at, holder] of holders.slice(0, names.length).entries()) {
    const path = names.slice(at).join(".");
    // In `api.users.list`, a `list` at the top of some router is not meant.
    const isWhole = at === 0 || LIKE_CLIENT.test(names[at - 1] ?? "");
    if (hasVerb && isWhole && byPath.has(path) && (HOOKS.has(call.name) || path.includes(".")))
      return { path, sureness: PROVEN };
    if (!byPath.has(path) && (hasVerb || at > 0)) continue;
    const { isClient, isAlike, prefixes } = clientAt(flow, holder, apps);
    const whole = (prefixes.length > 0 ? prefixes : [""]).map((it) => it + path).find((it) => byPath.has(it));
    if (!whole) continue;
    if (flow.origins(call.callee).some((it) => flow.functionAt(it))) return undefined;
    if (isClient) return { path: whole, sureness: PROVEN };
    // Another library's client, such as `stripeApi`, may have the same path.
    const isForeign = flow.binder
      .evaluate(holder.file, holder.expr)
      .some((it) => it.kind === "external" && it.path.length === 1 && it.module !== "");
    if (isAlike && !isForeign && path.includes(".")) return { path, sureness: possible("name-only") };
  }
  return undefined;
}

/** Whether a value is a tRPC client or is named like one, and for the caller of an inner router, where that router is mounted. */
function clientAt(flow: Flow, client: Origin, apps: App[]) {
  let isClient = false;
  let isAlike = false;
  // What a procedure answers is no client.
  for (const value of trailOf(flow, client, ({ name }) => HOOKS.has(name) || METHODS.has(name))) {
    isClient ||= OF_TRPC.test(flow.variableNameAt(value));
    const parameter = flow.code(value.file).parameterAt(value.expr);
    isClient ||= /^use(?:Suspense)?Queries$/.test((parameter && flow.callGiven(parameter)?.name) ?? "");
    isAlike ||= LIKE_CALLER.test(flow.variableNameAt(value));
    const call = flow.callAt(value);
    if (!call || !CALLER_FACTORIES.includes(call.name)) continue;
    const routers = flow.origins(call.name === "createCaller" ? call.receiver : call.positional[0]);
    const prefixes = routers.flatMap((router) => apps.flatMap((app) => app.prefixes.get(idOf(router)) ?? []));
    if (prefixes.length > 0) return { isClient: true, isAlike, prefixes };
  }
  return { isClient, isAlike, prefixes: [] };
}
