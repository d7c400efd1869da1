import type { Expr } from "../../extract/code.ts";
import { evaluate } from "./evaluate.ts";
import type { Unit, Value, Values } from "./model.ts";

/** What a member of a type from outside the workspace means: a method added to that type, or else `values`. */
export function orForeignExtensions(unit: Unit, expr: Expr, values: Values): Values {
  const { world, dialect } = unit;
  const member = unit.at(expr);
  const isOutside =
    values.length > 0 && values.every(({ kind }) => /^(?:external|builtin|native)$/.test(kind));
  if (!dialect.extendsForeignTypes || member.kind !== "member" || !isOutside) return values;
  const receivers = evaluate(unit, member.of);
  const added = world.methodsNamed(member.name, unit.family).flatMap((entity): Value[] => {
    const extension = entity.unit.extensionOf(entity.index);
    const isForeign = extension && evaluate(entity.unit, extension.type).every(({ kind }) => kind !== "type");
    if (!isForeign || entity.unit.file.repo !== unit.file.repo) return [];
    const isExact =
      receivers.length > 0 && receivers.every((value) => typeName(value) === extension.name.toLowerCase());
    return [{ kind: "named", entity, via: [], pending: [], ...(!isExact && { doubt: "name-only" }) }];
  });
  const exact = added.filter(({ doubt }) => !doubt);
  return exact.length > 0 ? exact : [...values, ...added];
}

function typeName(value: Value): string | undefined {
  if (value.kind === "string") return "string";
  return value.kind === "external" && value.path.at(-1) === "()"
    ? value.path.at(-2)?.toLowerCase()
    : undefined;
}
