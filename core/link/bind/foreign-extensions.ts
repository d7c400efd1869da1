import { type Expr, TOP_LEVEL } from "../../extract/code.ts";
import { isObject } from "./companions.ts";
import { evaluate } from "./evaluate.ts";
import type { Entity, Unit, Value, Values } from "./model.ts";
import { freeName } from "./names.ts";
import { foreignMethods } from "./rust/traits.ts";

/** What a member of a type from outside the workspace means: a method added to that type, or else `values`. */
export function orForeignExtensions(unit: Unit, expr: Expr, values: Values): Values {
  const { world, dialect } = unit;
  const member = unit.at(expr);
  const isOutside =
    values.length > 0 && values.every(({ kind }) => /^(?:external|builtin|native)$/.test(kind));
  if (unit.family === "rust" && member.kind === "member" && isOutside) {
    const [receiver, other] = evaluate(unit, member.of);
    const isPath = receiver?.kind === "external" && !receiver.path.includes("()");
    return isPath
      ? values
      : [
          ...values,
          ...foreignMethods(unit, member.name, receiver && !other ? typeName(receiver) : undefined),
        ];
  }
  if (!dialect.extendsForeignTypes || member.kind !== "member" || !isOutside) return values;
  const receivers = evaluate(unit, member.of);
  const added = world.methodsNamed(member.name, unit.family).flatMap((entity): Value[] => {
    const extension = entity.unit.extensionOf(entity.index);
    const isForeign = extension && evaluate(entity.unit, extension.type).every(({ kind }) => kind !== "type");
    if (!isForeign || entity.unit.file.repo !== unit.file.repo) return [];
    if (dialect.hasLibraries && !isImported(entity, unit)) return [];
    const isExact =
      (!entity.unit.dialect.hasCompanions || isImported(entity, unit)) &&
      receivers.length > 0 &&
      receivers.every(
        (value) =>
          (unit.file.language === "objc" ? className : typeName)(value) === extension.name.toLowerCase(),
      );
    return [{ kind: "named", entity, via: [], pending: [], ...(!isExact && { doubt: "name-only" }) }];
  });
  const exact = added.filter(({ doubt }) => !doubt);
  return exact.length > 0 ? exact : [...values, ...added];
}

/** Whether a file can name a member or the extension that holds it, or lies in the same library. */
function isImported(member: Entity, unit: Unit): boolean {
  const library = unit.dialect.hasLibraries ? unit.world.modules.packageOf(unit.file) : [];
  if (member.unit === unit || library.includes(member.unit.file)) return true;
  const holder = member.parent && !isObject(member.parent) ? member.parent : member;
  return freeName(unit, holder.name, TOP_LEVEL).some(
    (value) => value.kind === "named" && value.entity === holder,
  );
}

/** In Objective-C a class takes messages as its objects do, and a property may be read by one. */
function className(value: Value): string | undefined {
  const isOfClass = value.kind === "external" && value.path.slice(1).every((step) => step === "()");
  return isOfClass ? value.path[0]?.toLowerCase() : undefined;
}

function typeName(value: Value): string | undefined {
  if (value.kind === "string") return "string";
  return value.kind === "external" && value.path.at(-1) === "()"
    ? value.path.at(-2)?.toLowerCase()
    : undefined;
}
