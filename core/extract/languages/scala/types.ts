import { words } from "../../../base/word-lists.ts";
import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each, list, transparent } from "../../walk/rules.ts";
import type { Rules, Walker } from "../../walk/walker.ts";
import { firstOperand, isCapitalised, typeOf } from "../common.ts";

const BUILTIN_TYPES = words("Int Long Double Float Boolean Unit Byte Short Char");
/** Their `map`, `foreach` and `for` give their last type argument. */
const CONTAINERS = words("Option Seq List Vector Set Array Iterable Iterator IndexedSeq Future Try Either");

export const typeRules: Rules = {
  type_identifier(node, walk) {
    if (BUILTIN_TYPES.has(node.text)) return BUILTIN;
    return /^Any(?:Ref)?$/.test(node.text) ? UNKNOWN : walk.make.instance(walk.name(node));
  },
  stable_type_identifier: (node, walk) => walk.make.instance(walk.member(walk.visit(node.first), node.last)),
  stable_identifier: (node, walk) => walk.member(walk.visit(node.first), node.last),
  projected_type: (node, walk) => walk.make.instance(walk.member(walk.visit(node.first), node.last)),
  generic_type(node, walk) {
    const name = node.first?.text ?? "";
    const type = typeOf(walk.visit(node.first), walk);
    const typeArguments = walk.visitAll(node.last?.children);
    const isContainer = CONTAINERS.has(name) && !walk.scopes.scopeOf(name);
    return isContainer
      ? walk.make.collection(typeArguments.at(-1) ?? UNKNOWN)
      : walk.make.instance(type, typeArguments);
  },
  function_type: (node, walk) =>
    walk.function(node, (callable) => {
      for (const type of node.field("parameter_types")?.children ?? [])
        walk.addParameter("", walk.visit(type));
      callable.returns = walk.visit(node.field("return_type"));
    }),
  repeated_parameter_type: (node, walk) => walk.make.collection(walk.visit(node.first)),
  tuple_type: (node, walk) => (node.children.length > 1 ? list : transparent)(node, walk),
  ...each("compound_type infix_type", (node, walk) =>
    walk.make.either(walk.visitAll(node.children.filter(({ role }) => role !== "operator"))),
  ),
  ...each("lazy_parameter_type annotated_type singleton_type upper_bound", firstOperand),
};

export function typeParameters(node: SyntaxNode, walk: Walker): string[] {
  const parts = node.child("type_parameters")?.children ?? [];
  return parts.flatMap((part, at) => {
    const name = part.role === "name" ? part : part.field("name");
    if (!name) {
      if (part.type.endsWith("bound") && part.type !== "upper_bound") walk.visit(part);
      return [];
    }
    const bound = [part.child("upper_bound"), parts[at + 1]].find((it) => it?.type === "upper_bound");
    walk.typeParameter(name.text, walk.visit(bound));
    return name.text;
  });
}

/** Gives each variable of a pattern to `bind`, with the part of `value` that it takes. Returns what the pattern matches. */
export function pattern(
  node: SyntaxNode | undefined,
  value: Expr,
  walk: Walker,
  bind = (name: SyntaxNode, held: Expr) => walk.local(name.text, held),
): Expr {
  const inner = (part: SyntaxNode | undefined, held: Expr) => pattern(part, held, walk, bind);
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "identifier":
      if (isCapitalised(node.text) || node.startsWith("`")) walk.name(node);
      else bind(node, value);
      return value;
    case "typed_pattern":
      return inner(node.first, walk.visit(node.field("type")));
    case "capture_pattern":
      return inner(node.first, inner(node.last, value));
    case "case_class_pattern": {
      const type = walk.visit(node.first);
      const isFilled = /^(?:Some|Success|Right)$/.test(node.first?.text ?? "");
      for (const part of node.fields("pattern"))
        inner(part, isFilled ? walk.make.part("element", value) : UNKNOWN);
      return type;
    }
    case "tuple_pattern":
      for (const part of node.children) inner(part, walk.make.item(value, part.position));
      return value;
    default:
      if (!node.type.endsWith("_pattern")) return walk.visit(node);
      for (const part of node.children) if (part.role !== "operator") inner(part, UNKNOWN);
      return value;
  }
}
