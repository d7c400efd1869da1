import { words } from "../../../base/word-lists.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { MAX_PATH_LENGTH } from "../../walk/expressions.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { branch, builtin, each, list, name, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { isLocal, joinsUrl, stringOf, subscript } from "../common.ts";
import { conditionRules, instanceOfAny, visitIf } from "./conditions.ts";
import {
  classMacro,
  classSide,
  constantPath,
  declareConstant,
  definitionRules,
  inClassMethod,
  mixInto,
  parameters,
  separateClassMethods,
  variableName,
} from "./definitions.ts";
import { blockArgument, macroSymbols, sentSymbol } from "./symbols.ts";

const LOADERS = words("require require_relative load autoload");

/** They run their block with their receiver as `self`. */
const EVALUATORS = words("instance_eval instance_exec class_eval class_exec module_eval module_exec");
/** A local variable that marks such a block. */
const OTHER_SELF = variableName("self");

function load(node: SyntaxNode, loader: string, walk: Walker): void {
  const argument = node.field("arguments")?.last;
  const isLiteral =
    argument?.type === "string" && argument.children.every(({ type }) => type === "string_content");
  const form = loader === "require_relative" ? "relative" : "";
  if (isLiteral) {
    const module = walk.import(argument.text.slice(1, -1), node.line, { form });
    walk.open(module);
    walk.forward(module);
  } else {
    walk.import("", node.line, { kind: "computed" });
    walk.visit(argument);
  }
}

function enclosingMethod(node: SyntaxNode): string {
  let outer = node.parent;
  while (outer && !outer.type.endsWith("method")) outer = outer.parent;
  return outer?.field("name")?.text ?? "";
}

const call: Rule = (node, walk) => {
  const method = node.field("method") ?? (node.children.length === 0 ? node : undefined);
  const receiver = node.field("receiver");
  const text = method?.text ?? "call";
  const { line, from } = method ?? node;
  if (classMacro(node, text, walk) || mixInto(node, text, walk)) return;
  if (!receiver && LOADERS.has(text) && node.field("arguments")) return load(node, text, walk);
  const argumentNodes = [...(node.field("arguments")?.children ?? []), ...node.fields("block")];
  if (text === "super") {
    const parent = inClassMethod(walk) ? classSide("super", walk) : walk.super;
    return walk.call(walk.member(parent, { text: enclosingMethod(node), line, from }), argumentNodes);
  }
  if (text === "new") {
    const isOwn = !receiver || receiver.type === "self";
    const type = isOwn ? walk.refer(walk.ownType, { line, from }) : walk.visit(receiver);
    const made = walk.call(type, argumentNodes, "new");
    // A subclass inherits the method, and makes one of its own.
    return isOwn && inClassMethod(walk) ? walk.make.either([made, walk.self]) : made;
  }
  if (!receiver) {
    const callee = isLocal(OTHER_SELF, walk)
      ? walk.member(walk.self, { text, line, from })
      : walk.name({ text, line, from });
    const result = walk.call(callee, argumentNodes);
    const mayBeMacro = argumentNodes.length > 0 && walk.ownType !== UNKNOWN;
    if (mayBeMacro && (walk.inType || !enclosingMethod(node))) macroSymbols(node, text, walk);
    return sentSymbol(node, text, undefined, walk) ?? result;
  }
  const of = walk.visit(receiver);
  if (/^(?:freeze|dup|clone)$/.test(text)) return of;
  if (text === "class" && receiver.type === "self") return classSide("self", walk);
  const callee = walk.member(of, { text, line, from });
  if (!EVALUATORS.has(text) || walk.make.at(of).kind === "self" || of === walk.self) {
    const result = walk.call(callee, argumentNodes);
    return text === "tap" ? of : (sentSymbol(node, text, of, walk) ?? result);
  }
  const result = walk.call(callee, node.field("arguments")?.children);
  walk.scopes.within("function", () => {
    walk.local(OTHER_SELF, of);
    walk.withSelf(of, undefined, () => walk.visit(node.field("block")));
  });
  return result;
};

function assign(target: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (!target) return;
  if (target.type === "identifier") {
    const variable = variableName(target.text);
    if (!walk.scopes.assign(variable, value)) walk.scopes.set(variable, value);
  } else if (target.type === "instance_variable") {
    if (value !== UNKNOWN) walk.assignMember(target.text, value);
  } else if (/assignment|_pattern$|^exception_variable$/.test(target.type)) {
    for (const part of target.children) assign(part, UNKNOWN, walk);
  } else if (target.type === "hash_key_symbol") walk.scopes.set(variableName(target.text), UNKNOWN);
  else walk.visit(target);
}

const assignment: Rule = (node, walk) => {
  const target = node.field("left");
  if (target?.type === "constant") return declareConstant(node, target, walk);
  const setter = target?.type === "call" ? target.field("method") : undefined;
  if (setter) {
    const callee = walk.member(walk.visit(target?.field("receiver")), {
      text: `${setter.text}=`,
      line: setter.line,
      from: setter.from,
    });
    return void walk.call(callee, node.fields("right"));
  }
  const value = walk.visit(node.field("right"));
  if (node.has("=")) assign(target, value, walk);
  else walk.scopes.branch(() => assign(target, node.has("||=") ? value : UNKNOWN, walk));
  return value;
};

const closure: Rule = (node, walk) =>
  walk.function(node, () => {
    parameters(node.field("parameters"), walk);
    const body = node.field("body");
    walk.returns(walk.visit(node.type === "lambda" ? body?.field("body") : body));
  });

const identifier: Rule = (node, walk) => {
  const variable = variableName(node.text);
  return walk.scopes.scopeOf(variable)
    ? walk.name({ text: variable, line: node.line, from: node.from })
    : call(node, walk);
};

const symbolText = (node: SyntaxNode | undefined) => node?.text.replace(/^[:"']{1,2}|["':]{1,2}$/g, "") ?? "";

export const ruby: GrammarRules = {
  grammar: "ruby",
  exports: "declarations",
  implicitSelf: true,
  modulesAreTypes: true,
  finish: separateClassMethods,
  rules: {
    ...definitionRules,
    ...conditionRules,
    ...each("call super", call),
    identifier,
    constant: name,
    scope_resolution: (node, walk) => walk.refer(constantPath(node, walk), node.last ?? node),
    self: (_, walk) => (inClassMethod(walk) ? classSide("self", walk) : walk.self),
    instance_variable: (node, walk) => walk.make.member(walk.self, node.text),
    ...each("assignment operator_assignment", assignment),
    exception_variable: (node, walk) =>
      assign(node.first, instanceOfAny(node.parent?.field("exceptions")?.children ?? [], walk), walk),
    ...each("for in_clause", (node, walk) =>
      walk.scopes.branch(() => {
        assign(node.first, UNKNOWN, walk);
        walk.visitAll(node.children.slice(1));
      }),
    ),
    ...each("do rescue while_modifier", branch),
    ...each("block_body parenthesized_statements hash_splat_argument", transparent),
    block_argument: blockArgument,
    return: (node, walk) => walk.returns(walk.visitAll(node.first?.children)[0] ?? UNKNOWN),
    ...each("block do_block lambda", closure),
    pair(node, walk) {
      const key = node.field("key");
      if (!key?.type.endsWith("symbol")) walk.visit(key);
      const text = key?.type === "string" ? key.text.slice(1, -1) : symbolText(key);
      const value = node.field("value");
      // `total:` is short for `total: total`.
      if (!value && key) return walk.make.entry(text, identifier(key, walk) ?? UNKNOWN);
      // An option that is `false` is off, like one that is `nil`.
      return walk.make.entry(
        text.slice(0, MAX_PATH_LENGTH),
        value?.type === "false" ? UNKNOWN : walk.visit(value),
      );
    },
    hash: (node, walk) => walk.make.object(walk.visitAll(node.children)),
    ...each("array string_array symbol_array", list),
    simple_symbol: (node, walk) => walk.make.string(symbolText(node)),
    ...each("string bare_string bare_symbol delimited_symbol", stringOf("string_content escape_sequence")),
    element_reference: subscript,
    binary(node, walk) {
      if (node.has("&&")) {
        walk.visit(node.first);
        return visitIf(node.first, true, node.last, walk);
      }
      const operands = walk.visitAll(node.children);
      if (node.has("||")) return walk.make.either(operands);
      if (!node.has("+")) return UNKNOWN;
      return walk.make.joined(operands) ?? (joinsUrl(node) ? walk.make.string("{}{}", operands) : UNKNOWN);
    },
    ...each("integer float true false regex", builtin),
    undef: skip,
  },
};
