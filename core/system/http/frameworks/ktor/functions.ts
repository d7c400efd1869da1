import { addTo } from "../../../../base/groups.ts";
import type { Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";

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
