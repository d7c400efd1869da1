// Edges to the methods that Laravel calls by their names.
import type { Origin, Site } from "../../link/bind/index.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { classesOf } from "../http/frameworks/php/classes.ts";
import type { Connection } from "../wiring/types.ts";
import { declaredHandler, handlersOf, methodOf } from "./handlers.ts";
import type { Handler } from "./places.ts";

/** Where an edge starts. */
export type Source = Pick<Call, "file" | "line" | "owner">;

export function classIn(flow: Flow, file: IndexedFile): Site | undefined {
  const declaration = flow.snapshot.declarations(file).findIndex(({ kind }) => kind === "class");
  return declaration < 0 ? undefined : { file, declaration };
}

/** Whether a class inherits from one outside the workspace, which `base` sees as `Name\Space:Class`. */
export function extendsForeign(flow: Flow, type: Site, base: RegExp): boolean {
  return flow.binder
    .ancestors(type)
    .some((it) => it.kind === "external" && base.test(`${it.module}:${it.path[0]}`));
}

/** With a `reason` the edge is only possible. */
export function runs(
  flow: Flow,
  { file, line, owner }: Source,
  target: Site | Handler,
  reason?: string,
): Connection {
  const to = "start" in target ? target : declaredHandler(flow, target);
  const basis = reason ? "possible" : "proven";
  return { file: file.path, line, owner, to, relation: "calls", basis, ...(reason && { reason }) };
}

/** An edge to each of these methods that a class has. */
export function calling(
  flow: Flow,
  source: Source,
  type: Site,
  methods: readonly string[],
  reason?: string,
): Connection[] {
  return methods
    .flatMap((name) => methodOf(flow, type, name) ?? [])
    .map((it) => runs(flow, source, it, reason));
}

/** A closure, `[Name::class, "method"]`, `"Name@method"`, or a class whose method `otherwise` runs. */
export function callbacksOf(flow: Flow, value: Origin, otherwise: string): Handler[] {
  const [first = value, second] = flow.items(value);
  if (flow.origins(first).some((it) => flow.functionAt(it))) return handlersOf(flow, first);
  const name = textOf(flow, second) ?? textOf(flow, first)?.split("@")[1] ?? otherwise;
  return classesOf(flow, first)
    .flatMap((type) => methodOf(flow, type, name) ?? [])
    .map((method) => declaredHandler(flow, method));
}
