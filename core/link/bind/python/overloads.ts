import { type Invocation, parameterFor, parameterType } from "../arguments.ts";
import { evaluate } from "../evaluate.ts";
import type { Value, Values } from "../model.ts";

function shapeOf(value: Value): string | undefined {
  if (value.kind === "collection") return value.key ? "mapping" : "sequence";
  if (value.kind === "list") return "sequence";
  return value.kind === "string" || (value.kind === "external" && value.path[0] === "str")
    ? "text"
    : undefined;
}

/** Of the signatures under `@overload`, those that take a sequence, a mapping or a text, if the first argument is one. */
export function withShapeFor(callees: Values, call: Invocation): Values {
  const [first] = call.items;
  const entities = callees.map((callee) => (callee.kind === "function" ? callee.entity : undefined));
  const isOverloaded = entities.length > 2 && entities.every((it) => it && it.parent === entities[0]?.parent);
  if (!isOverloaded || first === undefined) return callees;
  const shapes = evaluate(call.unit, first).map(shapeOf);
  if (shapes.includes(undefined)) return callees;
  const fitting = callees.filter(
    (callee) =>
      callee.kind === "function" &&
      parameterType(callee, parameterFor(callee, call, 0)).some((type) => shapes.includes(shapeOf(type))),
  );
  return fitting.length > 0 ? fitting : callees;
}
