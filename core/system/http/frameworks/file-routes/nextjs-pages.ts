import { OTHER_METHODS } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import { ANY, METHODS, orElse } from "../../names.ts";
import type { RouteTarget } from "../../route-tree.ts";
import { comparedMethods, exported } from "./modules.ts";

/** The methods that a file under `pages/api` answers, and the code for each. */
export function pageTargets(flow: Flow, file: IndexedFile): (RouteTarget & { line: number })[] {
  const page = exported(flow, file, "default");
  if (!page) return [];
  const { handlers, line, value } = page;
  // A page may only pass on the default export of another file.
  const homes = [...new Set([file, ...flow.origins(value).map((origin) => origin.file)])];
  const listed = homes.flatMap((home) => [...tabled(flow, home), ...chained(flow, home)]);
  if (listed.length > 0) return listed.map((target) => ({ ...target, line }));
  const methods = [...homes, ...handlers.flatMap((it) => flow.snapshot.fileAt(it.file) ?? [])]
    .map((home) => methodsServedIn(flow, home))
    .find((found) => found.length > 0);
  return [{ methods: methods ?? [ANY], handlers, line }];
}

function methodsServedIn(flow: Flow, file: IndexedFile): string[] {
  const takesOthers = flow.code(file).entries.some(({ name }) => name === OTHER_METHODS);
  return [...comparedMethods(flow, file), ...(takesOthers ? [ANY] : [])];
}

/** `{ GET: list, POST: create }`, which a wrapper is given or the handler looks into. */
function tabled(flow: Flow, file: IndexedFile): RouteTarget[] {
  return flow
    .code(file)
    .values()
    .flatMap((value) => {
      const entries = flow.objectAt(value) ?? [];
      const methods = entries.filter(({ name }) => METHODS.includes(name.toUpperCase()));
      if (methods.length * 2 <= entries.length) return [];
      return methods.flatMap(({ name, value }) => {
        const handlers = handlersIn(flow, value);
        return handlers.length > 0 ? { methods: [name.toUpperCase()], handlers } : [];
      });
    });
}

/** A table may hold a function, options with a `handler`, or a module that is loaded on demand. */
function handlersIn(flow: Flow, value: Origin): Handler[] {
  const modules = flow.binder
    .evaluate(value.file, value.expr)
    .flatMap((it) => (it.kind === "module" ? it.files : []));
  const held = flow.entry(value, "handler") ?? flow.entry(flow.madeBy(value)?.positional[0], "default");
  const loaded = modules.flatMap((module) => exported(flow, module, "default")?.handlers ?? []);
  return orElse(loaded, handlersOf(flow, held ?? value));
}

/** next-connect's `router.get(list).post(create)`, whose calls take no path. */
function chained(flow: Flow, file: IndexedFile): RouteTarget[] {
  return flow.code(file).calls.flatMap(({ name, receiver, positional }) => {
    const method = name === "all" ? ANY : METHODS.find((it) => it.toLowerCase() === name);
    if (!method || !receiver || positional.some((it) => flow.isData(it))) return [];
    const isFunction = (it: Origin) => flow.functionAt(it) !== undefined;
    const isRunnable = flow
      .origins(positional.at(-1))
      .some((it) => isFunction(it) || flow.callAt(it)?.positional.some(isFunction));
    return isRunnable ? { methods: [method], handlers: handlersOf(flow, positional.at(-1)) } : [];
  });
}
