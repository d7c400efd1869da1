import type { Denotation, Origin } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import { textOf } from "../texts.ts";
import type { Tracer } from "../tracer.ts";
import { callsOf, frameworksOf, type RouterFramework } from "./router-table.ts";

/** The framework of a receiver that is only named like a router. One that the file imports comes first. */
export function guessedFramework(tracer: Tracer, call: Call, receiver: string): RouterFramework | undefined {
  const fitting = frameworksOf(call.file).filter((it) => callsOf(it).includes(call.name));
  const named = fitting.find(({ guessed }) => guessed?.test(receiver));
  const isOurs = () => tracer.binder.named(call.file, call.callee.expr).length > 0;
  if (!named || isOurs()) return undefined;
  const { imports } = tracer.binder.module(call.file);
  return fitting.find(({ name }) => imports.some(({ specifier }) => specifier.includes(name))) ?? named;
}

/** Whether the function that a call runs only makes a router, and adds no route, mount or prefix to it. */
export function isBareFactory(tracer: Tracer, call: Call): boolean {
  return tracer.origins(call.callee).every((callee) => {
    const expression = tracer.at(callee);
    const code = tracer.code(callee.file);
    const body = expression.kind === "function" ? code.facts.callables[expression.index] : undefined;
    if (!body) return false;
    const inside: Call[] = [];
    for (let line = body.start; line <= body.end && inside.length <= 1; line++)
      inside.push(...code.callsOn(line).slice(0, 2));
    const isMadeInside = (result: Origin) => {
      const made = tracer.callAt(result);
      if (made) return inside.includes(made) && tracer.results(made).length === 0;
      return tracer.code(result.file).declarationAt(result.expr) === undefined;
    };
    const namesPath = inside[0]?.positional.some((argument) => textOf(tracer, argument));
    return inside.length <= 1 && !namesPath && tracer.results(call).every(isMadeInside);
  });
}

/** Whether a value is a function that calls something, which a method of an interface never does. */
export function hasBody(tracer: Tracer, value: Denotation): boolean {
  if (value.kind !== "function") return false;
  const code = tracer.code(value.file);
  const declaration = code.declarationOf(value.callable);
  return declaration !== undefined && code.callsAnything(declaration);
}
