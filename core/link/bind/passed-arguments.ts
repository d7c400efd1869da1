import { roleOf } from "../../base/file-role.ts";
import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { parameterFor } from "./arguments.ts";
import { calleesOf } from "./callables.ts";
import { evaluate } from "./evaluate.ts";
import { ancestorsOf, inheritsFrom } from "./hierarchy.ts";
import type { Memo } from "./memo.ts";
import type { Entity, Unit, ValueOf, Values } from "./model.ts";
import { doubted, each, instance, merge, NONE } from "./values.ts";

/** In one file. */
const MAX_CALLS = 8;
/** A name that more files mention is too costly to follow, and its callers say little about one use. */
const MAX_CALLING_FILES = 12;
/** The name under which the calls of a list's items are kept. */
const UNNAMED = "";

type Parameter = ValueOf<"parameter">;

interface CallIndex {
  /** By callable, its declaration. */
  declared: Map<number, Entity>;
  calls: Map<string, Expr[]>;
}

const indexes = new WeakMap<Unit, CallIndex>();
const indexOf = (unit: Unit) => cached(indexes, unit, () => indexCalls(unit));

/** The objects that calls pass for a parameter with no declared type. */
export function argumentsPassed(parameter: Parameter): Values {
  const { unit, callable, position } = parameter;
  const entity = indexOf(unit).declared.get(callable);
  if (!entity) return NONE;
  return unit.world.memo.keyed(unit.nameCells, `${callable}(${position})`, () => {
    const names = namesOf(entity);
    // Other files may pass anything, so only workspace objects count: they rule nothing out.
    const own = passedIn(unit, names.slice(0, 1), parameter).filter(({ kind }) => kind === "instance");
    return own.length > 0 || !unit.dialect.infersFromCallers ? own : passedAnywhere(names, parameter);
  });
}

/** Replaces each untyped parameter with what is passed for it, where the language's callers are followed. */
export function withPassed(unit: Unit, values: Values): Values {
  if (!unit.dialect.infersFromCallers) return values;
  return each(values, (value) => (value.kind === "parameter" ? argumentsPassed(value) : [value]));
}

/** Follows callers in other files, and theirs in turn. What a test passes to the product may be a fake. */
function passedAnywhere(names: readonly string[], parameter: Parameter): Values {
  const { unit } = parameter;
  const { world } = unit;
  const mentioning = (name: string): readonly IndexedFile[] => {
    const all = name.startsWith("__") ? NONE : world.filesMentioning(name, unit);
    const files = all.filter(({ path }) => unit.isTest || roleOf(path) !== "test");
    return files.length > MAX_CALLING_FILES ? NONE : files;
  };
  const others = [...new Set(names.flatMap(mentioning))]
    .slice(0, 2 * MAX_CALLING_FILES)
    .map((file) => world.unit(file))
    .filter((it) => it !== unit && it.family === unit.family);
  const given = merge([unit, ...others], (caller) =>
    withPassed(unit, passedIn(caller, caller === unit ? [...names, UNNAMED] : names, parameter)),
  );
  return generalised(world.memo, given);
}

/** Some callers stay unknown, so a subclass may stand in. Where callers pass unrelated things, none is sure. */
function generalised(memo: Memo, given: Values): Values {
  const types = given.flatMap((value) => (value.kind === "instance" ? value.entity : []));
  const kept = each(given, (value): Values => {
    if (value.kind === "instance")
      return [{ ...instance(value.entity, value.typeArguments), isPartial: true }];
    if (value.kind === "collection")
      return [{ ...value, element: memo.lazy(() => generalised(memo, value.element())) }];
    if (value.kind !== "list") return NONE;
    return [{ kind: "list", items: value.items.map((item) => memo.lazy(() => generalised(memo, item()))) }];
  });
  const isForeign = given.some(({ kind }) => kind === "external" || kind === "builtin" || kind === "string");
  return doubted(kept, isForeign || !areRelated(types) ? "several-targets" : undefined);
}

function areRelated([first, ...others]: readonly Entity[]): boolean {
  if (!first || others.length === 0) return true;
  const bases = [
    first,
    ...ancestorsOf(first).flatMap((base) => (base.kind === "instance" ? base.entity : [])),
  ];
  return bases.some((base) => others.every((type) => inheritsFrom(type, base)));
}

/** A constructor is also called by the names of its type, and of the subclasses beside it. */
function namesOf({ unit, name, parent, declaration: { container = "" } }: Entity): string[] {
  const type = container.slice(container.lastIndexOf(".") + 1);
  if (!unit.dialect.constructors(type).includes(name)) return [name];
  if (!unit.dialect.infersFromCallers || !parent) return [type];
  const heirs = unit.code.definitions
    .flatMap(({ bases }, index) => (bases.length > 0 && unit.entity(index)) || [])
    .filter((heir) => heir !== parent && inheritsFrom(heir, parent));
  return [type, name, ...heirs.map((heir) => heir.name)];
}

function passedIn(caller: Unit, names: readonly string[], { unit, callable, position }: Parameter): Values {
  const calls = names.flatMap((name) => indexOf(caller).calls.get(name) ?? []);
  return merge(calls.slice(0, MAX_CALLS), (expr) => {
    const call = caller.at(expr);
    if (call.kind !== "call" && call.kind !== "new") return NONE;
    const callee = calleesOf(caller, call.of).find(
      (to) => to.kind === "function" && to.unit === unit && to.callable === callable,
    );
    if (callee?.kind !== "function") return NONE;
    const { items } = call;
    // `Base.run(self, x)` passes the receiver too.
    const holder = caller.at(call.of);
    const isUnbound =
      holder.kind === "member" &&
      caller.at(items[0] ?? UNKNOWN).kind === "self" &&
      callee.entity?.definition.decorators.length === 0 &&
      caller.dialect.infersFromCallers &&
      evaluate(caller, holder.of).some(({ kind }) => kind === "type");
    const invocation = { unit: caller, expr, items: items.slice(isUnbound ? 1 : 0), constructs: false };
    const given = invocation.items.find((_, at) => parameterFor(callee, invocation, at) === position);
    return doubted(evaluate(caller, given ?? UNKNOWN), callee.doubt);
  });
}

function indexCalls(unit: Unit): CallIndex {
  const { definitions, expressions } = unit.code;
  const index: CallIndex = { declared: new Map(), calls: new Map() };
  for (const [at, definition] of definitions.entries()) {
    const value = unit.at(definition.value);
    const entity = value.kind === "function" && unit.entity(at);
    if (entity) index.declared.set(value.index, entity);
  }
  for (const [expr, call] of expressions.entries()) {
    const callee = call.kind === "call" || call.kind === "new" ? unit.at(call.of) : undefined;
    if (
      callee?.kind === "bound" ||
      callee?.kind === "member" ||
      (callee?.kind === "free" && unit.family === "ruby")
    )
      addTo(index.calls, callee.name, expr);
    else if (callee?.kind === "iteration" || callee?.kind === "element") addTo(index.calls, UNNAMED, expr);
  }
  return index;
}
