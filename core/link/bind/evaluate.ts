import type { Expr } from "../../extract/code.ts";
import { keeping } from "./companions.ts";
import { Cell } from "./memo.ts";
import type { Entity, Unit, Values } from "./model.ts";
import { substituteAll } from "./substitute.ts";
import { BUILTINS, each, NONE, named } from "./values.ts";

/** What an expression means. A name or member gives the declaration it names, which `dereference` looks into. */
export function resolve(unit: Unit, expr: Expr): Values {
  const expression = unit.at(expr);
  switch (expression.kind) {
    case "unknown":
      return NONE;
    case "builtin":
      return BUILTINS;
    case "string":
      return [{ kind: "string", text: expression.name }];
    case "function":
      return [{ kind: "function", unit, callable: expression.index, pending: NONE }];
    case "declaration": {
      const entity = unit.entity(expression.index);
      return entity ? [named(entity)] : NONE;
    }
    default:
      unit.cells[expr] ??= new Cell(() => unit.world.evaluator.meaningOf(unit, expr));
      return unit.world.memo.read(unit.cells[expr]);
  }
}

/** The values that an expression may have. None of them is `named`. */
export function evaluate(unit: Unit, expr: Expr): Values {
  return dereference(resolve(unit, expr));
}

/** Replaces each named declaration with its values. */
export function dereference(values: Values): Values {
  if (!values.some((value) => value.kind === "named")) return values;
  return each(inValuePosition(values), (value) => {
    if (value.kind !== "named") return [value];
    return substituteAll(value.entity.unit.world.memo, valuesOf(value.entity), value.pending);
  });
}

/** Where a type and a value share a name, keeps the value, as code that runs does. */
export function inValuePosition(all: Values): Values {
  if (all.length < 2) return all;
  const values = keeping("object", all);
  const entities = values.flatMap((value) => (value.kind === "named" ? value.entity : []));
  const onlyType = ({ kind }: Entity) => kind === "type" || kind === "interface";
  const hidden = entities.filter(
    (type) => onlyType(type) && entities.some((other) => other.name === type.name && !onlyType(other)),
  );
  return hidden.length === 0
    ? values
    : values.filter((value) => value.kind !== "named" || !hidden.includes(value.entity));
}

function valuesOf(entity: Entity): Values {
  if (entity.isContainer) return [{ kind: "type", entity }];
  return entity.remember("value", () => {
    const values = evaluate(entity.unit, entity.definition.value);
    if (!entity.isFunction) return values;
    return values.map((value) => (value.kind === "function" && !value.entity ? { ...value, entity } : value));
  });
}

/** The declarations that the subject of an extension, or of `self`, names. */
export function typesNamed(unit: Unit, expr: Expr): Entity[] {
  return resolve(unit, expr).flatMap((value) =>
    value.kind === "named" || value.kind === "type" || value.kind === "instance" ? value.entity : [],
  );
}
