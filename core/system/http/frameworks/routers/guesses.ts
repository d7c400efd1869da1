import type { AbstractValue, Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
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

/** Whether the function that a call runs only makes a router, and adds no route, mount or prefix to it. */
export function isBareFactory(flow: Flow, call: Call): boolean {
  return flow.origins(call.callee).every((callee) => {
    const code = flow.code(callee.file);
    const body = flow.functionAt(callee);
    if (!body) return false;
    const inside: Call[] = [];
    for (let line = body.start; line <= body.end && inside.length <= 1; line++)
      inside.push(...code.callsOn(line).slice(0, 2));
    const isMadeInside = (result: Origin) => {
      const made = flow.callAt(result);
      if (made) return inside.includes(made) && flow.results(made).length === 0;
      return flow.code(result.file).declarationAt(result.expr) === undefined;
    };
    const namesPath = inside[0]?.positional.some((argument) => textOf(flow, argument));
    return inside.length <= 1 && !namesPath && flow.results(call).every(isMadeInside);
  });
}

/** Whether a value is a function that calls something, which a method of an interface never does. */
export function hasBody(flow: Flow, value: AbstractValue): boolean {
  if (value.kind !== "function") return false;
  const code = flow.code(value.file);
  const declaration = code.declarationOf(value.callable);
  return declaration !== undefined && code.callsAnything(declaration);
}
