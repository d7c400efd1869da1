import { type Expr, MODIFIERS, SPREAD, UNKNOWN } from "../../extract/code.ts";
import { evaluate } from "./evaluate.ts";
import { fit, NO, YES } from "./fit.ts";
import { ancestorsOf, ownersOf } from "./hierarchy.ts";
import type { Entity, Unit, Value, Values } from "./model.ts";
import { declaredMembers } from "./type-members.ts";
import { doubted, NONE } from "./values.ts";

const functionOf = (value: Value) =>
  value.kind === "named" && value.entity.isFunction ? value.entity : undefined;

/** Of the declarations that share a name, those that a use can mean. `items` are its arguments if it is a call. */
export function selectOverloads(unit: Unit, values: Values, items: readonly Expr[] | undefined): Values {
  const { overloads, separatesMethods } = unit.dialect;
  let meant = values;
  if (separatesMethods && values.length > 1) {
    const isField = (value: Value) => value.kind === "named" && /^(?:field|module)$/.test(value.entity.kind);
    if (values.some(isField) && values.some(functionOf)) meant = values.filter(items ? functionOf : isField);
  }
  if (!overloads || !meant.some(functionOf)) return meant;
  if (items) {
    const fitting = fittingCall(unit, meant, items);
    const inherited = fitting.length > 0 ? fitting : inheritedOverloads(unit, meant, items);
    meant = inherited.length > 0 ? inherited : doubted(meant, "several-targets");
  }
  meant = withoutPrototypes(meant);
  // Overloads that lie together are one node of the graph. Argument types have to decide between others.
  if (!liesApart(meant)) return meant;
  const exact = unit.family === "c" && items ? exactOverloads(unit, meant, items) : meant;
  return liesApart(exact) ? doubted(meant, "several-targets") : exact;
}

function liesApart(values: Values): boolean {
  return new Set(values.flatMap((value) => functionOf(value) ?? []).map(placeOf)).size > 1;
}

/** In C++, an overload that takes every argument as it is beats those that must convert one. */
function exactOverloads(unit: Unit, values: Values, items: readonly Expr[]): Values {
  const fits = values.map((value) => {
    const entity = functionOf(value);
    const declared = (at: number) =>
      entity ? evaluate(entity.unit, entity.callable?.parameters[at]?.type ?? UNKNOWN) : NONE;
    return Math.min(...items.map((item, at) => fit(evaluate(unit, item), declared(at))));
  });
  return fits.includes(YES) ? values.filter((_, at) => fits[at] !== NO) : values;
}

export function fittingCall(unit: Unit, values: Values, items: readonly Expr[]): Values {
  if (!unit.dialect.overloads) return values;
  const labels = items
    .map((item) => unit.at(item))
    .map((item) => (item.kind === "entry" ? item.name : undefined));
  return values.filter((value) => {
    const entity = functionOf(value);
    return !entity || accepts(entity, labels);
  });
}

function accepts(entity: Entity, labels: readonly (string | undefined)[]): boolean {
  const names = entity.callable?.parameters.map(({ name }) => name);
  // An override without parameters is seldom the overload that is given arguments.
  if (!names && entity.unit.dialect.hasCompanions && entity.definition.modifiers & MODIFIERS.override)
    return labels.length === 0;
  if (labels.length < (entity.callable?.required ?? 0)) return false;
  if (!names || names.includes(SPREAD)) return true;
  const { overloads } = entity.unit.dialect;
  if (overloads === "exact") return labels.length === names.length;
  return (
    labels.length <= names.length && labels.every((label) => label === undefined || names.includes(label))
  );
}

/** A method hides only those inherited ones that take the same arguments. */
function inheritedOverloads(unit: Unit, [first]: Values, items: readonly Expr[]): Values {
  if (first?.kind !== "named") return NONE;
  for (const base of ownersOf(first.entity).flatMap(ancestorsOf)) {
    if (base.kind !== "instance") continue;
    const fitting = fittingCall(unit, declaredMembers(base.entity, first.entity.name), items);
    const entities = fitting.flatMap((value) => functionOf(value) ?? []);
    if (entities.length > 0) return entities.map((entity) => ({ ...first, entity }));
  }
  return NONE;
}

/** A C++ method that is defined outside its class is also declared inside it. The definition stands for both. */
export function withoutPrototypes(values: Values): Values {
  const entities = values.flatMap((value) => functionOf(value) ?? []);
  const defined = entities.filter(
    ({ unit, index, definition }) =>
      unit.dialect.hasPrototypes && unit.extensionOf(index) && !(definition.modifiers & MODIFIERS.abstract),
  );
  if (defined.length === 0) return values;
  const counts = new Set(defined.map((entity) => entity.callable?.parameters.length));
  return values.filter((value) => {
    const entity = functionOf(value);
    return !entity || defined.includes(entity) || !counts.has(entity.callable?.parameters.length);
  });
}

export function placeOf({ unit, declaration }: Entity): string {
  return `${unit.file.id} ${declaration.container}`;
}
