import type { Language } from "../../base/languages.ts";
import { SPREAD } from "../../extract/code.ts";
import { resultOf } from "./callables.ts";
import { dereference, evaluate } from "./evaluate.ts";
import { inheritedThrough } from "./hierarchy.ts";
import type { Unit, Value, ValueOf, Values } from "./model.ts";
import { entriesOf } from "./objects.ts";
import { substituteAll, withConstraints } from "./substitute.ts";
import { memberOfType } from "./type-members.ts";
import { BUILTINS, each, MAX_ALTERNATIVES, merge, NONE } from "./values.ts";

/** Replaces an instance of a type that is built on a collection with that collection. */
function collections(values: Values): Values {
  return each(withConstraints(values), (value) =>
    value.kind === "instance" ? inheritedThrough(value).filter(({ kind }) => kind === "collection") : [value],
  );
}

/** What a special method, such as an indexer, returns. */
function specialMethodResult(value: Value, name: string): Values {
  if (value.kind !== "instance") return NONE;
  return each(dereference(memberOfType(value, name)), (method) =>
    method.kind === "function" ? resultOf(method) : NONE,
  );
}

const INDEXERS: Partial<Record<Language, string>> = { csharp: "this[]", kotlin: "get" };

/** What indexing gives. */
export function elementOf(values: Values): Values {
  return each(values, (value) => {
    const indexer = value.kind === "instance" ? INDEXERS[value.entity.unit.file.language] : undefined;
    const own = specialMethodResult(value, indexer ?? "__getitem__");
    return own.length > 0 ? own : each(collections([value]), storedIn);
  });
}

function storedIn(value: Value): Values {
  switch (value.kind) {
    case "collection":
      return value.element();
    case "list":
      return merge(value.items.slice(0, MAX_ALTERNATIVES), (item) => item());
    case "object":
      return valuesOfObject(value);
    case "type":
      // A generic class with its type arguments, as in `Box[int]()`.
      return [value];
    case "string":
    case "builtin":
      return BUILTINS;
    default:
      return NONE;
  }
}

function valuesOfObject(object: ValueOf<"object">): Values {
  const { unit, pending } = object;
  const entries = entriesOf(object, MAX_ALTERNATIVES).filter(({ name }) => name !== SPREAD);
  const values = merge(entries, (entry) => evaluate(unit, entry.of));
  return substituteAll(unit.world.memo, values, pending);
}

export function keyOf(values: Values): Values {
  return each(collections(values), (value) =>
    value.kind === "collection" && value.key ? value.key() : NONE,
  );
}

export function itemOf(values: Values, position: number): Values {
  return each(withConstraints(values), (value) =>
    value.kind === "list" ? (value.items[position]?.() ?? NONE) : elementOf([value]),
  );
}

/** What a loop gives. */
export function iterationOf(unit: Unit, values: Values): Values {
  const iterators = each(withConstraints(values), (value) => {
    const own = merge(["__iter__", "__aiter__"], (name) => specialMethodResult(value, name));
    return own.length > 0 ? own : [value];
  });
  return each(iterators, (iterator) => {
    const next = merge(["__next__", "__anext__"], (name) => specialMethodResult(iterator, name));
    if (next.length > 0) return next;
    return each(collections([iterator]), (value): Values => {
      if (value.kind === "type") return NONE;
      if (value.kind !== "collection" || !value.key) return storedIn(value);
      return unit.dialect.iteratesKeys ? value.key() : [{ kind: "list", items: [value.key, value.element] }];
    });
  });
}
