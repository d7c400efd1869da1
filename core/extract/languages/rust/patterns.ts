import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { isCapitalised, typedLocal } from "../common.ts";

/** Binds the variables of a pattern to the parts of `value` that they match. */
export function bind(pattern: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (!pattern) return;
  switch (pattern.type) {
    case "identifier":
      if (isCapitalised(pattern.text)) walk.name(pattern);
      else typedLocal(pattern, value, walk);
      return;
    case "tuple_pattern":
      for (const part of pattern.children) bind(part, walk.make.item(value, part.position), walk);
      return;
    case "tuple_struct_pattern": {
      const isUnwrapped = /^(?:Some|Ok)$/.test(pattern.first?.text ?? "");
      const constructed = isUnwrapped ? UNKNOWN : walk.make.call(walk.visit(pattern.first));
      for (const [position, part] of pattern.children.slice(1).entries()) {
        const field = isUnwrapped
          ? walk.make.part("element", value)
          : walk.make.add({ kind: "argument", of: constructed, position });
        bind(part, field, walk);
      }
      return;
    }
    case "struct_pattern": {
      const type = walk.visit(pattern.first);
      for (const field of pattern.childrenOf("field_pattern")) {
        const part = walk.member(type, field.field("name"));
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

/** References, alternatives and guards pass the whole value on. */
function bindParts(pattern: SyntaxNode, value: Expr, walk: Walker): void {
  for (const part of pattern.children) {
    if (part.role === "condition") walk.visit(part);
    else bind(part, value, walk);
  }
}
