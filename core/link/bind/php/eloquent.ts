// What Eloquent's models, queries and collections give, since the framework's own code is not in the workspace.
import { words } from "../../../base/word-lists.ts";
import { resultOfAnyCall } from "../callables.ts";
import { dereference } from "../evaluate.ts";
import { ancestorsOf } from "../hierarchy.ts";
import { precomputed } from "../memo.ts";
import type { Entity, Lazy, Unit, Value, ValueOf, Values } from "../model.ts";
import { memberOfType } from "../type-members.ts";
import { each, instance, merge, NONE } from "../values.ts";
import { isRunBy, magicMethodNames, TO_MANY, TO_ONE, type Use } from "./magic-names.ts";

type Models = ValueOf<"collection">;
type Shape = NonNullable<Models["eloquent"]>;

const BASES = /^(?:Model|User|Authenticatable|Pivot|MorphPivot)$/;
const GIVE_ONE = words(
  "find findOrFail findOrNew findOr first firstOrFail firstOr firstWhere firstOrNew firstOrCreate updateOrCreate " +
    "create forceCreate createQuietly make sole",
);
const GIVE_MANY = words("get all paginate simplePaginate cursorPaginate cursor lazy lazyById findMany");
const GIVE_QUERY = words(
  "query newQuery scopes where orWhere with without select addSelect selectRaw latest oldest limit take skip offset when " +
    "unless has doesntHave distinct join leftJoin groupBy having onlyTrashed lockForUpdate inRandomOrder reorder using as",
);
/** Names with too many forms to list. The workspace may give its own builder one of them. */
const QUERY_PREFIX = /^(?:where|orWhere|with|orderBy)|[oO]fMany$/;
const GIVE_SELF = words("fresh refresh replicate load loadMissing loadCount fill forceFill");
const GIVE_ITEM = words("first last firstWhere firstOrFail find get sole random pop shift");
const GIVE_ITEMS = words(
  "all filter reject where whereIn whereNotIn whereNull whereNotNull sort sortBy sortByDesc reverse unique values take " +
    "slice skip keyBy each load loadMissing merge concat items getCollection appends withQueryString withPath onEachSide",
);
/** What these give is not followed, but they are no method of the workspace. */
const OF_COLLECTION = words(
  "map flatMap mapWithKeys contains every sum groupBy partition transform count isEmpty isNotEmpty pluck links total",
);
const OF_QUERY = words("count exists doesntExist pluck value sum min max avg");

/** A value that may be anything, so that a member of it is matched by name. */
export const ANYTHING: Value = { kind: "external", module: "", path: ["?"], knownSteps: 0 };

export function models(eloquent: Shape, element: Lazy): Value {
  return { kind: "collection", element, eloquent };
}

const giving = (result: () => Values, ...callback: Lazy[]): Values => [{ kind: "native", result, callback }];

export const instancesOfTypes = (types: Values): Values =>
  each(types, (type) => (type.kind === "type" ? [instance(type.entity)] : NONE));

/** A trait may be used by a model, and a base from a package may be one. */
function isModel(type: Entity): boolean {
  return (
    type.kind === "trait" ||
    ancestorsOf(type).some((base) => base.kind === "external" && BASES.test(base.path.at(-2) ?? ""))
  );
}

/** What `holder->name` or `Holder::name` means beyond the members that the holder declares under that name. */
export function eloquentMember(unit: Unit, holder: Value, name: string, use: Use): Values {
  if (holder.kind === "collection") {
    if (!holder.eloquent) return NONE;
    // Only a relation that a string names, as in `with("pages")`, is read from a query.
    if (use !== "call") return each(holder.element(), (model) => eloquentMember(unit, model, name, use));
    return holder.eloquent === "loaded" ? collectionMethod(holder, name) : queryMethod(unit, holder, name);
  }
  if (holder.kind !== "instance" && holder.kind !== "type") return NONE;
  const model = holder.kind === "type" ? instance(holder.entity) : holder;
  if (use !== "call")
    return holder.kind === "type" && /^[A-Z]/.test(name) ? NONE : property(model, name, use);
  if (memberOfType(model, name).some((it) => it.kind === "named" && it.entity.isFunction)) return NONE;
  if (!isModel(model.entity)) return NONE;
  if (GIVE_SELF.has(name)) return giving(() => [model]);
  if (TO_ONE.test(name) || TO_MANY.test(name)) {
    const shape = TO_ONE.test(name) ? "to-one" : "query";
    const related = (argument: (position: number) => Values) =>
      unit.world.memo.lazy(() => instancesOfTypes(argument(0)));
    return [{ kind: "native", result: (argument) => [models(shape, related(argument))] }];
  }
  // What a query finds is another object, and may be of a subclass.
  const { origin: _, ...found } = model;
  return queryMethod(unit, { kind: "collection", eloquent: "query", element: precomputed([found]) }, name);
}

function magicMethods(model: Value, name: string, use: Use): Values {
  if (model.kind !== "instance") return NONE;
  return merge(magicMethodNames(name, use), (it) => memberOfType(model, it)).filter(
    (it) => it.kind === "named" && isRunBy(it.entity, name, use),
  );
}

/** The accessor or relation that a property runs, and the value that it gives. */
function property(model: ValueOf<"instance">, name: string, use: Use): Values {
  if (memberOfType(model, name).some((it) => it.kind === "named" && it.entity.kind === "field")) return NONE;
  const methods = magicMethods(model, name, use);
  const results = each(each(dereference(methods), resultOfAnyCall), (result) => {
    if (result.kind === "external") return NONE;
    if (result.kind !== "collection" || !result.eloquent) return [result];
    return result.eloquent === "to-one" ? result.element() : [models("loaded", result.element)];
  });
  return [...methods, ...results];
}

function queryMethod(unit: Unit, query: Models, name: string): Values {
  const { element } = query;
  const same = giving(() => [query], precomputed([query]));
  const scopes = each(element(), (model) => [
    ...magicMethods(model, name, "call"),
    // A method with the attribute `#[Scope]` keeps its name.
    ...(model.kind === "instance" ? memberOfType(model, name) : NONE).filter(
      (it) => it.kind === "named" && it.entity.isFunction && it.entity.definition.decorators.length > 0,
    ),
  ]);
  if (scopes.length > 0) return [...scopes, ...same];
  if (GIVE_ONE.has(name)) return giving(element);
  if (GIVE_MANY.has(name)) return giving(() => [models("loaded", element)]);
  if (GIVE_QUERY.has(name)) return same;
  if (OF_QUERY.has(name)) return giving(() => NONE);
  const isOwn = (it: string) => unit.world.methodsNamed(it, "php").length > 0;
  return QUERY_PREFIX.test(name) && ![name, ...magicMethodNames(name, "call")].some(isOwn)
    ? same
    : [ANYTHING];
}

function collectionMethod(collection: Models, name: string): Values {
  const { element } = collection;
  if (GIVE_ITEM.has(name)) return giving(element, element);
  // Other items may be merged in, but those that it had are still there.
  if (GIVE_ITEMS.has(name)) return giving(() => [collection], element);
  return OF_COLLECTION.has(name) ? giving(() => NONE, element) : [ANYTHING];
}
