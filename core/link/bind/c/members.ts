/** What C++ reaches through smart pointers, containers and overloaded operators. */

import { ARROW, type Expr } from "../../../extract/code.ts";
import { resultOfAnyCall } from "../callables.ts";
import { dereference, evaluate } from "../evaluate.ts";
import { precomputed } from "../memo.ts";
import type { Unit, Value, ValueOf, Values } from "../model.ts";
import { withConstraints } from "../substitute.ts";
import { memberOfType } from "../type-members.ts";
import { BUILTINS, each, NONE, named } from "../values.ts";

const POINTER = /(?:_ptr|refptr|Ptr|Pointer|^optional|^reference_wrapper)$/;
const GIVES_POINTEE = /^(?:get|release|value|value_or|data)$/;
const POINTER_METHOD = /^(?:reset|swap|has_value|use_count|expired|emplace)$/;
/** An iterator counts as what it points to. */
const GIVES_ELEMENT = /^(?:at|front|back|top|emplace_back|data)$/;
const GIVES_ITERATOR = /^(?:c?r?(?:begin|end)|find|lower_bound|upper_bound)$/;

const giving = (result: () => Values): Values => [{ kind: "native", result }];

function pointee(value: Value): Values | undefined {
  const isPointer =
    value.kind === "external" && value.path.at(-1) === "()" && POINTER.test(value.path.at(-2) ?? "");
  return isPointer ? value.typeArguments?.[0]?.() : undefined;
}

function resultOfOperator(value: Value, operator: string): Values {
  if (value.kind !== "instance") return NONE;
  return each(dereference(memberOfType(value, `operator${operator}`)), resultOfAnyCall);
}

/** A member that the workspace does not declare for this value. Undefined leaves it to the general rules. */
export function cMember(unit: Unit, value: Value, name: string): Values | undefined {
  const { evaluator, memo } = unit.world;
  const held = pointee(value);
  if (name === ARROW) {
    const target = held ?? resultOfOperator(value, "->");
    return held || target.length > 0 ? target : [value];
  }
  if (held) {
    if (GIVES_POINTEE.test(name)) return giving(() => held);
    if (name === "lock") return giving(() => [value]);
    return POINTER_METHOD.test(name) ? BUILTINS : memo.step(() => evaluator.memberOf(unit, held, name));
  }
  if (value.kind === "list" && /^(?:first|second)$/.test(name))
    return value.items[Number(name === "second")]?.();
  if (value.kind === "collection") return containerMember(value, name);
  if (value.kind !== "instance" || memberOfType(value, name).length > 0) return undefined;
  const target = resultOfOperator(value, "->").filter((it) => it.kind === "instance");
  return target.length > 0
    ? each(target, (it) => (it.kind === "instance" ? memberOfType(it, name) : NONE))
    : undefined;
}

function containerMember({ element, key }: ValueOf<"collection">, name: string): Values {
  if (GIVES_ELEMENT.test(name)) return giving(element);
  if (!GIVES_ITERATOR.test(name)) return BUILTINS;
  const target = key ? precomputed<Value>([{ kind: "list", items: [key, element] }]) : element;
  return giving(() => [
    { kind: "external", module: "", path: ["iterator_ptr", "()"], typeArguments: [target] },
  ]);
}

/** A part of what is no array: the field at a place, the result of `operator[]`, or what a pointer points to. */
export function partInC(unit: Unit, expr: Expr): Values {
  const part = unit.at(expr);
  if (part.kind !== "item" && part.kind !== "element") return NONE;
  return each(withConstraints(evaluate(unit, part.of)), (value) => {
    if (value.kind !== "instance") return (part.kind === "element" && pointee(value)) || NONE;
    if (part.kind !== "item")
      return memberOfType(value, "operator[]").length > 0 ? resultOfOperator(value, "[]") : [value];
    const field = value.entity.children.filter(({ kind }) => kind === "field")[part.position];
    return field ? [named(field)] : NONE;
  });
}
