import { SPREAD } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { nameWithin } from "../../walk/recorder.ts";
import { block, branchBlock, builtin, each, list, name, returns, transparent } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { holeValue } from "../common.ts";
import { conditionRules } from "./conditions.ts";
import { declarationRules } from "./declarations.ts";
import { readGlob } from "./globs.ts";
import { literalText } from "./literals.ts";
import { loadModule, moduleRules } from "./modules.ts";
import { readStarted } from "./started.ts";
import { repairTypeScript, typeRules } from "./types.ts";
import { variableRules } from "./variables.ts";

function argumentsOf(node: SyntaxNode): readonly SyntaxNode[] | undefined {
  const list = node.field("arguments");
  return list?.type === "template_string" ? [list] : list?.children;
}

const call: Rule = (node, walk) => {
  // The TypeScript grammar reads `await f<T>(x)` as a call of `await f`.
  const written = node.field("function");
  const callee = written?.type === "await_expression" ? written.first : written;
  if (callee?.type === "import") return loadModule(node, "", walk);
  if (callee?.type === "identifier" && callee.text === "require") return loadModule(node, "require", walk);
  walk.visit(node.field("type_arguments"));
  if (callee?.type === "super") {
    return walk.call(
      walk.member(walk.super, { text: "constructor", line: node.line, from: node.from }),
      argumentsOf(node),
    );
  }
  if (callee?.type === "identifier" && callee.text === "useShallow") {
    // Zustand's wrapper of a selector, which takes its parameter's type from the store.
    walk.call(walk.visit(callee), []);
    return walk.visitAll(argumentsOf(node))[0];
  }
  const method = callee?.type === "member_expression" ? callee.field("property")?.text : undefined;
  if (method === "call" || method === "apply" || method === "bind") return indirectCall(node, callee, walk);
  const result = walk.call(walk.visit(callee), argumentsOf(node));
  if (method && callee) readGlob(node, callee, walk);
  readStarted(node, walk);
  return result;
};

/** `f.call(x)` calls `f`, and `f.bind(x)` is `f`, unless the object has a method of that name. */
function indirectCall(node: SyntaxNode, callee: SyntaxNode | undefined, walk: Walker) {
  const target = walk.visit(callee?.first);
  const method = callee?.field("property");
  const result = walk.call(walk.member(target, method), argumentsOf(node));
  return method?.text === "bind" ? walk.make.either([result, target]) : result;
}

/** A tag in lower case is an HTML element; any other calls a component. */
const jsxTag: Rule = (node, walk) => {
  const tag = node.field("name");
  const isComponent = tag && (tag.type === "member_expression" || /^[^a-z]/.test(tag.text));
  if (isComponent) walk.call(walk.visit(tag), []);
  walk.visitAll(node.children.filter((child) => child !== tag));
};

const rules: Rules = {
  ...moduleRules,
  ...declarationRules,
  ...variableRules,
  ...typeRules,
  ...conditionRules,
  statement_block: block,
  ...each("else_clause for_statement while_statement switch_body", branchBlock),
  switch_case: (node, walk) => walk.scopes.branch(() => walk.visitChildren(node)),
  return_statement: returns,

  identifier: name,
  meta_property: (node, walk) => walk.mention(node.text),
  this: (_, walk) => walk.self,
  super: (_, walk) => walk.super,
  ...each("member_expression nested_identifier", (node, walk) => {
    const member = walk.member(walk.visit(node.first), node.last);
    return walk.scopes.narrowed(node) ?? member;
  }),
  subscript_expression(node, walk) {
    const object = walk.visit(node.first);
    const index = node.field("index");
    const key = literalText(index);
    if (key !== undefined) return walk.member(object, nameWithin(index ?? node, key));
    const computed = walk.visit(index);
    if (/^\d\d?$/.test(index?.text ?? "")) return walk.make.item(object, Number(index?.text));
    const element = walk.make.part("element", object);
    return node.role === "function" ? walk.withParts(element, [computed]) : element;
  },
  call_expression: call,
  new_expression(node, walk) {
    const typeArguments = walk.visitAll(node.field("type_arguments")?.children);
    const type = walk.visit(node.field("constructor"));
    const made = walk.call(type, argumentsOf(node), "new");
    readStarted(node, walk);
    return typeArguments.length > 0 ? walk.make.instance(type, typeArguments) : made;
  },
  ...each("jsx_opening_element jsx_self_closing_element", jsxTag),
  jsx_closing_element() {},
  spread_element: (node, walk) => walk.make.entry(SPREAD, walk.visit(node.first)),
  array: list,
  ...each("parenthesized_expression await_expression sequence_expression", transparent),
  string: (node, walk) => walk.make.string(node.text.slice(1, -1)),
  template_string(node, walk) {
    const holes = node.childrenOf("template_substitution").map((hole) => holeValue(hole, walk));
    const parts = node.children.map((part) => (part.type === "template_substitution" ? "{}" : part.text));
    return walk.make.string(parts.join(""), holes);
  },
  ...each("number true false regex unary_expression", builtin),
};

export const javascript: GrammarRules = { grammar: "javascript", exports: "explicit", rules };
export const typescript: GrammarRules = { ...javascript, grammar: "typescript", repair: repairTypeScript };
export const tsx: GrammarRules = { ...typescript, grammar: "tsx" };
