import { type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { nameOf, spelling } from "./literals.ts";
import { isText } from "./texts.ts";

export const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"]);

/** Calls `bind` for each name of a destructuring pattern, with the part of `value` that it gets. */
export function destructure(
  pattern: SyntaxNode | undefined,
  value: Expr,
  walk: Walker,
  bind: (name: SyntaxNode, value: Expr) => void,
): void {
  switch (pattern?.type) {
    case undefined:
      return;
    case "identifier":
    case "shorthand_property_identifier_pattern":
      bind(pattern, value);
      return;
    case "assignment_pattern":
    case "object_assignment_pattern":
      destructure(pattern.first, walk.make.either([value, walk.visit(pattern.field("right"))]), walk, bind);
      return;
    case "rest_pattern":
      destructure(pattern.first, value, walk, bind);
      return;
    case "array_pattern":
      for (const [position, part] of positioned(pattern)) {
        destructure(part, part.type === "rest_pattern" ? value : walk.make.item(value, position), walk, bind);
      }
      return;
    case "object_pattern":
      for (const part of pattern.children) {
        const key = part.first ?? part;
        const target = part.field("value") ?? part;
        if (key.type === "computed_property_name") walk.visit(key);
        destructure(target, part.type === "rest_pattern" ? value : takeMember(value, key, walk), walk, bind);
      }
      return;
    default:
      walk.visit(pattern);
  }
}

/** The items of an array pattern, with holes counted. The tree keeps no commas. */
function positioned({ children, text, from }: SyntaxNode): [number, SyntaxNode][] {
  let position = 0;
  let read = 0;
  return children.map((part) => {
    position += text.slice(read, part.from - from).split(",").length - 1;
    read = part.to - from;
    return [position, part];
  });
}

function takeMember(value: Expr, key: SyntaxNode, walk: Walker): Expr {
  if (walk.make.at(value).kind === "import")
    return walk.naming("import", nameOf(key), walk.take(value, spelling(key)));
  return walk.member(value, nameOf(key));
}

export function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const constraint = walk.visit(parameter.field("constraint")?.first);
    const fallback = walk.visit(parameter.field("value")?.first);
    walk.typeParameter(
      parameter.field("name")?.text ?? "",
      constraint === UNKNOWN ? fallback : constraint,
      definition,
    );
  }
}

function parameter(node: SyntaxNode, walk: Walker): void {
  const pattern = node.field("pattern") ?? node.field("name") ?? node;
  const decorators = node.childrenOf("decorator").map(({ first }) => walk.visit(first));
  const type = walk.withParts(walk.visit(node.field("type")), decorators);
  const fallback = walk.visit(node.field("value"));
  if (pattern.type === "this") return;
  const name = pattern.type === "identifier" ? pattern.text : "";
  const given = walk.addParameter(pattern.type === "rest_pattern" ? SPREAD : name, type);
  if (type !== UNKNOWN && walk.make.at(fallback).kind !== "function") walk.written(fallback, given);
  const value = type === UNKNOWN && fallback !== UNKNOWN ? walk.make.either([given, fallback]) : given;
  destructure(pattern, value, walk, ({ text }, part) =>
    walk.local(text, part, type === UNKNOWN ? UNKNOWN : part),
  );
  if (node.child("accessibility_modifier") || node.has("readonly")) walk.assignMember(name, value);
}

/** Any function, method or signature, from its type parameters to its body. */
export function callable(node: SyntaxNode, walk: Walker): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk);
    const single = node.field("parameter");
    for (const each of single ? [single] : (node.field("parameters")?.children ?? [])) parameter(each, walk);
    callable.returns = walk.visit(node.field("return_type") ?? node.field("type"));
    const body = node.field("body");
    // An expression of its own keeps the texts that the body returns.
    if (body && isText(node.field("return_type"))) callable.returns = walk.make.add({ kind: "builtin" });
    if (body?.type === "statement_block") walk.visitChildren(body);
    else if (body) walk.returns(walk.visit(body));
  });
}

/** A function that is no method. Unless it is an arrow, it has a `this` of its own. */
export function plainFunction(node: SyntaxNode, walk: Walker): Expr {
  return node.type === "arrow_function" ? callable(node, walk) : walk.withoutSelf(() => callable(node, walk));
}
