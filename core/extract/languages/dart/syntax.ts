// The grammar's trees are flat: `a.b(c)` and `p.List<T>` are runs of siblings. The first node of a run stands for it.

import { words } from "../../../base/word-lists.ts";
import { BUILTIN, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { dotted } from "../common.ts";

export const SELECTORS = words(
  "selector unconditional_assignable_selector conditional_assignable_selector argument_part cascade_section",
);
const TYPES = words("type_identifier function_type record_type void_type");
const BUILTIN_TYPES = words("int double num bool");

export const after = (node: SyntaxNode) => node.parent?.children[node.position + 1];
export const before = (node: SyntaxNode) => node.parent?.children[node.position - 1];

/** One node for each expression among the children. */
export const operandsOf = (node: SyntaxNode | undefined) =>
  node?.children.filter(({ type }) => !SELECTORS.has(type) && type !== "type_arguments") ?? [];

export const startsType = (node: SyntaxNode) =>
  TYPES.has(node.type) && node.textBefore(1) !== "." && after(node)?.type !== "function_type";

export const typesIn = (node: SyntaxNode | undefined) => node?.children.filter(startsType) ?? [];

/** The type that is written among the children. `Object` and `dynamic` say nothing of a value. */
export const typeIn = (node: SyntaxNode | undefined, walk: Walker) => walk.visit(typesIn(node)[0]);

export function typeParameters(node: SyntaxNode, walk: Walker): string[] {
  return (node.child("type_parameters")?.children ?? []).map((parameter) => {
    const name = parameter.child("type_identifier")?.text ?? "";
    walk.typeParameter(name, typeIn(parameter.child("type_bound"), walk));
    return name;
  });
}

const namedType: Rule = (node, walk) => {
  if (node.textBefore(1) === ".") return UNKNOWN;
  const path = [node];
  let next = after(node);
  for (; next?.type === "type_identifier" && next.textBefore(1) === "."; next = after(next)) path.push(next);
  const typeArguments = next?.type === "type_arguments" ? walk.visitAll(typesIn(next)) : [];
  const [first = UNKNOWN] = typeArguments;
  const { text } = node;
  if (BUILTIN_TYPES.has(text)) return BUILTIN;
  if (text === "dynamic" || text === "Object") return UNKNOWN;
  // Awaiting is not modelled, so a future counts as its value.
  if (text === "Future" || text === "FutureOr") return first;
  if (text === "Stream") return walk.make.collection(first);
  return walk.make.instance(dotted(path, walk), typeArguments);
};

/** The parameters or fields of a function type or a record type, however they are grouped. */
function slotsOf(node: SyntaxNode): SyntaxNode[] {
  return typesIn(node).length > 0 ? [node] : node.children.flatMap(slotsOf);
}

export const typeRules: Rules = {
  type_identifier: namedType,
  void_type: () => BUILTIN,
  type_arguments(node, walk) {
    if (before(node)?.type !== "type_identifier") walk.visitChildren(node);
  },
  function_type: (node, walk) =>
    walk.function(node, (callable) => {
      typeParameters(node, walk);
      callable.returns = typeIn(node, walk);
      for (const slot of node.child("parameter_type_list")?.children.flatMap(slotsOf) ?? [])
        walk.addParameter(slot.child("identifier")?.text ?? "", typeIn(slot, walk));
    }),
  record_type: (node, walk) => walk.make.list(node.children.flatMap(slotsOf).map((it) => typeIn(it, walk))),
  ...each("label library_name", () => {}),
};
