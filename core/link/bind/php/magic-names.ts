// Eloquent and Livewire run some methods for a name that is not theirs: `->visible()` runs `scopeVisible`, and
// `->full_name` runs `getFullNameAttribute` or `fullName`.
import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN, usedBy } from "../../../extract/code.ts";
import { inheritsFrom } from "../hierarchy.ts";
import type { Entity, Unit, Value, Values } from "../model.ts";
import { NONE } from "../values.ts";
import { studly } from "./view-names.ts";

export const TO_ONE = /^(?:hasOne(?:Through)?|belongsTo|morphOne|morphTo)$/;
export const TO_MANY = /^(?:hasMany(?:Through)?|belongsToMany|morphMany|morphToMany|morphedByMany)$/;
const MAGIC = /^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)(?:Attribute|Property))$/;

/** A property such as `->user` says nothing if more methods have its name. */
const MAX_NAMESAKES = 3;

export type Use = "call" | "read" | "write";

const lowerFirst = (name: string) => name.charAt(0).toLowerCase() + name.slice(1);
const callees = new WeakMap<Unit, Set<Expr>>();

export function useOf(unit: Unit, member: Expr): Use {
  const { expressions, parts } = unit.code;
  const called = cached(
    callees,
    unit,
    () => new Set(expressions.flatMap((it) => (it.kind === "call" ? it.of : []))),
  );
  return called.has(member) ? "call" : parts.has(member) ? "write" : "read";
}

/** The names of the methods that such a use of a name may run. `isRunBy` must confirm each. */
export function magicMethodNames(name: string, use: Use): string[] {
  const stem = studly(name);
  if (use === "call") return name.includes("_") ? [] : [`scope${stem}`];
  const accessors = use === "read" ? [`get${stem}Attribute`, `get${stem}Property`] : [`set${stem}Attribute`];
  return [...new Set([...accessors, lowerFirst(stem), name])];
}

export function isRunBy(method: Entity, name: string, use: Use): boolean {
  if (method.kind !== "method" || !magicMethodNames(name, use).includes(method.name)) return false;
  return (
    MAGIC.test(method.name) ||
    isAttribute(method) ||
    (use === "read" && method.name === name && isRelation(method))
  );
}

/** The other names under which a method is used. */
export function magicSpellings(method: Entity): readonly string[] {
  if (method.kind !== "method" || method.unit.family !== "php") return NONE;
  const [, scope, accessor = isAttribute(method) ? method.name : undefined] = MAGIC.exec(method.name) ?? [];
  if (!accessor) return scope ? [lowerFirst(scope)] : NONE;
  const camel = lowerFirst(accessor);
  const snake = (starts: RegExp) => camel.replace(starts, "_$&").toLowerCase();
  return [camel, snake(/[A-Z]/g), snake(/[A-Z]|\d+/g)];
}

/** The methods that a member of an unknown receiver may run under another name, or without being called. */
export function magicNamesakes(
  unit: Unit,
  member: Expr,
  name: string,
  only: Entity | undefined,
  holders: () => Values,
): Entity[] {
  const use = useOf(unit, member);
  const methods = only
    ? [only]
    : magicMethodNames(name, use).flatMap((it) => unit.world.methodsNamed(it, "php"));
  const isCommon = (method: Entity) =>
    method.name === name && unit.world.methodsNamed(name, "php").length > MAX_NAMESAKES;
  const fitting = methods.filter((method) => isRunBy(method, name, use) && !isCommon(method));
  // A class that is known has no method of an unrelated one. A trait may have any.
  const isClass = (it: Value) => (it.kind === "instance" || it.kind === "type") && it.entity.kind === "class";
  const classes = fitting.length > 0 ? holders().filter(isClass) : NONE;
  if (classes.length === 0) return fitting;
  return fitting.filter(
    ({ parent }) =>
      parent && classes.some((it) => "entity" in it && it.entity && inheritsFrom(parent, it.entity)),
  );
}

function isAttribute({ unit, callable }: Entity): boolean {
  const returns = unit.at(callable?.returns ?? UNKNOWN);
  const type = returns.kind === "instance" ? unit.at(returns.of) : undefined;
  return !!type && "name" in type && type.name === "Attribute" && callable?.parameters.length === 0;
}

function isRelation({ unit, index }: Entity): boolean {
  return unit.referencesOf(index).some((reference) => {
    const used = unit.at(usedBy(unit.code, reference));
    return "name" in used && (TO_ONE.test(lowerFirst(used.name)) || TO_MANY.test(lowerFirst(used.name)));
  });
}
