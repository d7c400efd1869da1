import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { isCapitalised, typedLocal, typeOf } from "../common.ts";

/** Binds the variables of a pattern to the parts of `value` that they match. */
export function bind(pattern: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (!pattern) return;
  switch (pattern.type) {
    case "identifier":
      if (isCapitalised(pattern.text)) walk.name(pattern);
      else typedLocal(pattern, value, walk);
      return;
    case "tuple_pattern":
      bindInOrder(pattern, (position) => walk.make.item(value, position), walk);
      return;
    case "tuple_struct_pattern":
      bindInOrder(pattern, fieldsOf(pattern.first, value, walk), walk);
      return;
    case "struct_pattern": {
      const type = walk.visit(pattern.first);
      for (const field of pattern.childrenOf("field_pattern")) {
        const name = field.field("name");
        const part =
          isVariant(pattern.first) && name ? fieldOfVariant(type, name.text, walk) : walk.member(type, name);
        if (field.field("pattern")) bind(field.field("pattern"), part, walk);
        else typedLocal(field.field("name"), part, walk);
      }
      return;
    }
    case "slice_pattern":
      for (const part of pattern.children) bind(part, UNKNOWN, walk);
      return;
    default:
      if (pattern.type.endsWith("_pattern")) bindParts(pattern, value, walk);
      else walk.visit(pattern);
  }
}

/** Binds the parts of `(a, _, b)`. A `_` is no node, so places are told by the commas. After `..` they are unknown. */
function bindInOrder(pattern: SyntaxNode, valueAt: (position: number) => Expr, walk: Walker): void {
  const { text, from } = pattern;
  let [position, end] = [0, from];
  for (const part of pattern.children) {
    const gap = text.slice(end - from, part.from - from).replace(/\/\/.*|\/\*[^*]*/g, "");
    position += part.type === "remaining_field_pattern" ? Number.NaN : gap.split(",").length - 1;
    end = part.to;
    if (part.role !== "type") bind(part, Number.isNaN(position) ? UNKNOWN : valueAt(position), walk);
  }
}

/** What each place of a pattern such as `Event::Paid(a, b)` takes from a value. */
function fieldsOf(path: SyntaxNode | undefined, value: Expr, walk: Walker): (position: number) => Expr {
  // Polling is not modelled.
  if (/^(?:Poll::)?Ready$/.test(path?.text ?? "")) return () => value;
  if (/^(?:Some|Ok)$/.test(path?.text ?? "")) return () => walk.make.part("element", value);
  // The matched value knows its type arguments, and the variant that a local `use Enum::*` means.
  const own = walk.make.member(value, (path?.field("name") ?? path)?.text ?? "");
  const constructed = walk.make.call(walk.make.either([own, walk.visit(path)]));
  return (position) => {
    const field = walk.make.add({ kind: "argument", of: constructed, position });
    return isVariant(path) ? field : walk.make.either([field, walk.make.member(value, `${position}`)]);
  };
}

const isVariant = (path: SyntaxNode | undefined) =>
  path?.field("path") !== undefined && isCapitalised(path.text.split("::").at(-2) ?? "");

/** A variant's fields are the parameters of the function that it is. */
function fieldOfVariant(type: Expr, name: string, walk: Walker): Expr {
  const constructed = walk.make.call(typeOf(type, walk), [walk.make.entry(name, UNKNOWN)]);
  return walk.make.add({ kind: "argument", of: constructed, position: 0 });
}

/** References, alternatives and guards pass the whole value on. */
function bindParts(pattern: SyntaxNode, value: Expr, walk: Walker): void {
  for (const part of pattern.children) {
    if (part.role === "condition") walk.visit(part);
    else bind(part, value, walk);
  }
}
