import type { AbstractValue } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { declaresTerm } from "../../../../store/name-terms.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import type { RouterFramework } from "./framework.ts";
import { callsOf, frameworksOf } from "./table.ts";

/** The framework of a receiver that is only named like a router. One that the file imports comes first. */
export function guessedFramework(flow: Flow, call: Call, receiver: string): RouterFramework | undefined {
  const fitting = frameworksOf(call.file).filter((it) => callsOf(it).includes(call.name));
  const named = fitting.find(({ likelyNames }) => likelyNames?.test(receiver));
  const isOurs = () => flow.binder.named(call.file, call.callee.expr).length > 0;
  if (!named || isOurs()) return undefined;
  const { imports } = flow.binder.module(call.file);
  return fitting.find(({ name }) => imports.some(({ specifier }) => specifier.includes(name))) ?? named;
}

/** Whether a value is a function that calls something, which a method of an interface never does. */
export function hasBody(flow: Flow, value: AbstractValue): boolean {
  if (value.kind !== "function") return false;
  const code = flow.code(value.file);
  const declaration = code.declarationOf(value.callable);
  return declaration !== undefined && code.callsAnything(declaration);
}

/** Whether the workspace declares only one thing with the name of a call. */
export function isOnlyOfItsName({ snapshot }: Flow, { name }: Call): boolean {
  const declared = filesWithAny(snapshot, "structure", [declaresTerm(name)]).flatMap((it) =>
    snapshot.declarations(it),
  );
  return declared.filter((it) => it.name === name).length === 1;
}
