import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { Reader } from "../framework.ts";
import { words } from "../names.ts";
import { inferMounts, type OpenMount } from "./inferred-mounts.ts";
import { register } from "./router-calls.ts";
import { callsOf, frameworksOf, ROUTER_FRAMEWORKS } from "./router-table.ts";
import { EVIDENCE, RouterValues } from "./router-values.ts";

const MAX_ROUNDS = 12;

/** Reads every framework of `ROUTER_FRAMEWORKS`. */
export const routers: Reader = {
  clues: ROUTER_FRAMEWORKS.map((it) => ({
    languages: it.languages,
    signs: words(it.signs),
    calls: callsOf(it),
    words: it.parameters ? words(it.parameters) : [],
  })),

  read(files, reading) {
    const { flow } = reading;
    const values = new RouterValues(reading);
    const open: OpenMount[] = [];
    /** False if the receiver is not known to be a router. */
    const registerAll = (call: Call) => {
      const receivers = values.receiving(call);
      for (const held of receivers) {
        for (const row of rowsOf(flow, call)) register(row, held, { ...reading, values, open });
      }
      return receivers.length > 0;
    };
    let pending = files.flatMap((file) => {
      const names = new Set(frameworksOf(file).flatMap((it) => [...callsOf(it), ...words(it.uses ?? "")]));
      const isOfRouter = (call: Call) => call.receiver && call.items.length > 0 && names.has(call.name);
      return flow.code(file).calls.filter((call) => isOfRouter(call) && !isLookUp(flow, call));
    });
    // A plugin's parameter is known to be a router only once its mount has been read.
    for (const evidence of EVIDENCE) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const before = pending.length;
        values.reconsider(evidence);
        pending = pending.filter((call) => !registerAll(call));
        if (pending.length === before) break;
      }
    }
    inferMounts(reading.tree, open, values.groups);
  },
};

/**
 * Most calls named like an HTTP method are a `get` from some map, and tracing their receivers reads much of the
 * workspace. One that adds a route is a decorator, or outside Python is given more than a string.
 */
function isLookUp(flow: Flow, { file, name, expr, owner, items }: Call): boolean {
  if (!frameworksOf(file).some(({ verbs }) => Object.hasOwn(verbs, name))) return false;
  const code = flow.code(file);
  if (code.facts.definitions[owner]?.decorators.includes(expr)) return false;
  return (
    file.language === "python" || items.every((item) => flow.literalAt({ file, expr: item }) !== undefined)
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
