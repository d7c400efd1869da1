import { isProduct, roleOf } from "../../../base/file-role.ts";
import { addTo, isFirst } from "../../../base/groups.ts";
import { SPREAD } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesMentioning } from "../common.ts";

export const ROUTER_NAMES =
  "router createRouter createTRPCRouter createTrpcRouter trpcRouter mergeRouters".split(" ");
const KINDS = ["query", "mutation", "subscription"];
const MAX_DEPTH = 16;
/** The values that are read under one router. One that is mounted twice on each level doubles them with each. */
const MAX_STEPS = 100_000;

/** A router that is in no other. */
export interface App {
  file: IndexedFile;
  /** By path, the call that ends each procedure and the line where its chain of calls starts. */
  procedures: Map<string, { call: Call; start: number }>;
  /** The paths of the routers in it, each with its final dot, by `idOf` their call. */
  prefixes: Map<string, string[]>;
}

export function readApps(flow: Flow, files: readonly IndexedFile[]): App[] {
  // The file that joins the routers may name nothing of tRPC's but `router`.
  const naming = new Set(filesMentioning(flow.snapshot, ROUTER_NAMES).map(({ id }) => id));
  const ids = new Set(files.map(({ id }) => id));
  for (const id of ids)
    for (const user of flow.importTable.importersOf(id)) if (naming.has(user)) ids.add(user);
  const calls = [...ids].flatMap((id) =>
    ROUTER_NAMES.flatMap((name) => flow.code(flow.snapshot.file(id)).callsNamed(name)),
  );
  const nested = new Set<string>();
  const apps = new Map<string, App>();
  for (const call of calls) {
    if (nested.has(idOf(call))) continue;
    const app = readApp(flow, call);
    apps.set(idOf(call), app);
    for (const id of app.prefixes.keys()) if (id !== idOf(call) && isProduct(call.file.path)) nested.add(id);
  }
  const tops = [...apps].flatMap(([id, app]) => (nested.has(id) || app.procedures.size === 0 ? [] : app));
  // A test's own router would only repeat the product's procedures under a second key.
  const real = tops.filter(({ file }) => roleOf(file.path) !== "test");
  return withoutRepeats(real.length > 0 ? real : tops);
}

/** A procedure that several routers have under one path, as a public API does that offers a part, is left to the largest. */
function withoutRepeats(apps: App[]): App[] {
  const seen = new Set<string>();
  for (const { procedures } of apps.toSorted((a, b) => b.procedures.size - a.procedures.size))
    for (const [path, { call }] of procedures)
      if (!isFirst(seen, `${path} ${idOf(call)}`)) procedures.delete(path);
  return apps;
}

function readApp(flow: Flow, root: Call): App {
  const app: App = { file: root.file, procedures: new Map(), prefixes: new Map() };
  const open = new Set<string>();
  let steps = 0;
  const visit = (value: Origin, prefix: string) => {
    for (const origin of flow.origins(value)) {
      if (open.has(idOf(origin)) || open.size > MAX_DEPTH || ++steps > MAX_STEPS) continue;
      open.add(idOf(origin));
      read(origin, prefix);
      open.delete(idOf(origin));
    }
  };
  const read = (origin: Origin, prefix: string) => {
    for (const { name, value } of flow.objectAt(origin) ?? [])
      visit(value, name === SPREAD ? prefix : `${prefix}${name}.`);
    const call = flow.callAt(origin);
    if (!call) return;
    if (call.receiver && KINDS.includes(call.name)) {
      if (prefix && call.positional.length === 1)
        app.procedures.set(prefix.slice(0, -1), { call, start: startOf(flow, call) });
    } else if (ROUTER_NAMES.includes(call.name)) {
      addTo(app.prefixes, idOf(call), prefix);
      for (const part of call.positional) visit(part, prefix);
    } else for (const made of madeBy(flow, call)) visit(made, prefix);
  };
  read(root, "");
  return app;
}

/** The line on which a chain of calls starts, leaving out a first part that other chains share. */
function startOf(flow: Flow, end: Call): number {
  const code = flow.code(end.file);
  let first = end;
  while (first.receiver) {
    const { expr } = first.receiver;
    const before = code.callAt(expr);
    if (!before) return code.lineOf(expr) ?? first.line;
    if (code.chainedTo(expr).length > 1) break;
    first = before;
  }
  return first.line;
}

/** What a project's own factory returns, or what `lazy(() => import("./bills"))` loads. */
function madeBy(flow: Flow, call: Call): Origin[] {
  if (call.name !== "lazy" && call.name !== "then") return flow.results(call);
  const [load] = call.positional;
  const returns = flow.functionAt(load)?.returns;
  if (returns === undefined) return [];
  const taken = flow.memberAt({ file: call.file, expr: returns })?.name;
  const module = call.name === "then" ? call.receiver : { file: call.file, expr: returns };
  if (!module || flow.importAt(module) === undefined) return [{ file: call.file, expr: returns }];
  return flow.binder
    .evaluate(module.file, module.expr)
    .flatMap((it) => (it.kind === "module" ? it.files : []))
    .flatMap((file) =>
      [...flow.code(file).facts.exports].flatMap(([name, expr]) =>
        name === (taken ?? name) ? { file, expr } : [],
      ),
    );
}
