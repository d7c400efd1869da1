import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, builtin, each, list, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import {
  construct,
  dotted,
  firstOperand,
  isLocal,
  stringOf,
  typedLocal,
  typeOf,
  valueBlock,
} from "../common.ts";
import { bind, declarationRules, parameter, typeIn } from "./declarations.ts";
import { repair, spelt } from "./repair.ts";

const OPERATIONS =
  /^(?:additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|infix|range|prefix|try|await)_expression$/;

const argumentsOf = (suffix: SyntaxNode | undefined) => [
  ...(suffix?.child("value_arguments")?.children ?? []),
  ...(suffix?.childrenOf("lambda_literal") ?? []),
];

const isImplicitMember = (node: SyntaxNode) => node.type === "prefix_expression" && node.startsWith(".");

/** The grammar reads `a + f(x)` as a call of `a + f`. This visits the rest and gives the last operand. */
function lastOperand(node: SyntaxNode | undefined, walk: Walker): Expr {
  if (!node || !OPERATIONS.test(node.type) || isImplicitMember(node)) return walk.visit(node);
  walk.visitAll(node.children.slice(0, -1));
  return lastOperand(node.last, walk);
}

const call: Rule = (node, walk) => {
  const isTrailing = node.first?.type === "call_expression" && node.last?.first?.type === "lambda_literal";
  const inner = isTrailing && node.first ? node.first : node;
  const argumentNodes = [...argumentsOf(inner.last), ...(isTrailing ? argumentsOf(node.last) : [])];
  let callee = lastOperand(inner.first, walk);
  if (inner.last?.startsWith("[")) {
    walk.visitAll(argumentNodes);
    return walk.make.part("element", callee);
  }
  // `let request = request(url)` and a parameter named like a method leave the method callable.
  const isVariable = inner.first?.type === "simple_identifier" && isLocal(inner.first.text, walk);
  if (isVariable && walk.make.at(callee).kind === "instance") callee = walk.member(walk.self, inner.first);
  return walk.call(callee, argumentNodes);
};

/** The conditions of `if`, `guard` and `while` are a flat run of children. */
function conditions(node: SyntaxNode, walk: Walker): void {
  const { children } = node;
  for (let at = 0; at < children.length; at++) {
    const child = children[at] ?? node;
    if (child.role === "bound_identifier") {
      const annotation = children[at + 1]?.type === "type_annotation" ? children[++at] : undefined;
      const gap = node.text.slice(
        (children[at]?.to ?? 0) - node.from,
        (children[at + 1]?.from ?? 0) - node.from,
      );
      const value = gap.trim() === "=" ? walk.visit(children[++at]) : walk.name(child);
      if (child.text !== "self") typedLocal(child, annotation ? walk.visit(annotation.last) : value, walk);
    } else if (child.type !== "simple_identifier" || node.text[child.from - node.from - 1] !== ".") {
      walk.visit(child);
    }
  }
}

const lambda: Rule = (node, walk) =>
  walk.function(node, () => {
    const written = node.child("lambda_function_type")?.child("lambda_function_type_parameters");
    for (const child of written?.children ?? []) parameter(child, walk);
    if (!written) for (const name of ["$0", "$1"]) walk.parameter(name);
    walk.returns(walk.visit(node.child("statements")));
  });

export const swift: GrammarRules = {
  grammar: "swift",
  exports: "explicit",
  implicitSelf: true,
  repair,
  rules: {
    ...declarationRules,
    import_declaration: (node, walk) =>
      walk.open(walk.import(node.child("identifier")?.first?.text ?? "", node.line)),
    attribute: (node, walk) =>
      walk.call(
        typeOf(walk.visit(node.first), walk),
        node.children.slice(1).filter(({ type }) => type !== "simple_identifier"),
      ),
    ...each("availability_condition key_path_expression type_constraints", skip),

    statements: valueBlock,
    guard_statement: conditions,
    ...each("if_statement while_statement", (node, walk) =>
      walk.scopes.within("block", () => conditions(node, walk)),
    ),
    for_statement: (node, walk) =>
      walk.scopes.within("block", () => {
        bind(node.field("item"), walk.make.part("iteration", walk.visit(node.field("collection"))), walk);
        walk.visitAll(node.fields(""));
      }),
    ...each("switch_entry catch_block", block),
    pattern: (node, walk) => bind(node, UNKNOWN, walk),
    control_transfer_statement: (node, walk) => walk.returns(walk.visit(node.field("result") ?? node.last)),

    simple_identifier: (node, walk) => (node.text === "Self" ? walk.ownType : walk.name(spelt(node))),
    self_expression: (_, walk) => walk.self,
    super_expression: (_, walk) => walk.super,
    navigation_expression(node, walk) {
      const [of, name] = [lastOperand(node.first, walk), node.last?.last];
      return name?.text === "self" ? of : walk.member(of, name && spelt(name));
    },
    // In `.name` the type is whichever is expected there, which the syntax does not say.
    prefix_expression: (node, walk) =>
      isImplicitMember(node) ? walk.member(UNKNOWN, node.last) : walk.visit(node.last),
    call_expression: call,
    constructor_expression: (node, walk) => construct(walk.visit(node.first), argumentsOf(node.last), walk),
    value_argument(node, walk) {
      const [label, value] = [node.field("name"), walk.visit(node.field("value"))];
      return label ? walk.make.entry(label.text, value) : value;
    },
    lambda_literal: lambda,
    ...each("postfix_expression nil_coalescing_expression optional_type", firstOperand),
    ...each("try_expression await_expression as_expression opaque_type existential_type", transparent),
    tuple_expression(node, walk) {
      const values = walk.visitAll(node.fields("value"));
      return values.length === 1 ? values[0] : walk.make.list(values);
    },
    array_literal: list,
    line_string_literal: stringOf("line_str_text str_escaped_char"),
    ...each("integer_literal real_literal boolean_literal", builtin),

    user_type(node, walk) {
      if (node.text === "Self") return walk.self;
      const typeArguments = walk.visitAll(node.child("type_arguments")?.children);
      return walk.make.instance(dotted(node.childrenOf("type_identifier"), walk), typeArguments);
    },
    array_type: (node, walk) => walk.make.collection(walk.visit(node.last)),
    dictionary_type(node, walk) {
      const [key = UNKNOWN, value = UNKNOWN] = walk.visitAll(node.children);
      return walk.make.collection(value, key);
    },
    tuple_type(node, walk) {
      const types = node.children.map((item) => walk.visit(typeIn(item)));
      return types.length === 1 ? types[0] : walk.make.list(types);
    },
    function_type: (node, walk) =>
      walk.function(node, (callable) => {
        for (const item of node.first?.children ?? []) walk.addParameter("", walk.visit(typeIn(item)));
        callable.returns = walk.visit(node.last);
      }),
  },
};
