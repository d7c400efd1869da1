// What PHP and Laravel add to the meaning of expressions.
import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import { closestFile } from "../../../store/closest.ts";
import { evaluate, resolve } from "../evaluate.ts";
import { precomputed } from "../memo.ts";
import type { Entity, Unit, Value, Values } from "../model.ts";
import { doubted, each, instance, merge, NONE, unknown } from "../values.ts";
import { instancesOfTypes, models } from "./eloquent.ts";
import { TO_ONE, useOf } from "./magic-names.ts";
import { addedMember, arrayFunctionResult, entryTaken, iterated } from "./members.ts";
import { viewVariable } from "./view-data.ts";

const QUERY_TYPE = /^Illuminate\\(?:Contracts\\)?Database\\Eloquent(?:\\Relations:|:Builder$)/;
const FROM_CONTAINER = /^(?:app|resolve|(?:app\.\(\)|App|[\w.()]{1,80}\.app)\.make(?:With)?)$/;
const APP_CONFIG = /(?:^|\/)[cC]onfig\/app\.php$/;
const SIGNED_IN = /^(?:auth\.\(\)|Auth|request\.\(\)|(?:Form)?Request\.\(\))\.user$/;

const scopeParameters = new WeakMap<Unit, Map<Expr | string, Entity>>();

/** `usual` is what the expression means by the rules that all languages share. */
export function inPhp(unit: Unit, expr: Expr, usual: Values): Values {
  const [only] = usual;
  if (only?.kind === "external" && only.module === "" && usual.length === 1) {
    const expression = unit.at(expr);
    const isBare = unit.at(expression.kind === "instance" ? expression.of : expr).kind === "free";
    const isLocal = isBare && unit.world.modules.factsOf(unit.file).namespaces.length > 0;
    // A bare class name does not leave its namespace, so this one is missing, as in a comment that is out of date.
    const isBase = () => unit.code.definitions.some(({ bases }) => bases.includes(expr));
    if (isLocal && expression.kind === "instance" && !isBase()) return NONE;
    const aliased = !isLocal && only.path.length === 1 ? classAliased(unit, only.path[0] ?? "") : NONE;
    if (aliased.length > 0) return aliased;
  }
  const keyed = entryTaken(unit, expr);
  if (keyed) return keyed;
  const added = addedTo(unit, expr, usual);
  return added.length === 0 ? usual : merge([added, usual], (values) => values);
}

function addedTo(unit: Unit, expr: Expr, usual: Values): Values {
  const expression = unit.at(expr);
  switch (expression.kind) {
    case "member": {
      const { of, name } = expression;
      if (name.startsWith("$")) return viewVariable(unit, name.slice(1));
      if (unit.at(of).kind === "import") return NONE;
      return addedMember(unit, of, name, useOf(unit, expr), usual);
    }
    case "call":
      return each(evaluate(unit, expression.of), (callee) => helperResult(unit, callee, expression.items));
    case "element":
      return each(evaluate(unit, expression.of), iterated);
    case "parameter":
      return scopeQuery(unit, `${expression.index} ${expression.position}`);
    case "instance":
      return each(usual, (type) => behindType(unit, expr, type));
    default:
      return NONE;
  }
}

/** A type of the framework, such as `HasMany` or `Collection`, does not say of which model. The value may. */
function behindType(unit: Unit, expr: Expr, type: Value): Values {
  if (type.kind !== "external" || !type.module.startsWith("Illuminate\\")) return NONE;
  const values = merge(unit.outward.written.get(expr) ?? NONE, (value) => evaluate(unit, value));
  const known = values.filter((it) => (it.kind === "collection" && it.eloquent) || it.kind === "instance");
  if (known.length > 0) return known;
  const [name = ""] = type.path;
  const [first, last] = [type.typeArguments?.[0], type.typeArguments?.at(-1)];
  if (!QUERY_TYPE.test(`${type.module}:${name}`))
    return last && /Collection$/.test(name) ? [models("loaded", last)] : NONE;
  if (first)
    return [models(TO_ONE.test(name.replace(/^./, (it) => it.toLowerCase())) ? "to-one" : "query", first)];
  const ofScope = scopeQuery(unit, expr);
  return ofScope.length > 0 ? ofScope : [models("query", unknown)];
}

/** A scope's first parameter is a query of its class. It is known by its type, or else by its function and position. */
function scopeQuery(unit: Unit, parameter: Expr | string): Values {
  const classes = cached(scopeParameters, unit, () => {
    const found = new Map<Expr | string, Entity>();
    for (const [index, { name }] of unit.declarations.entries()) {
      const scope = /^scope[A-Z]/.test(name) ? unit.entity(index) : undefined;
      const value = unit.at(scope?.definition.value ?? UNKNOWN);
      if (scope?.parent && value.kind === "function")
        found.set(scope.callable?.parameters[0]?.type || `${value.index} 0`, scope.parent);
    }
    return found;
  });
  const model = classes.get(parameter);
  return model ? [models("query", precomputed([instance(model)]))] : NONE;
}

function helperResult(unit: Unit, callee: Value, items: readonly Expr[]): Values {
  const [first = UNKNOWN] = items;
  if (callee.kind !== "external" || !/^(?:$|Illuminate\\)/.test(callee.module)) return NONE;
  const path = callee.path.join(".");
  if (FROM_CONTAINER.test(path)) return instancesOfTypes(evaluate(unit, first));
  return SIGNED_IN.test(path) && first === UNKNOWN
    ? userModels(unit)
    : arrayFunctionResult(unit, path, items);
}

/** The class of the workspace that `config/app.php` gives a global name. */
function classAliased({ world, file }: Unit, name: string): Values {
  const found = /^[A-Z]/.test(name) && closestFile(file, world.snapshot.filesMatching(APP_CONFIG));
  if (!found || found.repo !== file.repo) return NONE;
  const unit = world.unit(found);
  return world.memo.keyed(unit.nameCells, `alias ${name}`, () =>
    merge(unit.code.expressions, (entry) =>
      entry.kind === "entry" && entry.name === name ? resolve(unit, entry.of) : NONE,
    ).filter((value) => value.kind === "named" && value.entity.isContainer),
  );
}

/** The models that `config/auth.php` names, or else the one that a new project has. */
function userModels({ world, file }: Unit): Values {
  const find = (pattern: RegExp) => closestFile(file, world.snapshot.filesMatching(pattern));
  const found = find(/(?:^|\/)config\/auth\.php$/) ?? find(/(?:^|\/)app\/Models\/User\.php$/);
  const unit = found && world.unit(found);
  if (!unit) return NONE;
  return world.memo.keyed(unit.nameCells, "user models", () => {
    const declared = unit.entitiesNamed("User").map((it) => instance(it));
    const named = merge(unit.code.expressions, (entry) => {
      if (entry.kind !== "entry" || entry.name !== "model") return NONE;
      const value = unit.at(entry.of);
      return instancesOfTypes(evaluate(unit, value.kind === "call" ? (value.items[1] ?? UNKNOWN) : entry.of));
    });
    return declared.length > 0 ? declared : doubted(named, named.length > 1 ? "several-targets" : undefined);
  });
}
