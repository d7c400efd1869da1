// What plain PHP adds to members, loops and calls: doc comments, narrowed variables, iterators and array functions.
import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import { DOCUMENTED } from "../../../extract/languages/php/documented.ts";
import { resultOfAnyCall } from "../callables.ts";
import { elementOf } from "../collections.ts";
import { dereference, evaluate, resolve } from "../evaluate.ts";
import type { Unit, Value, Values } from "../model.ts";
import { memberOfObject } from "../objects.ts";
import { withConstraints } from "../substitute.ts";
import { memberOfType } from "../type-members.ts";
import { each, instance, merge, NONE } from "../values.ts";
import { eloquentMember, instancesOfTypes } from "./eloquent.ts";
import type { Use } from "./magic-names.ts";

const MAX_NARROWINGS = 4;
const GIVES_ITEM = /^(?:current|reset|end|next|prev|array_(?:pop|shift|first|last|find))$/;
const GIVES_ITEMS = /^(?:iterator_to_array|array_(?:filter|values|reverse|slice|unique|merge))$/;

const declares = (values: Values) => values.some(({ kind }) => kind === "named");

function ofType(holder: Value, name: string): Values {
  if (holder.kind === "type") return memberOfType(instance(holder.entity), name);
  return holder.kind === "instance" ? memberOfType(holder, name) : NONE;
}

function resultOfMethod(holder: Value, name: string): Values {
  const returned = each(dereference(ofType(holder, name)), resultOfAnyCall);
  return [...returned, ...ofType(holder, DOCUMENTED.result(name))];
}

/** What `of->name` means beyond `usual`, which is what the receiver's classes declare. */
export function addedMember(unit: Unit, of: Expr, name: string, use: Use, usual: Values, depth = 0): Values {
  const holders = withConstraints(evaluate(unit, of));
  const added = each(holders, (holder) => [
    ...eloquentMember(unit, holder, name, use),
    ...documentedMember(holder, name, use),
  ]);
  if (declares(usual) || declares(added)) return added;
  const { memberOf } = unit.world.evaluator;
  const forwarded = memberOf(unit, each(holders, forwardsTo), name);
  const wider = merge(depth < MAX_NARROWINGS ? beforeNarrowing(unit, of) : NONE, (value) => {
    const own = memberOf(unit, resolve(unit, value), name);
    return [...own, ...addedMember(unit, value, name, use, own, depth + 1)];
  });
  return [...added, ...[...forwarded, ...wider].filter(({ kind }) => kind === "named")];
}

function documentedMember(holder: Value, name: string, use: Use): Values {
  if (use !== "call") return ofType(holder, DOCUMENTED.property(name));
  const result = ofType(holder, DOCUMENTED.result(name));
  return result.length > 0 ? [{ kind: "native", result: () => result }] : NONE;
}

/** The objects that get the calls which a class does not declare: its `@mixin`, or what a facade stands for. */
function forwardsTo(holder: Value): Values {
  const accessed = instancesOfTypes(resultOfMethod(holder, "getFacadeAccessor"));
  return [...ofType(holder, DOCUMENTED.mixin), ...accessed].filter(({ kind }) => kind === "instance");
}

function beforeNarrowing(unit: Unit, variable: Expr): readonly Expr[] {
  const held = unit.at(variable);
  return unit.outward.written.get(held.kind === "either" ? (held.items[0] ?? UNKNOWN) : variable) ?? NONE;
}

/** What `$array["key"]` gives. An array whose keys are known gives only the entry of that key. */
export function entryTaken(unit: Unit, expr: Expr): Values | undefined {
  const element = unit.at(expr);
  const key = unit.at(unit.outward.holes.get(expr)?.[0] ?? UNKNOWN);
  if (element.kind !== "element" || key.kind !== "string" || key.name.includes("{}")) return undefined;
  return each(evaluate(unit, element.of), (whole) => {
    if (whole.kind !== "object") return [...elementOf([whole]), ...iterated(whole)];
    const written = dereference(memberOfObject(whole, key.name));
    // An entry whose key is no literal has no name.
    return written.length > 0 ? written : dereference(memberOfObject(whole, ""));
  });
}

/** What a loop over an object gives. A generic class from a package is taken to hold its last type argument. */
export function iterated(whole: Value): Values {
  if (whole.kind === "external")
    return whole.path.length === 2 ? (whole.typeArguments?.at(-1)?.() ?? NONE) : NONE;
  const items = elementOf(resultOfMethod(whole, "getIterator"));
  return items.length > 0 ? items : resultOfMethod(whole, "current");
}

export function arrayFunctionResult(unit: Unit, name: string, items: readonly Expr[]): Values {
  const elements = () =>
    merge(items.slice(0, name === "array_merge" ? undefined : 1), (item) =>
      each(evaluate(unit, item), (whole) => [...elementOf([whole]), ...iterated(whole)]),
    );
  if (GIVES_ITEM.test(name)) return elements();
  return GIVES_ITEMS.test(name) ? [{ kind: "collection", element: unit.world.memo.lazy(elements) }] : NONE;
}
