import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, builtin, each, name, returns, skip } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { holeValue, isLocal, keepAssigned, typeOf } from "../common.ts";
import { callable, declarationRules, declarations } from "./declarations.ts";
import { directives } from "./directives.ts";
import { selected, withSelectors } from "./selectors.ts";
import { after, before, operandsOf, SELECTORS, typeIn, typeRules, typesIn } from "./syntax.ts";

const values = (node: SyntaxNode, walk: Walker) => walk.visitAll(operandsOf(node));
const lastValue: Rule = (node, walk) => values(node, walk).at(-1);

const string: Rule = (node, walk) => {
  const holes = node.childrenOf("template_substitution");
  const { text, from } = node;
  const pieces = [...holes, undefined].map((hole, at) =>
    text.slice((holes[at - 1]?.to ?? from) - from, hole && hole.from - from),
  );
  // Literals that stand side by side are one string.
  const content = pieces.join("{}").replace(/^r?(?:'''|"""|['"])|(?:'''|"""|['"])$|['"]\s{1,80}r?['"]/g, "");
  return walk.make.string(
    content,
    holes.map((hole) => holeValue(hole, walk)),
  );
};

/** `new A()` and `const A.named()`. */
const creation: Rule = (node, walk) => {
  const type = typeOf(typeIn(node, walk), walk);
  const named = node.child("identifier");
  return walk.call(named ? walk.member(type, named) : type, node.child("arguments")?.children);
};

const collection: Rule = (node, walk) => {
  const types = walk.visitAll(typesIn(node.child("type_arguments")));
  const items = values(node, walk);
  if (types.length > 0) return walk.make.collection(types.at(-1) ?? UNKNOWN, types.at(-2));
  return node.child("pair") ? walk.make.collection(walk.make.either(items), UNKNOWN) : walk.make.list(items);
};

/** What can stand before a selector. */
const PRIMARIES: Rules = {
  identifier: name,
  this: (_, walk) => walk.self,
  super: (_, walk) => walk.super,
  string_literal: string,
  parenthesized_expression: lastValue,
  ...each("new_expression const_object_expression constructor_invocation", creation),
  ...each("list_literal set_or_map_literal record_literal", collection),
  ...each("decimal_integer_literal decimal_floating_point_literal hex_integer_literal true false", builtin),
  switch_expression: (node, walk) => walk.make.either(values(node, walk).slice(1)),
  // The type that `.red` belongs to is inferred, so only its name is known.
  dot_shorthand: (node, walk) => walk.member(UNKNOWN, node.first),
};

function local(node: SyntaxNode, walk: Walker): void {
  const type = typeIn(node, walk);
  const bind = (variable: SyntaxNode | undefined) => {
    const value = walk.visit(
      variable && after(variable)?.type !== "initialized_identifier" ? after(variable) : undefined,
    );
    walk.expect(value, type);
    if (variable) walk.local(variable.text, value, type);
  };
  bind(node.field("name"));
  for (const other of node.childrenOf("initialized_identifier")) bind(other.first);
}

/** Binds the variables of a pattern. Where it `declares`, a bare name is a variable and not a constant. */
function pattern(node: SyntaxNode, value: Expr, declares: boolean, walk: Walker): void {
  const variable = node.type === "variable_pattern" || (node.type === "constant_pattern" && declares);
  const bound = variable ? node.child("identifier") : undefined;
  if (bound) {
    walk.local(bound.text, value, typeIn(node, walk));
    return;
  }
  if (!/^(?:object|record|list|map)_pattern$/.test(node.type)) {
    for (const child of node.children)
      if (child.type.endsWith("_pattern")) pattern(child, value, declares, walk);
      else walk.visit(child);
    return;
  }
  const type = typeIn(node, walk);
  for (const [position, part] of node.children.filter((it) => it.type.endsWith("_pattern")).entries()) {
    const label = before(part)?.type === "identifier" ? before(part) : undefined;
    const field = node.type === "object_pattern" ? (label ?? part.child("identifier")) : undefined;
    const isItem = node.type === "record_pattern" && !node.has(":");
    pattern(part, isItem ? walk.make.item(value, position) : walk.member(type, field), declares, walk);
  }
}

/** A test of a local variable's type promotes it in the code that the test guards. */
const typeTest: Rule = (node, walk) => {
  const [subject, test] = node.children;
  if (test?.type !== "type_test") return builtin(node, walk);
  walk.visit(subject);
  const type = typeIn(test, walk);
  const guards = /^(?:if_statement|if_element|logical_and_expression|conditional_expression)$/;
  const promotes = guards.test(node.parent?.type ?? "") && test.first?.text === "is";
  if (subject && promotes && isLocal(subject.text, walk)) walk.scopes.retype(subject.text, type);
  return BUILTIN;
};

/** A condition and its first branch share the variables and promotions of the condition. */
const conditional: Rule = (node, walk) => {
  const parts = operandsOf(node);
  const options: Expr[] = [];
  for (const side of [false, true]) {
    const nodes = parts.filter(({ role }) => (role === "alternative") === side);
    const visit = () => options.push(walk.visitAll(nodes).at(-1) ?? UNKNOWN);
    walk.scopes.branch(() => walk.scopes.within("block", visit));
  }
  return walk.make.either(options);
};

const body: Rule = (node, walk) => {
  const value = walk.visit(node.first);
  if (node.has("=>")) walk.returns(value);
};

export const dart: GrammarRules = {
  grammar: "dart",
  // A private name is shared with the other parts of its library.
  exports: "declarations",
  implicitSelf: true,
  rules: {
    ...typeRules,
    ...declarationRules,
    ...Object.fromEntries(Object.entries(PRIMARIES).map(([type, rule]) => [type, withSelectors(rule)])),
    // Only a run that follows no primary is still unread.
    ...each([...SELECTORS].join(" "), (node, walk) => {
      const previous = before(node)?.type ?? "";
      const isRead =
        SELECTORS.has(previous) ||
        Object.hasOwn(PRIMARIES, previous) ||
        before(node)?.last?.last?.type === "cascade_section";
      if (!isRead) selected(UNKNOWN, node, walk);
    }),
    program(node, walk) {
      directives(node, walk);
      declarations(node, walk);
    },

    ...each("function_body function_expression_body", body),
    ...each("block for_statement for_element try_statement switch_statement_case", block),
    ...each("if_statement if_element conditional_expression switch_expression_case", conditional),
    function_expression(node, walk) {
      const value = callable(node, node.fields("body"), walk);
      // Flutter's tests add their helpers to the tester's type.
      if (node.parent?.parent?.parent?.parent?.textBefore(11) === "testWidgets") {
        const tester = walk.make.instance(walk.mention("WidgetTester"));
        walk.expect(
          value,
          walk.function(node, () => void walk.addParameter("", tester)),
        );
      }
      return value;
    },
    spread_element: (node, walk) => walk.make.part("iteration", walk.visit(node.first)),
    return_statement: returns,
    ...each("break_statement continue_statement symbol_literal", skip),
    initialized_variable_definition: local,
    for_loop_parts(node, walk) {
      if (!node.has("in")) return walk.visitChildren(node);
      const item = walk.make.part("iteration", walk.visit(node.field("value")));
      const target = node.children.find(({ type }) => type.endsWith("_pattern"));
      if (target) pattern(target, item, true, walk);
      else walk.local(node.field("name")?.text ?? "", item, typeIn(node, walk));
    },
    catch_clause(node, walk) {
      const caught = before(node)?.type === "type_identifier" ? before(node)?.text : undefined;
      const type = caught ? walk.make.instance(walk.mention(caught)) : UNKNOWN;
      for (const { text, position } of node.first?.children ?? [])
        walk.local(text, position ? UNKNOWN : type);
    },
    pattern_variable_declaration(node, walk) {
      const target = node.children.find(({ type }) => type.endsWith("_pattern"));
      if (target) pattern(target, walk.visit(after(target)), true, walk);
    },
    ...each("variable_pattern object_pattern record_pattern list_pattern map_pattern", (node, walk) =>
      pattern(node, UNKNOWN, false, walk),
    ),
    qualified: (node, walk) =>
      node.children.reduce((of, part) => (part.position ? walk.member(of, part) : walk.name(part)), UNKNOWN),

    identifier_dollar_escaped: name,
    ...each("assignment_expression assignment_expression_without_cascade", (node, walk) => {
      const [target = UNKNOWN, value = UNKNOWN] = values(node, walk);
      const variable = node.first?.children.length === 1 ? node.first.text : "";
      if (isLocal(variable, walk)) walk.scopes.assign(variable, value);
      else keepAssigned(target, value, walk);
      return value;
    }),
    ...each("argument assignable_expression await_expression record_field pair", lastValue),
    unary_expression: (node, walk) => (node.child("await_expression") ? lastValue : builtin)(node, walk),
    named_argument: (node, walk) =>
      walk.make.entry(node.first?.first?.text ?? "", values(node, walk).at(-1) ?? UNKNOWN),
    if_null_expression: (node, walk) => walk.make.either(values(node, walk)),
    type_cast_expression: lastValue,
    type_cast: typeIn,
    type_test_expression: typeTest,
    additive_expression: (node, walk) =>
      walk.make.joined(walk.visitAll(operandsOf(node).filter(({ type }) => type !== "additive_operator"))),
    relational_expression(node, walk) {
      // The grammar reads `A<T>.named()` as two comparisons.
      const named = node.child("dot_shorthand");
      if (!named || node.first?.type !== node.type) return builtin(node, walk);
      const [type = UNKNOWN] = values(node.first, walk);
      return selected(walk.member(type, named.first), after(named), walk);
    },
  },
};
