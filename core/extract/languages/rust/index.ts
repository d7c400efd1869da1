import { words } from "../../../base/word-lists.ts";
import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { builtin, each, list, returns, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { firstOperand, stringOf, subscript, typeOf } from "../common.ts";
import { callable, itemRules } from "./items.ts";
import { macroRules, resultOfMethod, unwrapItemMacros } from "./macros.ts";
import { pathRules, scopedName, surveyItems } from "./paths.ts";
import { bind } from "./patterns.ts";
import { anyBranch, keep, labelledArm, reassignment } from "./values.ts";

/** They dereference to what they hold. */
const POINTERS = words("Box Arc Rc Pin Cow ManuallyDrop MutexGuard RwLockReadGuard RwLockWriteGuard");
/** What they hold is reached by `?`, `unwrap`, a pattern or a loop. */
const CONTAINERS = words("Option Result Vec VecDeque HashSet BTreeSet");
const MAPS = words("HashMap BTreeMap");
/** `Debug::fmt(x, f)` is the method of `x`. */
const TRAIT_METHOD =
  /(?:(?:Debug|Display)::fmt|Clone::clone|Hash::hash|Future::poll|Iterator::next|Stream::poll_next)$/;

const genericType: Rule = (node, walk) => {
  const written = node.field("type_arguments")?.children.filter(({ type }) => type !== "lifetime");
  const typeArguments = walk.visitAll(written);
  const [first = UNKNOWN, second = UNKNOWN] = typeArguments;
  const head = node.field("type");
  const visited = walk.visit(head);
  const name = (head?.field("name") ?? head)?.text ?? "";
  if (POINTERS.has(name)) return first;
  if (CONTAINERS.has(name)) return walk.make.collection(first);
  if (MAPS.has(name)) return walk.make.collection(second, first);
  return walk.make.instance(
    head?.type === "scoped_identifier" ? visited : typeOf(visited, walk),
    typeArguments,
  );
};

const typeArgumentOf = new WeakMap<SyntaxNode, Expr>();

/** The result of `collect::<T>()` and others that are told what to give. */
function convertedTo(method: string, callee: SyntaxNode, result: Expr, walk: Walker): Expr {
  const type = typeArgumentOf.get(callee) ?? UNKNOWN;
  if (type <= BUILTIN || !/^(?:collect|parse|downcast(?:_ref|_mut)?)$/.test(method)) return result;
  return method === "collect" ? type : walk.make.collection(type);
}

const call: Rule = (node, walk) => {
  const written = node.field("function");
  const argumentNodes = node.field("arguments")?.children;
  const head = written?.type === "scoped_identifier" ? written.first : written;
  const wrapper = written?.type.endsWith("identifier") ? head?.text : undefined;
  if (wrapper === "Some" || wrapper === "Ok")
    return walk.make.collection(walk.visitAll(argumentNodes)[0] ?? UNKNOWN);
  const callee = walk.visit(written);
  const result = walk.call(callee, argumentNodes);
  const [member, made] = [walk.make.at(callee), walk.make.at(result)];
  if (member.kind !== "member" || made.kind !== "call") return result;
  if (wrapper && POINTERS.has(wrapper) && /^(?:new|pin|clone)$/.test(member.name)) return made.items[0];
  const [receiver] = made.items;
  if (receiver !== undefined && written?.type === "scoped_identifier" && TRAIT_METHOD.test(written.text))
    walk.make.replace(callee, { ...member, of: receiver });
  if (written?.type === "generic_function" && written.first?.type === "field_expression")
    return convertedTo(member.name, written, result, walk);
  return (written?.type === "field_expression" && resultOfMethod(member.name, member.of, walk)) || result;
};

const structExpression: Rule = (node, walk) => {
  const type = walk.visit(node.field("name"));
  for (const field of node.field("body")?.children ?? []) {
    const isNamed = field.type !== "base_field_initializer";
    const member = isNamed ? walk.member(type, field.field("field") ?? field.last) : UNKNOWN;
    keep(walk.visit(field.last), member, walk);
  }
  return type;
};

/** Visits what follows a pattern, with its variables in scope. */
function matching(node: SyntaxNode, value: Expr, body: string, walk: Walker): Expr {
  return walk.scopes.within("block", () => {
    bind(node.field("pattern"), value, walk);
    return walk.visit(node.field(body));
  });
}

const letBinding: Rule = (node, walk) => {
  const type = walk.visit(node.field("type"));
  const value = walk.visit(node.field("value"));
  walk.visit(node.field("alternative"));
  keep(value, type, walk);
  bind(node.field("pattern"), type === UNKNOWN ? value : type, walk);
};

const conditional: Rule = (node, walk) => {
  const value = walk.scopes.within("block", () => {
    walk.visit(node.field("condition"));
    return walk.visit(node.field("consequence") ?? node.field("body"));
  });
  return anyBranch(value, [value, walk.visit(node.field("alternative"))], walk);
};

/** Whether a type is the `F::Output` of a parameter `F: Future`. A future counts as what it gives. */
function isAwaited(type: SyntaxNode): boolean {
  if (type.last?.text !== "Output") return false;
  for (let item = type.parent; item; item = item.parent) {
    if (item.type !== "function_item" && item.type !== "function_signature_item" && item.type !== "impl_item")
      continue;
    const bounded = [item.field("type_parameters"), item.child("where_clause")].flatMap(
      (it) => it?.children ?? [],
    );
    if (bounded.some((it) => it.first?.text === type.first?.text && /Future\b/.test(it.text))) return true;
  }
  return false;
}

export const rust: GrammarRules = {
  grammar: "rust",
  exports: "bindings",
  prepare: unwrapItemMacros,
  rules: {
    ...itemRules,
    ...pathRules,
    ...macroRules,
    source_file(node, walk) {
      surveyItems(node, walk);
      walk.visitChildren(node);
    },
    block(node, walk) {
      surveyItems(node, walk);
      return walk.scopes.within("block", () => walk.visitAll(node.children).at(-1));
    },
    // An `if` or a `match` that ends a block is parsed as a statement, and is still the block's value.
    expression_statement(node, walk) {
      const value = walk.visit(node.first);
      return node.has(";") ? UNKNOWN : value;
    },
    ...each("attribute_item inner_attribute_item lifetime label visibility_modifier", skip),
    ...each("let_declaration let_condition", letBinding),
    ...each("if_expression while_expression", conditional),
    for_expression: (node, walk) =>
      void matching(node, walk.make.part("iteration", walk.visit(node.field("value"))), "body", walk),
    match_expression(node, walk) {
      const value = walk.visit(node.field("value"));
      const arms = node.field("body")?.children ?? [];
      const values = arms.map((arm) => matching(arm, value, "value", walk));
      const branches = values.map((it, at) => labelledArm(arms[at], it, walk));
      return anyBranch(values.find((it) => it !== UNKNOWN) ?? UNKNOWN, branches, walk);
    },
    else_clause: transparent,
    assignment_expression: reassignment,
    return_expression: returns,

    identifier: (node, walk) => (node.text === "Self" ? walk.ownType : walk.name(node)),
    self: (_, walk) => walk.scopes.scopeOf("self")?.variables?.get("self")?.current ?? walk.self,
    field_expression(node, walk) {
      const [of, field] = [walk.visit(node.first), node.field("field")];
      if (field?.type !== "integer_literal") return walk.member(of, field);
      const isTuple = walk.make.at(of).kind === "list";
      return isTuple ? walk.make.item(of, Number(field.text)) : walk.make.member(of, field.text);
    },
    generic_function(node, walk) {
      const [type] = walk.visitAll(node.field("type_arguments")?.children);
      if (type !== undefined) typeArgumentOf.set(node, type);
      return walk.visit(node.first);
    },
    call_expression: call,
    struct_expression: structExpression,
    closure_expression: callable,
    ...each("try_expression index_expression", subscript),
    ...each(
      "parenthesized_expression reference_expression unary_expression await_expression type_cast_expression unsafe_block async_block",
      transparent,
    ),
    ...each("tuple_expression tuple_type array_expression", list),
    ...each("string_literal raw_string_literal", stringOf("string_content escape_sequence")),
    ...each("integer_literal float_literal boolean_literal primitive_type", builtin),

    type_identifier: (node, walk) => (node.text === "Self" ? walk.self : walk.make.instance(walk.name(node))),
    scoped_type_identifier: (node, walk) =>
      isAwaited(node)
        ? walk.make.instance(walk.mention(node.first?.text ?? ""))
        : walk.make.instance(scopedName(node, walk) ?? UNKNOWN),
    ...each("generic_type generic_type_with_turbofish", genericType),
    ...each(
      "reference_type pointer_type dynamic_type abstract_type type_binding higher_ranked_trait_bound",
      transparent,
    ),
    bounded_type: firstOperand,
    array_type: (node, walk) => walk.make.collection(walk.visitAll(node.children)[0] ?? UNKNOWN),
    function_type: (node, walk) =>
      walk.function(node, (callable) => {
        for (const type of node.field("parameters")?.children ?? []) {
          walk.addParameter("", walk.visit(type.type === "parameter" ? type.last : type));
        }
        callable.returns = walk.visit(node.field("return_type"));
      }),
  },
};
