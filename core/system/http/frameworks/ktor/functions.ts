import { addTo } from "../../../../base/groups.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { METHODS, orElse, words } from "../../names.ts";

export const VERBS = new Map([
  ...METHODS.map((it) => [it.toLowerCase(), it] as const),
  ...words("webSocket webSocketRaw sse").map((it) => [it, "GET"] as const),
]);
export const ROUTE_TYPE = /^(Route|Routing|RoutingNode|RoutingRoot)$/;

/** The functions that extend `Route` or are given one. */
export function routeFunctions(flow: Flow, file: IndexedFile): Site[] {
  const declarations = flow.snapshot.declarations(file);
  const code = flow.code(file);
  const owners = code.facts.references.flatMap(({ target, owner, line }) => {
    const inSignature = line <= (declarations[owner]?.signatureEnd ?? 0);
    return inSignature && ROUTE_TYPE.test(code.nameAt(target)) ? owner : [];
  });
  return [...new Set(owners)]
    .map((declaration) => ({ file, declaration }))
    .filter((it) => flow.functionAt(flow.valueOf(it)));
}

/** Each function's own calls, without those of the blocks in it. */
export function callsByFunction(flow: Flow, file: IndexedFile): Map<string, Call[]> {
  const code = flow.code(file);
  const found = new Map<string, Call[]>();
  const open: { id: string; start: number; after: number }[] = [];
  // A function comes after all that it holds, and the callee that it is given to comes before.
  const callees = new Map(
    code.calls.flatMap((call) =>
      call.positional.map((it, at) => [it.expr, (call.positional[at - 1] ?? call.callee).expr] as const),
    ),
  );
  for (const value of code.values().toReversed()) {
    const [call, body] = [flow.callAt(value), flow.functionAt(value)];
    const line = call?.line ?? body?.end;
    if (line === undefined) continue;
    for (let top = open.at(-1); top && (line < top.start || value.expr <= top.after); top = open.at(-1))
      open.pop();
    const owner = open.at(-1);
    if (call && owner) addTo(found, owner.id, call);
    if (body) open.push({ id: idOf(value), start: body.start, after: callees.get(value.expr) ?? 0 });
  }
  for (const calls of found.values()) calls.reverse();
  return found;
}

/** Which of the functions with its name a call in the function `at` runs. */
export function functionsCalled(flow: Flow, call: Call, at: Origin, namesakes: readonly Origin[]): Origin[] {
  // A function that calls its own name wraps the library's, or an overload beside it.
  const wraps = namesakes.some((it) => idOf(it) === idOf(at));
  const named = namesakes.filter(({ file }) => (wraps ? file === call.file : file.repo === call.file.repo));
  if (named.length === 0) return [];
  const bound = new Set(flow.origins(call.callee).map(idOf));
  const meant = named.filter((it) => bound.has(idOf(it)) && idOf(it) !== idOf(at));
  const takesAll = (it: Origin) => flow.functionAt(it)?.parameters.length === call.items.length;
  // A project's own `get` stands beside Ktor's.
  if (VERBS.has(call.name) || call.name === "route") return meant.filter(takesAll);
  const hasBody = ({ file, expr }: Origin) =>
    flow.code(file).callsAnything(flow.code(file).declarationAt(expr) ?? TOP_LEVEL);
  // The binder knows neither which method stands behind an interface's, nor a private extension by its bare name.
  const unbound = named.filter((it) => !bound.has(idOf(it)) && idOf(it) !== idOf(at));
  const beside = unbound.filter((it) => it.file === call.file && !isMember(flow, it));
  const all = orElse(
    meant.filter(hasBody),
    orElse(
      beside,
      unbound.filter((it) => isMember(flow, it)),
    ),
  );
  return orElse(all.filter(takesAll), all);
}

function isMember(flow: Flow, { file, expr }: Origin): boolean {
  const declaration = flow.code(file).declarationAt(expr) ?? TOP_LEVEL;
  return flow.snapshot.declarationAt({ file, declaration })?.parent !== undefined;
}
