/** Whether a value can be passed where a type is declared, in C#, Kotlin and C++. */

import { ancestorsOf } from "./hierarchy.ts";
import type { Value, ValueOf, Values } from "./model.ts";
import { firstPartOf } from "./partial-types.ts";
import { withConstraints } from "./substitute.ts";

/** Ordered, so that fits can be compared and added up. */
export const NO = 0;
export const MAYBE = 1;
export const YES = 2;

const ANY = /^(?:Any|[Oo]bject)$/;
const FINAL = /^(?:String|Char|Boolean|Byte|Short|Int|Long|Float|Double|StringBuilder|KClass|Class)$/;
/** What the commonest of those extend, besides `Any`. */
const SUPERTYPES = new Map([
  ["String", /^(?:CharSequence|Comparable|Serializable)$/],
  ["Class", /^(?:Type|AnnotatedElement|Serializable)$/],
  ["KClass", /^K(?:Classifier|AnnotatedElement)$/],
]);

/** The name of a value's type from outside the workspace, unless the value only came out of something there. */
function outsideName(value: Value): string | undefined {
  if (value.kind === "string") return "String";
  if (value.kind !== "external" || value.path.indexOf("()") !== value.path.length - 1) return undefined;
  const name = value.path.at(-2) ?? "";
  const isMember = value.origin && value.path.length > 2;
  return /^\p{Lu}|^object$/u.test(name) && !isMember ? name : undefined;
}

export function fit(given: Values, declared: Values): number {
  const [wanted] = declared;
  if (wanted?.kind === "typeParameter" && withConstraints(declared).length === 0) return YES;
  const types = withConstraints(declared);
  const values = withConstraints(given);
  if (types.length === 0 || values.length === 0) return MAYBE;
  return Math.max(
    ...values.flatMap((value) => types.map((type) => (value.doubt ? MAYBE : fitOf(value, type)))),
  );
}

function fitOf(value: Value, type: Value): number {
  const wanted = outsideName(type);
  if (ANY.test(wanted ?? "")) return YES;
  if (value.kind === "instance") return fitOfInstance(value, type);
  const name = outsideName(value);
  const isCollection = value.kind === "collection" || value.kind === "list";
  switch (type.kind) {
    case "instance":
      return name || isCollection || value.kind === "builtin" ? NO : MAYBE;
    case "builtin":
      return value.kind === "builtin" || value.kind === "string" ? YES : isCollection ? NO : MAYBE;
    case "collection":
      return value.kind === "collection" ? fitOfElements(value, type) : MAYBE;
    case "function":
      return value.kind === "function" ? YES : name || isCollection ? NO : MAYBE;
    default:
      if (wanted && name === wanted) return YES;
      if (wanted && name && SUPERTYPES.has(name) && !/^(?:I\p{Lu}|ReadOnly)/u.test(wanted))
        return SUPERTYPES.get(name)?.test(wanted) ? YES : NO;
      return FINAL.test(wanted ?? "") && (FINAL.test(name ?? "") || isCollection) ? NO : MAYBE;
  }
}

/** Only one level is compared, since a collection may hold itself. */
function fitOfElements(value: ValueOf<"collection">, type: ValueOf<"collection">): number {
  const wanted = type.element().filter(({ kind }) => kind !== "collection");
  return fit(value.element(), wanted) === NO ? NO : YES;
}

/** Whether a value is known to have the type arguments that a type fixes, as `Option<Boolean>` does. */
function hasTypeArguments(value: ValueOf<"instance">, type: ValueOf<"instance">): boolean {
  return type.typeArguments.every((argument, at) => {
    const fixed = argument().filter(({ kind }) => kind === "external" || kind === "builtin");
    const given = value.typeArguments[at]?.() ?? [];
    return fixed.length === 0 || fit(given, fixed) === YES;
  });
}

function fitOfInstance(value: ValueOf<"instance">, type: Value): number {
  if (type.kind === "builtin") return NO;
  const all = [value, ...ancestorsOf(value.entity)];
  if (type.kind === "instance") {
    const wanted = firstPartOf(type.entity);
    if (firstPartOf(value.entity) === wanted) return hasTypeArguments(value, type) ? YES : MAYBE;
    return all.some((it) => it.kind === "instance" && firstPartOf(it.entity) === wanted) ? YES : NO;
  }
  const items = all.find((it) => it.kind === "collection");
  if (items && type.kind === "collection") return fitOfElements(items, type);
  const outside = all.filter(({ kind }) => kind !== "instance");
  const wanted = outsideName(type);
  if (outside.some((it) => it.kind === type.kind && outsideName(it) === wanted)) return YES;
  const hasHiddenBase = value.entity.kind === "enum" || value.entity.kind === "type";
  return (outside.length > 0 || hasHiddenBase) && !FINAL.test(wanted ?? "") ? MAYBE : NO;
}
