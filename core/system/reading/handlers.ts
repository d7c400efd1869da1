import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import { hierarchyOf } from "../../link/flow/classes.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Handler } from "./places.ts";

const MAX_WRAPPERS = 4;
const membersByName = new WeakMap<Site[], Map<string | undefined, Site[]>>();

export function declaredHandler(flow: Flow, { file, declaration }: Site): Handler {
  const { start = 1, end = start } = flow.snapshot.declarations(file)[declaration] ?? {};
  return { file: file.path, declaration, start, end };
}

/** A template or script, which is run whole. */
export function fileHandler({ path }: IndexedFile): Handler {
  return { file: path, declaration: TOP_LEVEL, start: 1, end: 1 };
}

/** The code that a value runs: a function, a class, what a wrapper was given, or else the factory that made it. */
export function handlersOf(flow: Flow, value: Origin | undefined, depth = 0): Handler[] {
  if (depth > MAX_WRAPPERS) return [];
  return flow.descent.step(() => flow.origins(value).flatMap((origin) => handlersAt(flow, origin, depth)));
}

function handlersAt(flow: Flow, origin: Origin, depth: number): Handler[] {
  const { file, expr } = origin;
  const code = flow.code(file);
  const body = flow.functionAt(origin);
  const declaration = code.declarationAt(expr);
  if (body) {
    if (declaration !== undefined) return [declaredHandler(flow, { file, declaration })];
    return [{ file: file.path, start: body.start, end: body.end }];
  }
  const call = code.callAt(expr);
  if (!call) return typesOf(flow, origin).map((site) => declaredHandler(flow, site));
  const isFunction = (argument: Origin) =>
    flow.origins(argument).some((it) => flow.functionAt(it) || flow.callAt(it)?.constructs === false);
  const given = call.positional.filter(isFunction);
  const wrapped = handlersOf(flow, (given.length > 1 && namedHandler(flow, call)) || given.at(-1), depth + 1);
  if (wrapped.length === 0) return handlersOf(flow, call.callee, depth + 1);
  // In `const list = guarded(async () => {})`, the variable is the handler's name.
  const isNamed = declaration !== undefined && wrapped.every((it) => it.declaration === undefined);
  return isNamed ? [declaredHandler(flow, { file, declaration })] : wrapped;
}

/** Of a wrapper's arguments, the one whose parameter is named like a handler, as in `chain(handler, middleware...)`. */
function namedHandler(flow: Flow, call: Call): Origin | undefined {
  const parameters = flow.functionAt(flow.origins(call.callee)[0])?.parameters ?? [];
  return call.positional[parameters.findIndex(({ name }) => /^(handler|handle|h|next|view)$/i.test(name))];
}

/** The workspace classes that a value is, or is an instance of. */
export function typesOf(flow: Flow, { file, expr }: Origin): Site[] {
  return flow.binder
    .evaluate(file, expr)
    .flatMap((value) => (value.kind === "type" || value.kind === "instance" ? value.site : []));
}

/** A method that a class declares, or inherits from one of the workspace. */
export function methodOf(flow: Flow, type: Site, name: string): Site | undefined {
  const isIt = (member: Site) => !isType(flow.snapshot.declarationAt(member)?.kind ?? "class");
  for (const owner of hierarchyOf(flow, type)) {
    const members = flow.membersOf(owner);
    const byName = cached(membersByName, members, () =>
      groupBy(members, (it) => flow.snapshot.declarationAt(it)?.name),
    );
    const found = byName.get(name)?.find(isIt);
    if (found) return found;
  }
  return undefined;
}
