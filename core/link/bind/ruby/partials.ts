// The locals of a Rails partial, from the calls that render it by name.

import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { evaluate } from "../evaluate.ts";
import type { Unit, Values } from "../model.ts";
import { doubted, instance, merge, NONE } from "../values.ts";

const PARTIAL = /(?:^|\/)app\/views\/(.+)\/_(\w+)\.[^/]+$/;
/** The folder of views in which a view or a controller looks for a partial first. */
const HOME = /(?:^|\/)app\/(?:views\/(.+)\/[^/]+|controllers\/(.+)_controller\.rb)$/;
const MAX_RENDERS = 32;

interface Passed {
  unit: Unit;
  value: Expr;
  /** The local is each item of the value in turn. */
  isCollection?: boolean;
}

const passedByPartial = new WeakMap<Unit, Map<string, Passed[]>>();

/** The workspace objects among some values. Anything else is left unknown, so that its methods are matched by name. */
export function onlyOneType(values: Values): Values {
  const objects = values.filter((value) => value.kind === "instance" || value.kind === "type");
  return doubted(
    objects,
    new Set(objects.map(({ entity }) => entity)).size > 1 ? "several-targets" : undefined,
  );
}

/** A local is read like a method without arguments, and hides a helper of its name. */
export function partialLocal(unit: Unit, name: string): Values {
  const [, folder, partial] = PARTIAL.exec(unit.file.path) ?? [];
  if (!folder || !partial) return NONE;
  const passed = cached(passedByPartial, unit, () => findPassed(unit, folder, partial)).get(name);
  if (!passed) return NONE;
  const result = unit.world.memo.lazy(() => {
    const given = passed.slice(0, MAX_RENDERS).map(({ unit: from, value, isCollection }) => {
      const values = onlyOneType(evaluate(from, value));
      return isCollection ? values.flatMap((it) => (it.kind === "type" ? instance(it.entity) : [])) : values;
    });
    // What one caller passes says nothing about a value of unknown type from another.
    return given.every(({ length }) => length > 0) ? onlyOneType(merge(given, (values) => values)) : NONE;
  });
  return [{ kind: "native", result }];
}

function findPassed({ world, file, family }: Unit, folder: string, partial: string): Map<string, Passed[]> {
  const passed = new Map<string, Passed[]>();
  const spellers = new Set(world.snapshot.text.postings(partial.toLowerCase()).files);
  const callers = ["render", "render_to_string", "partial!", "array!", "turbo_stream"]
    .flatMap((name) => world.filesWith(TERMS.mention(name)))
    .filter(({ id, repo }) => spellers.has(id) && repo === file.repo);
  for (const unit of new Set(callers.map((caller) => world.unit(caller)))) {
    if (unit.family !== family || unit.isTest) continue;
    const [, views, controller] = HOME.exec(unit.file.path) ?? [];
    const names = [`${folder}/${partial}`, `/${folder}/${partial}`];
    if ((views ?? controller) === folder) names.push(partial);
    for (const call of unit.code.expressions)
      if (call.kind === "call")
        for (const [name, it] of localsOf(unit, call.of, call.items, names)) addTo(passed, name, it);
  }
  return passed;
}

function localsOf(unit: Unit, callee: Expr, items: Expr[], names: string[]): [string, Passed][] {
  const textAt = (expr = UNKNOWN) => {
    const text = unit.at(expr);
    return text.kind === "string" ? text.name : "";
  };
  const entries = (of: readonly Expr[]) =>
    new Map(of.map((item) => unit.at(item)).flatMap((it) => (it.kind === "entry" ? [[it.name, it.of]] : [])));
  const called = unit.at(callee);
  const isShort =
    "name" in called && /^(?:render|partial!)$/.test(called.name) && names.includes(textAt(items[0]));
  const options = entries(items);
  if (!isShort && !names.includes(textAt(options.get("partial")))) return [];
  const hash = unit.at((isShort ? items[1] : options.get("locals")) ?? UNKNOWN);
  const locals = hash.kind === "object" ? entries(hash.items) : isShort ? options : new Map<string, Expr>();
  const found = Array.from(locals, ([name, value]): [string, Passed] => [name, { unit, value }]);
  const [collection, as] = [options.get("collection"), textAt(options.get("as"))];
  const value = collection ?? options.get("object") ?? (as ? UNKNOWN : undefined);
  const own = as || names[0]?.split("/").at(-1);
  if (own && value !== undefined) found.push([own, { unit, value, isCollection: collection !== undefined }]);
  return found;
}
