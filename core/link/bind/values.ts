import { precomputed } from "./memo.ts";
import type { Entity, Lazy, Value, ValueOf, Values } from "./model.ts";
import type { Uncertainty } from "./types.ts";

export const NONE: readonly never[] = [];
export const BUILTINS: Values = [{ kind: "builtin" }];
export const unknown: Lazy = precomputed<Value>(NONE);

/** More alternatives than this say nothing useful. */
export const MAX_ALTERNATIVES = 32;

export function named(entity: Entity): Value {
  return { kind: "named", entity, via: NONE, pending: NONE };
}

export function instance(entity: Entity, typeArguments: readonly Lazy[] = NONE): ValueOf<"instance"> {
  return { kind: "instance", entity, typeArguments };
}

export function doubted(values: Values, doubt: Uncertainty | undefined): Values {
  return doubt ? values.map((value) => (value.doubt ? value : { ...value, doubt })) : values;
}

/** Applies `step` to each alternative. What comes from a doubtful value is doubtful. */
export function each(values: Values, step: (value: Value) => Values): Values {
  const [only] = values;
  if (!only) return NONE;
  if (values.length === 1) return doubted(step(only), only.doubt);
  return merge(values, (value) => doubted(step(value), value.doubt));
}

/** The values of all the items, each once. */
export function merge<T>(items: readonly T[], valuesOf: (item: T) => Values): Values {
  const merged: Value[] = [];
  for (const item of items) {
    for (const value of valuesOf(item)) {
      const at = merged.findIndex((other) => isSame(value, other));
      if (at < 0) merged.push(value);
      else if (isBetter(value, merged[at])) merged[at] = value;
      if (merged.length >= MAX_ALTERNATIVES) return merged;
    }
  }
  return merged;
}

function isBetter(value: Value, known: Value | undefined): boolean {
  if (known?.doubt !== value.doubt) return !value.doubt;
  return value.kind === "named" && known?.kind === "named" && !!value.receiver && !known.receiver;
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "named":
    case "type":
    case "super":
      return b.kind === a.kind && a.entity === b.entity;
    case "instance":
      return b.kind === a.kind && a.entity === b.entity && a.isSelf === b.isSelf && !a.origin === !b.origin;
    case "function":
      return b.kind === a.kind && a.unit === b.unit && a.callable === b.callable;
    case "module":
      return b.kind === a.kind && a.module.id === b.module.id;
    case "external":
      return (
        b.kind === a.kind &&
        a.module === b.module &&
        a.path.length === b.path.length &&
        a.path.every((step, at) => step === b.path[at])
      );
    case "typeParameter":
      return b.kind === a.kind && a.name === b.name;
    case "string":
      return b.kind === a.kind && a.text === b.text;
    case "builtin":
      return b.kind === a.kind;
    default:
      return false;
  }
}
