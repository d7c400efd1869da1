import { type Expr, UNKNOWN, WHOLE_MODULE } from "../../code.ts";
import { INLINE } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, branchBlock, builtin, each, name, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import { assignment, callable, functionStatement, table } from "./definitions.ts";
import { keyOf, setMetatable, tablesOf, textOf } from "./tables.ts";

/** A module is the value that its file returns. */
function load(node: SyntaxNode, argument: SyntaxNode | undefined, walk: Walker): Expr {
  const specifier = textOf(argument);
  if (specifier === undefined) {
    walk.import("", node.line, { kind: "computed" });
    walk.visit(argument);
    return UNKNOWN;
  }
  const isStatement = node.parent?.type === "chunk" || node.parent?.type === "block";
  const isLink = !walk.inFunction && (isStatement || node.parent?.type === "expression_list");
  const details = { kind: isStatement ? "side-effect" : "import", form: isLink ? "" : INLINE } as const;
  const module = walk.make.member(walk.import(specifier, node.line, details), WHOLE_MODULE);
  return node.role === "name" ? walk.refer(module, { line: node.line }) : module;
}

const call: Rule = (node, walk) => {
  const callee = node.field("name");
  const items = argumentsOf(node);
  const global = callee?.type === "identifier" ? callee.text : "";
  if (global === "require") return load(node, items[0], walk);
  if (global === "pcall" && items[0]?.type === "identifier" && items[0].text === "require")
    return walk.make.list([UNKNOWN, load(node, items[1], walk)]);
  if (global === "setmetatable") return setMetatable(node, walk);
  if (global === "assert" && node.parent?.type === "expression_list") return walk.visitAll(items)[0];
  return walk.call(walk.visit(callee), items);
};

/** Whether a name is that of a module or a class. A call of one of its functions is no use of all the rest. */
function isModule(node: SyntaxNode, walk: Walker): boolean {
  const scope = walk.scopes.scopeOf(node.text);
  const variable = scope?.enclosing.kind === "file" ? scope.variables?.get(node.text) : undefined;
  if (variable?.nature !== "named") return false;
  const value = walk.make.at(variable.current);
  return value.kind === "member" ? value.name === WHOLE_MODULE : tablesOf(node, walk).declared.has(node.text);
}

const index: Rule = (node, walk) => {
  const key = keyOf(node);
  const holder = node.field("table");
  if (key && holder?.type === "identifier" && holder.text === "_G") return walk.name(key);
  const isQualifier =
    node.parent?.type === "function_call" && holder?.type === "identifier" && isModule(holder, walk);
  const of = isQualifier ? walk.naming("read", holder, walk.mention(holder.text)) : walk.visit(holder);
  return key ? walk.member(of, key) : walk.make.subscript(of, walk.visit(node.field("field")));
};

export const lua: GrammarRules = {
  grammar: "lua",
  exports: "explicit",
  rules: {
    function_declaration: functionStatement,
    function_definition: (node, walk) => callable(node, walk),
    variable_declaration: (node, walk) => assignment(node.child("assignment_statement") ?? node, true, walk),
    assignment_statement: (node, walk) => assignment(node, false, walk),
    return_statement(node, walk) {
      const [value = UNKNOWN] = walk.visitAll(node.first?.children);
      if (walk.inFunction) walk.returns(value);
      else walk.export(WHOLE_MODULE, value);
    },
    block: (node, walk) => (node.parent?.type === "do_statement" ? block : branchBlock)(node, walk),
    for_statement: block,
    ...each("for_generic_clause for_numeric_clause", (node, walk) => {
      const names = (node.child("variable_list") ?? node).fields("name");
      walk.visitAll(node.children.slice(1));
      for (const { text } of names) walk.local(text, UNKNOWN);
    }),
    function_call: call,
    ...each("dot_index_expression method_index_expression bracket_index_expression", index),
    identifier: name,
    table_constructor: table,
    parenthesized_expression: transparent,
    binary_expression(node, walk) {
      const operands = walk.visitAll(node.children);
      if (node.has("or")) return walk.make.either(operands);
      if (node.has("and")) return operands[1];
      return node.has("..") ? walk.make.joined(operands) : UNKNOWN;
    },
    string: (node, walk) => walk.make.string(textOf(node) ?? ""),
    ...each("number true false", builtin),
    ...each("goto_statement label_statement", skip),
  },
};
