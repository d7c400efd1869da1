// What Laravel adds to the meaning of PHP's expressions.
import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import { closestFile } from "../../../store/closest.ts";
import { evaluate } from "../evaluate.ts";
import { precomputed } from "../memo.ts";
import type { Entity, Unit, Value, Values } from "../model.ts";
import { doubted, each, instance, merge, NONE, unknown } from "../values.ts";
import { eloquentMember, instancesOfTypes, models } from "./eloquent.ts";
import { useOf } from "./magic-names.ts";
import { viewVariable } from "./view-data.ts";

const QUERY_TYPE = /^Illuminate\\(?:Contracts\\)?Database\\Eloquent(?:\\Relations:|:Builder$)/;
const FROM_CONTAINER = /^(?:app|resolve|(?:app\.\(\)|App|[\w.()]{1,80}\.app)\.make(?:With)?)$/;
const SIGNED_IN = /^(?:auth\.\(\)|Auth|request\.\(\)|(?:Form)?Request\.\(\))\.user$/;

const scopeParameters = new WeakMap<Unit, Map<Expr | string, Entity>>();

/** `usual` is what the expression means in plain PHP. */
export function withLaravel(unit: Unit, expr: Expr, usual: Values): Values {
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
      return each(evaluate(unit, of), (holder) => eloquentMember(unit, holder, name, useOf(unit, expr)));
    }
    case "call":
      return each(evaluate(unit, expression.of), (callee) => helperResult(unit, callee, expression.items));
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
  const values = merge(unit.code.written.get(expr) ?? NONE, (value) => evaluate(unit, value));
  const known = values.filter((it) => (it.kind === "collection" && it.eloquent) || it.kind === "instance");
  if (known.length > 0 || !QUERY_TYPE.test(`${type.module}:${type.path[0]}`)) return known;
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

function helperResult(unit: Unit, callee: Value, [first = UNKNOWN]: readonly Expr[]): Values {
  if (callee.kind !== "external" || !/^(?:$|Illuminate\\)/.test(callee.module)) return NONE;
  const path = callee.path.join(".");
  if (FROM_CONTAINER.test(path)) return instancesOfTypes(evaluate(unit, first));
  return SIGNED_IN.test(path) && first === UNKNOWN ? userModels(unit) : NONE;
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
