import type { Module } from "../resolver.ts";
import type { Entity } from "./entity.ts";
import { type Deferred, settled } from "./memo.ts";
import type { Hop, Origin, Uncertainty } from "./types.ts";
import type { Unit } from "./unit.ts";

/** All that something may be. None means that nothing is known of it. */
export type Values = readonly Value[];

/** Type arguments and the like are worked out on use, which keeps their files unread. */
export type Lazy = Deferred<Value>;

/** What a type parameter, an untyped parameter or `self` stands for at one use. Undefined leaves it as it is. */
export type Substitution = (placeholder: Value) => Values | undefined;

interface Variants {
  /** A declaration as a name means it, before its value is looked at. */
  named: {
    entity: Entity;
    via: readonly Hop[];
    pending: readonly Substitution[];
    /** The type it was looked up in, if a subtype could stand in for that. */
    receiver?: Entity | undefined;
  };
  type: { entity: Entity };
  /** With an `origin` it was constructed there, so it is of no subtype. */
  instance: { entity: Entity; typeArguments: readonly Lazy[]; isSelf?: true; origin?: Origin };
  super: { entity: Entity };
  function: { unit: Unit; callable: number; pending: readonly Substitution[]; entity?: Entity };
  /** A method of the language's own collections. `callback` is what it passes to a function it is given. */
  native: { result(argument: (position: number) => Values): Values; callback?: readonly Lazy[] };
  module: { module: Module; from: Unit; via: readonly Hop[] };
  /** Past the first `sure` steps of the path it may be anything, even from the workspace. */
  external: { module: string; path: readonly string[]; origin?: Origin; sure?: number | undefined };
  object: { unit: Unit; expr: number; pending: readonly Substitution[] };
  list: { items: readonly Lazy[]; origin?: Origin };
  /** A map has keys of its own. */
  collection: { element: Lazy; key?: Lazy | undefined };
  typeParameter: { name: string; constraint: Lazy };
  /** A parameter with no declared type. */
  parameter: { unit: Unit; callable: number; position: number };
  string: { text: string };
  builtin: object;
}

export type ValueOf<Kind extends keyof Variants> = { kind: Kind; doubt?: Uncertainty } & Variants[Kind];
export type Value = { [Kind in keyof Variants]: ValueOf<Kind> }[keyof Variants];

export const NONE: readonly never[] = [];
export const BUILTINS: Values = [{ kind: "builtin" }];
export const unknown: Lazy = settled<Value>(NONE);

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
