import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { RouteReader } from "../../framework.ts";
import { words } from "../../names.ts";
import { register } from "./calls.ts";
import { inferMounts, type UnresolvedMount } from "./inferred-mounts.ts";
import { callsOf, frameworksOf, ROUTER_FRAMEWORKS } from "./table.ts";
import { EVIDENCE, RouterResolver } from "./values.ts";

const MAX_ROUNDS = 12;

/** Reads every framework of `ROUTER_FRAMEWORKS`. */
export const routers: RouteReader = {
  filters: ROUTER_FRAMEWORKS.map((it) => ({
    languages: it.languages,
    signs: words(it.signs),
    calls: callsOf(it),
    words: it.parameters ? words(it.parameters) : [],
  })),

  read(files, context) {
    const { flow } = context;
    const resolver = new RouterResolver(context);
    const unresolved: UnresolvedMount[] = [];
    /** False if the receiver is not known to be a router. */
    const registerAll = (call: Call) => {
      const receivers = resolver.receiversOf(call);
      for (const resolved of receivers) {
        for (const row of rowsOf(flow, call)) register(row, resolved, { ...context, resolver, unresolved });
      }
      return receivers.length > 0;
    };
    let pending = files.flatMap((file) => {
      const names = new Set(
        frameworksOf(file).flatMap((it) => [...callsOf(it), ...words(it.chainable ?? "")]),
      );
      const isOfRouter = (call: Call) => call.receiver && call.items.length > 0 && names.has(call.name);
      return flow.code(file).calls.filter((call) => isOfRouter(call) && !isLookUp(flow, call));
    });
    // A plugin's parameter is known to be a router only once its mount has been read.
    for (const evidence of EVIDENCE) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const before = pending.length;
        resolver.allow(evidence);
        pending = pending.filter((call) => !registerAll(call));
        if (pending.length === before) break;
      }
    }
    inferMounts(context.tree, unresolved, resolver.groups);
  },
};

/**
 * Most calls named like an HTTP method are a `get` from some map, and tracing their receivers reads much of the
 * workspace. One that adds a route is a decorator, or is given more than strings.
 */
function isLookUp(flow: Flow, { file, name, expr, owner, items }: Call): boolean {
  const frameworks = frameworksOf(file).filter(({ verbs }) => Object.hasOwn(verbs, name));
  if (frameworks.length === 0) return false;
  const code = flow.code(file);
  if (code.facts.definitions[owner]?.decorators.includes(expr)) return false;
  return (
    frameworks.every((it) => it.verbsAreDecorators) ||
    items.every((item) => flow.literalAt({ file, expr: item }) !== undefined)
  );
}

/** A call in a loop over a table, like `use(row.path, row.router)`, once for each row. */
function rowsOf(flow: Flow, call: Call): Call[] {
  const members = call.positional.map((argument) => flow.memberAt(argument));
  const rows = flow.binder
    .evaluate(call.file, members[0]?.holder.expr ?? UNKNOWN)
    .filter((it) => it.kind === "object");
  if (rows.length < 2) return [call];
  return rows.map((row) => {
    const cell = (argument: Origin, at: number) =>
      ("origin" in row && members[at] && flow.entry(row.origin, members[at].name)) || argument;
    return { ...call, positional: call.positional.map(cell) };
  });
}
