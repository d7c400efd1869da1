import { words } from "../../../base/word-lists.ts";
import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import type { Name } from "../../walk/recorder.ts";
import { builtin, each, list, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import {
  concatenation,
  dotted,
  firstOperand,
  isCapitalised,
  isLocal,
  stringOf,
  subscript,
  typedLocal,
  typeLiteral,
  valueBlock,
} from "../common.ts";
import { importPath } from "../jvm.ts";
import { bind, declarationRules, nameOf, RECEIVER, setReceiver, typeIn } from "./declarations.ts";
import { DOT, prepare, repair } from "./repair.ts";
import { narrowed, smartCastRules } from "./smart-casts.ts";

/** The standard library's functions that hand their receiver to a lambda, or give it back. */
const PASSES_IT = words("let also use takeIf takeUnless");
const PASSES_THIS = words("apply run");
const PASSES_ITEMS = words(
  "forEach map mapNotNull flatMap filter filterNot any all none first find onEach firstOrNull joinToString count sumOf",
);
const RETURNS_RECEIVER = words("apply also takeIf takeUnless filter filterNot onEach toList");
const RETURNS_RESULT = words("let run use with");

const OPERATIONS = /^(?:additive|multiplicative|elvis|prefix|infix|range)_expression$/;

/** What a scope function says of the lambda that follows it. */
const given = new WeakMap<SyntaxNode, { it?: Expr; self?: Expr }>();

/** The value of each lambda's last statement. */
const returned = new WeakMap<SyntaxNode, Expr>();

const argumentsOf = (suffix: SyntaxNode | undefined) => [
  ...(suffix?.child("value_arguments")?.children ?? []),
  ...(suffix?.child("annotated_lambda")?.childrenOf("lambda_literal") ?? []),
];

const call: Rule = (node, walk) => {
  // The grammar reads `f(a) { }` as a call of what `f(a)` returns.
  const isTrailing = node.first?.type === "call_expression" && node.last?.first?.type === "annotated_lambda";
  const inner = isTrailing && node.first ? node.first : node;
  const argumentNodes = [...argumentsOf(inner.last), ...(isTrailing ? argumentsOf(node.last) : [])];
  const typeArguments = walk.visitAll(inner.last?.child("type_arguments")?.children);
  const callee = calleeOf(inner.first, walk);
  // Value flow finds them right after the name.
  if (typeArguments.length > 0) walk.make.instance(callee, typeArguments);
  walk.withParts(callee, typeArguments);
  const member = walk.make.at(callee);
  const lambda = argumentNodes.at(-1);
  if (member.kind === "member" && lambda) {
    if (PASSES_IT.has(member.name)) given.set(lambda, { it: member.of });
    if (PASSES_THIS.has(member.name)) given.set(lambda, { self: member.of });
    if (PASSES_ITEMS.has(member.name)) given.set(lambda, { it: walk.make.part("iteration", member.of) });
  }
  const name = "name" in member ? member.name : "";
  const isBlock = lambda?.type === "lambda_literal";
  if (isBlock && member.kind === "free" && PASSES_THIS.has(name))
    given.set(lambda, { self: self(inner, walk) });
  // The subject of `with` has no value yet, so its place is filled once the call is made.
  const subject =
    isBlock && member.kind === "free" && name === "with" ? walk.make.entry(RECEIVER, UNKNOWN) : UNKNOWN;
  if (lambda && subject !== UNKNOWN) given.set(lambda, { self: subject });
  const result = walk.call(callee, argumentNodes);
  const made = walk.make.at(result);
  const items = made.kind === "call" ? made.items : [];
  if (subject !== UNKNOWN)
    walk.make.replace(subject, { kind: "entry", name: RECEIVER, of: items[0] ?? UNKNOWN });
  if (member.kind === "member" && RETURNS_RECEIVER.has(name)) return member.of;
  if (isBlock && member.kind === "free" && name === "apply") return self(inner, walk);
  const block = walk.make.at(items.at(-1) ?? UNKNOWN);
  const isPassedOn = isBlock && block.kind === "function" && RETURNS_RESULT.has(name);
  return isPassedOn ? (returned.get(lambda) ?? result) : result;
};

const self = ({ line }: SyntaxNode, walk: Walker) =>
  isLocal(RECEIVER, walk) ? walk.name({ text: RECEIVER, line }) : walk.self;

/** A variable hides a function of its name only if it holds a function itself. */
function calleeOf(node: SyntaxNode | undefined, walk: Walker): Expr {
  // The grammar reads `a + f<T>()` as a call of `a + f`.
  if (node && OPERATIONS.test(node.type)) return walk.visitAll(node.children).at(-1) ?? UNKNOWN;
  if (node?.type !== "simple_identifier" || !isLocal(node.text, walk)) return walk.visit(node);
  const value = walk.name(node);
  return walk.make.at(value).kind === "instance" ? walk.member(walk.self, node) : value;
}

const identifier: Rule = (node, walk) => {
  const scope = node.parent?.type === "navigation_expression" ? walk.scopes.scopeOf(node.text) : undefined;
  const variable = scope?.enclosing.kind === "function" ? undefined : scope?.variables?.get(node.text);
  if (variable?.nature === "typed" && isConstructorParameter(node)) return variable.current;
  return narrowed(node, walk.name(nameOf(node)), walk);
};

/** In an initial value or an `init` block, a parameter of the primary constructor hides a member of its name. */
function isConstructorParameter(name: SyntaxNode): boolean {
  let member = name;
  while (member.parent && member.parent.type !== "class_body") member = member.parent;
  if (member.type !== "property_declaration" && member.type !== "anonymous_initializer") return false;
  const parameters = member.parent?.parent?.child("primary_constructor")?.children ?? [];
  return parameters.some(
    (it) => !it.child("binding_pattern_kind") && it.child("simple_identifier")?.text === name.text,
  );
}

const lambda: Rule = (node, walk) =>
  walk.function(node, (callable) => {
    const { it, self } = given.get(node) ?? {};
    const parameters = node.child("lambda_parameters")?.children;
    if (self !== undefined) setReceiver(callable, self, walk);
    else if (it === undefined) callable.receiver = walk.givenReceiver();
    if (self === undefined && !parameters) walk.parameter("it", it);
    for (const parameter of parameters ?? []) {
      const type = walk.visit(typeIn(parameter));
      if (parameter.type !== "variable_declaration") bind(parameter, UNKNOWN, walk);
      else walk.parameter(parameter.first?.text ?? "", type === UNKNOWN ? it : type);
    }
    const value = walk.visit(node.child("statements"));
    returned.set(node, value);
    walk.returns(value);
  });

const navigation: Rule = (node, walk) => {
  const of = walk.visit(node.first);
  // The target of an assignment has all its suffixes side by side.
  return node.children.slice(1).reduce((value, suffix) => {
    if (suffix.type !== "navigation_suffix") {
      walk.visit(suffix);
      return walk.make.part("element", value);
    }
    const name = suffix.child("simple_identifier");
    if (name?.text === "java" && node.first?.text.endsWith("::class"))
      return walk.make.instance(walk.mention("Class"));
    return name ? walk.member(value, nameOf(name)) : classLiteral(node, value, walk);
  }, of);
};

function joinedNames({ text, line, from }: SyntaxNode): Name[] {
  return Array.from(text.matchAll(new RegExp(`[^${DOT}]+`, "g")), (part) => ({
    text: part[0],
    line,
    from: from + part.index,
  }));
}

/** `T::class`, which stands for the type itself when it is an argument. */
function classLiteral(node: SyntaxNode, type: Expr, walk: Walker): Expr {
  const literal = typeLiteral(node, type);
  return literal === BUILTIN ? walk.make.instance(walk.mention("KClass")) : literal;
}

export const kotlin: GrammarRules = {
  grammar: "kotlin",
  exports: "explicit",
  implicitSelf: true,
  prepare,
  repair,
  rules: {
    ...declarationRules,
    package_header: (node, walk) => walk.namespace(node.first?.text.replaceAll("`", "") ?? ""),
    import_header(node, walk) {
      const alias = node.child("wildcard_import") ? "*" : node.child("import_alias")?.first;
      importPath(node.first, alias, walk);
    },
    label: skip,

    statements: valueBlock,
    function_body(node, walk) {
      const value = walk.visit(node.first);
      if (node.has("=")) walk.returns(value);
    },
    for_statement: (node, walk) =>
      walk.scopes.within("block", () => {
        const [target, over, body] = node.children.filter(({ type }) => type !== "annotation");
        bind(target, walk.make.part("iteration", walk.visit(over)), walk);
        walk.visit(body);
      }),
    catch_block: (node, walk) =>
      walk.scopes.within("block", () => {
        typedLocal(node.child("simple_identifier"), walk.visit(typeIn(node)), walk);
        walk.visit(node.child("statements"));
      }),
    ...smartCastRules,
    jump_expression(node, walk) {
      const value = walk.visit(node.last);
      if (node.has("return")) walk.returns(value);
    },

    ...each("simple_identifier interpolated_identifier", identifier),
    this_expression(node, walk) {
      if (!node.first) return self(node, walk);
      if (isLocal(node.text, walk)) return walk.mention(node.text);
      const label = node.first.text;
      return isCapitalised(label) ? walk.make.add({ kind: "self", of: walk.mention(label) }) : UNKNOWN;
    },
    super_expression: (_, walk) => walk.super,
    ...each("navigation_expression directly_assignable_expression", (node, walk) =>
      node.child("navigation_suffix") ? navigation(node, walk) : firstOperand(node, walk),
    ),
    call_expression: call,
    value_argument(node, walk) {
      const value = walk.visit(node.last);
      return node.has("=") ? walk.make.entry(node.first?.text ?? "", value) : value;
    },
    infix_expression(node, walk) {
      const [left, operator, right] = node.children;
      return walk.call(walk.member(walk.visit(left), operator && nameOf(operator)), right && [right]);
    },
    callable_reference(node, walk) {
      const named = dotted(node.children, walk);
      return node.has("class") ? classLiteral(node, named, walk) : named;
    },
    lambda_literal: lambda,
    ...each("postfix_expression nullable_type elvis_expression", firstOperand),
    ...each(
      "parenthesized_expression as_expression control_structure_body type_projection parenthesized_type",
      transparent,
    ),
    indexing_expression: subscript,
    collection_literal: list,
    additive_expression: concatenation(),
    string_literal: stringOf("string_content"),
    ...each("integer_literal real_literal boolean_literal character_literal", builtin),

    user_type(node, walk) {
      const typeArguments = walk.visitAll(node.child("type_arguments")?.children);
      return walk.make.instance(dotted(node.childrenOf("type_identifier"), walk), typeArguments);
    },
    function_type: (node, walk) =>
      walk.function(node, (callable) => {
        const before = node.children.slice(0, node.child("function_type_parameters")?.position ?? 0);
        const path = before.filter(({ type }) => type === "type_identifier").flatMap(joinedNames);
        const typeArguments = walk.visitAll(before.find(({ type }) => type === "type_arguments")?.children);
        callable.receiver = walk.make.instance(dotted(path, walk), typeArguments);
        for (const parameter of node.child("function_type_parameters")?.children ?? []) {
          walk.addParameter("", walk.visit(parameter.type === "parameter" ? parameter.last : parameter));
        }
        callable.returns = walk.visit(node.last);
      }),
  },
};
