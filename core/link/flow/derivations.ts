// `origins` gives the ends of a value's trail. This gives one step of it, for a reader that must see every name,
// type and container on the way.

import type { Origin, Site } from "../bind/index.ts";
import type { Flow } from "./flow.ts";
import { idOf } from "./local-flow.ts";

/** How a value relates to an earlier value or declaration. */
export type Derivation =
  { as: "alias" | "instance" | "element" | "result"; of: Origin } | { as: "alias" | "instance"; of: Site };

/** Each thing that a value may be derived from, the nearest first. The binder is asked only as far as they are taken. */
export function* derivationsOf(flow: Flow, value: Origin): Generator<Derivation> {
  const { file } = value;
  const code = flow.code(file);
  const expression = code.expressionAt(value.expr);
  switch (expression.kind) {
    case "free":
    case "bound":
    case "member":
      for (const site of flow.binder.named(file, value.expr)) yield { as: "alias", of: site };
      return yield* inferred(flow, value);
    case "call":
    case "new":
      return yield* inferred(flow, value);
    case "declaration":
      return yield { as: "alias", of: { file, declaration: expression.index } };
    case "instance":
    case "self":
      return yield { as: "instance", of: { file, expr: expression.of } };
    case "element":
    case "iteration":
    case "item":
    case "collection":
      return yield { as: "element", of: { file, expr: expression.of } };
    case "either":
    case "list":
      return yield* expression.items.map((expr): Derivation => ({ as: "alias", of: { file, expr } }));
    case "parameter": {
      // The callback of `query.then(row => ...)` is given what the promise holds.
      const expected = code.facts.callables[expression.index]?.expected;
      const given = expected === undefined ? undefined : code.expressionAt(expected);
      if (given?.kind === "argument" && flow.calledNameAt({ file, expr: given.of }) === "then")
        yield { as: "element", of: { file, expr: given.of } };
    }
  }
}

/** The binder knows what functions return, and what modules export without a name. */
function* inferred(flow: Flow, value: Origin): Generator<Derivation> {
  for (const held of flow.binder.evaluate(value.file, value.expr)) {
    if (held.kind === "instance") yield { as: "instance", of: held.site };
    if (held.kind === "external" && held.origin && idOf(held.origin) !== idOf(value))
      yield { as: "result", of: held.origin };
  }
}
