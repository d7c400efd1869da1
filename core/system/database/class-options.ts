import { type CodeFacts, type Expr, UNKNOWN } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import { at, entryOf, lastName } from "./syntax.ts";

export type ClassOptions = ReadonlyMap<string, Expr>;

/**
 * What each class of a file says of itself, by declaration index: its fields, those of its inner classes as
 * `Inner.field`, what each `method()` returns, the first argument of each call in its body, and that of each decorator as `@Name`.
 */
export function classOptionsIn(
  code: CodeFacts,
  declarations: readonly Declaration[],
): Map<number, ClassOptions> {
  const byClass = new Map<number, Map<string, Expr>>();
  const byName = new Map<string | undefined, Map<string, Expr> | undefined>();
  const argumentOf = (expr: Expr) => {
    const call = at(code, expr);
    if (call.kind !== "call") return UNKNOWN;
    return (
      entryOf(code, call.items, "name") ?? entryOf(code, call.items, "collection") ?? call.items[0] ?? UNKNOWN
    );
  };
  for (const [index, { kind, name, container, parent = -1 }] of declarations.entries()) {
    const { decorators = [], value = UNKNOWN } = code.definitions[index] ?? {};
    if (kind === "class" || kind === "struct") {
      byClass.set(index, new Map(decorators.map((expr) => [`@${lastName(code, expr)}`, argumentOf(expr)])));
      byName.set(name, byClass.get(index));
    } else if (kind === "method") {
      // A declared result hides what is returned, but that is the last expression before the function's own.
      byName.get(container)?.set(`${name}()`, value - 1);
    } else {
      const owner = declarations[parent];
      byClass.get(parent)?.set(name, value);
      byClass.get(owner?.parent ?? -1)?.set(`${owner?.name}.${name}`, value);
    }
  }
  for (const { relation, owner, target } of code.references) {
    const options = relation === "calls" ? byClass.get(owner) : undefined;
    if (options && !options.has(lastName(code, target)))
      options.set(lastName(code, target), argumentOf(target));
  }
  return byClass;
}
