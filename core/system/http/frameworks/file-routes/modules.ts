import { WHOLE_MODULE } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { declaredHandler, handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import { METHODS } from "../../names.ts";

const MAX_FORWARDS = 16;

/** What a route's module exports under one name. */
export interface Exported {
  value: Origin;
  handlers: Handler[];
  /** In the route's own file. */
  line: number;
}

/** It may come through `export *`. */
export function exported(flow: Flow, file: IndexedFile | undefined, name: string): Exported | undefined {
  if (!file) return undefined;
  const value = exportedValue(flow, file, name);
  if (!value) return undefined;
  const site = flow.siteAt(value);
  const variable = site ?? flow.binder.named(value.file, value.expr)[0];
  const options = flow.madeBy(value)?.positional.at(-1);
  const found = handlersOf(flow, flow.entry(options, "handler") ?? value);
  // What a library makes, as in `export const { GET } = handlers`, is known only by its variable.
  const handlers = found.length === 0 && variable ? [declaredHandler(flow, variable)] : found;
  const { namings } = flow.code(file).facts;
  const line =
    (site?.file === file ? flow.snapshot.declarationAt(site)?.line : undefined) ??
    (value.file === file ? flow.callAt(value)?.line : undefined) ??
    handlers.find((it) => it.file === file.path)?.start ??
    namings.find(({ role, target }) => role === "export" && value.file === file && target === value.expr)
      ?.line;
  return { value, handlers, line: line ?? 1 };
}

function exportedValue(flow: Flow, start: IndexedFile, name: string): Origin | undefined {
  const files = new Set([start]);
  for (const file of files) {
    const { exports, forwarded } = flow.code(file).facts;
    const expr = exports.get(name) ?? (name === "default" ? exports.get(WHOLE_MODULE) : undefined);
    if (expr !== undefined) return { file, expr };
    if (name === "default" || files.size > MAX_FORWARDS) continue;
    for (const module of forwarded.flatMap((it) => flow.binder.evaluate(file, it)))
      for (const next of module.kind === "module" ? module.files : []) files.add(next);
  }
  return undefined;
}

/** The exports that are named after an HTTP method. */
export function exportedMethods(flow: Flow, file: IndexedFile): (Exported & { methods: string[] })[] {
  return METHODS.flatMap((method) => {
    const found = exported(flow, file, method);
    return found ? { ...found, methods: [method] } : [];
  });
}

/** One handler for all methods tells them apart by comparing `request.method` with their names. */
export function comparedMethods(flow: Flow, file: IndexedFile): string[] {
  const code = flow.code(file);
  if (!code.values().some((it) => flow.memberAt(it)?.name === "method")) return [];
  const sent = new Set(code.entries.flatMap(({ name, value }) => (name === "method" ? value.expr : [])));
  const named = code.values().flatMap((it) => (sent.has(it.expr) ? [] : (flow.literalAt(it) ?? [])));
  return METHODS.filter((method) => method !== "OPTIONS" && named.includes(method));
}
