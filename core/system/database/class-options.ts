import { UNKNOWN } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";

/** Finds the value of an option, which may take other files. A decorator without arguments has none. */
type Option = () => Origin | undefined;
export type ClassOptions = ReadonlyMap<string, Option>;

/**
 * The options of each class in a file, by declaration index. They are its fields, those of its inner classes as
 * `Inner.field`, what each `method()` returns, and the first argument of each `@Decorator` and each call in its body.
 */
export function classOptionsIn(
  flow: LocalFlow,
  file: IndexedFile,
  declarations: readonly Declaration[],
): Map<number, ClassOptions> {
  const byClass = new Map<number, Map<string, Option>>();
  const byName = new Map<string | undefined, Map<string, Option> | undefined>();
  const argumentOf = (value: Origin) => () => {
    const call = flow.callAt(value);
    return call && (flow.option(call, "name", "collection") ?? call.positional[0]);
  };
  for (const [declaration, { kind, name, container, parent = -1 }] of declarations.entries()) {
    const value = flow.valueOf({ file, declaration });
    if (kind === "class" || kind === "struct") {
      const decorators = flow.decoratorsOf({ file, declaration });
      byClass.set(
        declaration,
        new Map(decorators.map((it) => [`@${flow.calledNameAt(it)}`, argumentOf(it)])),
      );
      byName.set(name, byClass.get(declaration));
    } else if (kind === "method") {
      // A declared result hides what is returned, but that is the last expression before the function's own.
      byName.get(container)?.set(`${name}()`, () => ({ file, expr: Math.max(UNKNOWN, value.expr - 1) }));
    } else {
      const owner = declarations[parent];
      byClass.get(parent)?.set(name, () => value);
      byClass.get(owner?.parent ?? -1)?.set(`${owner?.name}.${name}`, () => value);
    }
  }
  for (const { relation, owner, target } of flow.code(file).facts.references) {
    const options = relation === "calls" ? byClass.get(owner) : undefined;
    const name = options && flow.calledNameAt({ file, expr: target });
    if (name && !options.has(name)) options.set(name, argumentOf({ file, expr: target }));
  }
  return byClass;
}
