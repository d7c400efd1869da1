import { type Expr, UNKNOWN } from "../code.ts";
import { type Facts, isType } from "../facts.ts";

/** `impl Trait for Type` stands outside the type, but it is the type that implements, if this file declares it. */
export function giveBasesToExtendedTypes({ code, declarations }: Facts): void {
  const extensions = code.extensions.filter(({ type, bases }) => type !== UNKNOWN && bases.length > 0);
  if (extensions.length === 0) return;
  const types = new Map<string, number | undefined>();
  declarations.forEach(({ kind, name }, index) => {
    if (isType(kind)) types.set(name, types.has(name) ? undefined : index);
  });
  const owners = new Map<Expr, number | undefined>();
  for (const { name, bases } of extensions) {
    for (const base of bases) {
      const expression = code.expressions[base];
      owners.set(expression?.kind === "instance" ? expression.of : base, types.get(name));
    }
  }
  for (const reference of code.references) {
    const isBase = reference.relation === "implements" || reference.relation === "extends";
    if (isBase) reference.owner = owners.get(reference.target) ?? reference.owner;
  }
}
