import { words } from "../../../base/word-lists.ts";
import { type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import type { Name } from "../../walk/recorder.ts";
import { builtin, each, list } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { stringOf } from "../common.ts";
import {
  attribute,
  callWithArity,
  defineField,
  defineFunction,
  defineModule,
  defineStruct,
  FUNCTIONS,
  MODULES,
  statements,
} from "./definitions.ts";
import {
  boundTo,
  directive,
  expanded,
  inject,
  moduleAt,
  moduleName,
  opened,
  PARTS,
  partOf,
  quotedBy,
  stateOf,
  withState,
} from "./modules.ts";
import { argumentsIn, atomOf, attributeOf, keyOf, keywordOf, pairsOf } from "./syntax.ts";

const DIRECTIVES = words("alias import require use");
const SPECIAL_FORMS = words("if unless case cond with for try receive super unquote_splicing");
/** ExUnit's blocks, which run later, as functions. */
const TEST_BLOCKS = words("test setup setup_all");
const ECTO_FIELDS = words("field belongs_to has_one has_many many_to_many embeds_one embeds_many");
/** These take a module and, right after it, the name of one of its functions. */
const TAKE_FUNCTION_NAMES = words(
  "apply spawn spawn_link spawn_monitor get post put patch delete options head",
);
/** These take the name of a function of the module itself, which has so many parameters. */
const TAKE_LOCAL_NAMES = new Map([
  ["plug", 2],
  ["setup", 1],
  ["setup_all", 1],
]);
const MAX_ARITY = 255;
/** `<.button` or `<Layouts.app` in HEEx. */
const COMPONENT = /<((?:[A-Z]\w{0,80}\.){0,8}[A-Z]\w{0,80})?\.([a-z_]\w{0,80})/g;

const isDefined = (name: string, arity: number | "type", walk: Walker) =>
  !!stateOf(walk).module?.defines.has(`${name}/${arity}`);

/** A function that the module does not define with this arity is an imported one. Quoted code runs in another module. */
function localFunction(name: Name, arity: number, walk: Walker): Expr {
  const isOwn = isDefined(name.text, arity, walk) && !stateOf(walk).isQuoted;
  if (isOwn) return walk.member(walk.ownType, name);
  const imported = TEST_BLOCKS.has(name.text) ? undefined : opened(name.text, walk);
  return imported ? walk.refer(boundTo(name.text, imported, walk), name) : walk.name(name);
}

/** Records the use of what `f`, `Module.f` or `value.f` names. */
function callee(target: SyntaxNode | undefined, arity: number, walk: Walker): Expr {
  if (target?.type === "identifier") return localFunction(target, arity, walk);
  const [left, name] = target?.type === "dot" ? target.children : [target];
  const module = moduleName(left, walk);
  if (name?.type !== "identifier" || left?.type === "atom") {
    walk.visit(left);
    return UNKNOWN;
  }
  // As on an instance, a call on a protocol may run one of its implementations.
  const holder = left && module ? moduleAt(left, module, walk, "read") : walk.visit(left);
  return walk.member(walk.make.instance(holder), name);
}

function typeUse(node: SyntaxNode, walk: Walker): void {
  const target = node.type === "call" ? node.first : node;
  const [left, name = left] = target?.type === "dot" ? target.children : [target];
  const isLocal = name === left && isDefined(name?.text ?? "", "type", walk);
  const module = isLocal ? stateOf(walk).module?.name : moduleName(left, walk);
  if (left && module && name !== left) moduleAt(left, module, walk, "read");
  if (module && name?.type === "identifier") walk.member(partOf(module, PARTS.types, node.line, walk), name);
  walk.visitAll(argumentsIn(node));
}

/** `Module, :name` among some arguments or items. */
function namedFunctions(items: readonly SyntaxNode[], walk: Walker): void {
  for (const [at, item] of items.entries()) {
    const name = atomOf(items[at + 1]);
    const module = name && moduleName(item, walk);
    if (module) walk.member(partOf(module, PARTS.functions, item.line, walk), name);
  }
}

function plainCall(node: SyntaxNode, piped: SyntaxNode[], walk: Walker): Expr {
  const items = [...piped, ...argumentsIn(node), ...node.childrenOf("do_block")];
  const target = node.type === "call" ? node.first : node;
  const result = walk.call(callee(target, items.length, walk), items);
  const keyword = keywordOf(node);
  if (TAKE_FUNCTION_NAMES.has(keyword)) namedFunctions(items, walk);
  const arity = TAKE_LOCAL_NAMES.get(keyword);
  if (arity === undefined) return result;
  for (const item of items[0]?.type === "list" ? items[0].children : items.slice(0, 1)) {
    const name = atomOf(item);
    if (name) localFunction(name, arity, walk);
  }
  return result;
}

/** `unquote(helpers())` pastes what another function of the module quotes. */
function unquote(node: SyntaxNode, walk: Walker): void {
  const [argument] = argumentsIn(node);
  const { module } = stateOf(walk);
  if (module && keywordOf(argument) && node.parent?.type === "do_block")
    inject(SPREAD, partOf(module.name, quotedBy(keywordOf(argument)), node.line, walk), walk);
  withState({ isQuoted: false }, walk, () => walk.visit(argument));
}

const call: Rule = (node, walk) => {
  const keyword = keywordOf(node);
  const visitParts = () => void walk.visitAll(node.children.slice(1));
  if (keyword === "unquote") return unquote(node, walk);
  if (stateOf(walk).isType) return typeUse(node, walk);
  if (MODULES.has(keyword)) return defineModule(node, keyword, walk);
  if (FUNCTIONS.has(keyword)) return defineFunction([node], [], walk);
  if (DIRECTIVES.has(keyword)) return directive(node, keyword, walk);
  if (SPECIAL_FORMS.has(keyword)) return visitParts();
  if (keyword === "quote") return withState({ isQuoted: true }, walk, visitParts);
  if (keyword === "defstruct" || keyword === "defexception") return defineStruct(node, walk);
  // This is how a case template of ExUnit defines its `__using__`.
  if (keyword === "using" && !walk.inFunction) return withState({ function: "__using__" }, walk, visitParts);
  if (ECTO_FIELDS.has(keyword) && keywordOf(node.parent?.parent).endsWith("schema"))
    return defineField(atomOf(argumentsIn(node)[0]), node, walk, visitParts);
  const documented = keyword === "doctest" && moduleName(argumentsIn(node)[0], walk);
  // The examples in a module's documentation may run any of its code.
  if (documented) walk.import(documented, node.line, { kind: "path" });
  // Without brackets, `value.name` reads a map.
  const left = node.children.length === 1 && node.first?.type === "dot" ? node.first.first : undefined;
  if (left && !moduleName(left, walk)) return void walk.visit(left);
  return plainCall(node, [], walk);
};

const binary: Rule = (node, walk) => {
  const right = node.field("right");
  const isPipe = node.has("|>") && (right?.type === "call" || right?.type === "identifier");
  if (isPipe && !SPECIAL_FORMS.has(keywordOf(right))) return plainCall(right, node.fields("left"), walk);
  const operands = walk.visitAll(node.children);
  return node.has("<>") ? walk.make.joined(operands) : undefined;
};

const unary: Rule = (node, walk) => {
  const [operand, defined] = [node.first, attributeOf(node)];
  if (defined) return attribute(node, defined, walk);
  if (node.has("@") && operand?.type === "identifier")
    return stateOf(walk).isQuoted ? UNKNOWN : walk.name(node);
  const named =
    node.has("&") && operand?.has("/") && operand.last?.type === "integer" ? operand.first : undefined;
  const isName = named?.type === "identifier" || (named?.type === "call" && named.children.length === 1);
  if (!isName) return void walk.visit(operand);
  const arity = Math.min(MAX_ARITY, Number(operand?.last?.text) || 0);
  callWithArity(callee(named.first ?? named, arity, walk), arity, walk);
};

const map: Rule = (node, walk) => {
  const [struct, content] = [node.child("struct")?.first, node.child("map_content")];
  const module = moduleName(struct, walk);
  const isUpdate = content?.first?.has("|");
  for (const pair of module ? pairsOf(isUpdate ? content?.first : content) : [])
    walk.member(partOf(module ?? "", PARTS.fields, node.line, walk), keyOf(pair));
  walk.visitChildren(node);
};

/** The function components that a `~H` template calls. */
function components(template: SyntaxNode, walk: Walker): void {
  let from = template.from;
  for (const [index, text] of template.text.split("\n").entries()) {
    const line = template.line + index;
    for (const { 0: tag, 1: written, 2: called = "", index: at } of text.matchAll(COMPONENT)) {
      const name = { text: called, line, from: from + at + tag.length - called.length };
      const holder =
        written &&
        moduleAt({ text: written, line, from: from + at + 1 }, expanded(written, walk), walk, "read");
      callWithArity(holder ? walk.member(holder, name) : localFunction(name, 1, walk), 1, walk);
    }
    from += text.length + 1;
  }
}

const module: Rule = (node, walk) => {
  const name = moduleName(node, walk);
  return name ? moduleAt(node, name, walk) : walk.visitChildren(node);
};

/** Any other bare word is a variable. */
const identifier: Rule = (node, walk) => {
  const { isType, isQuoted } = stateOf(walk);
  if (isType) return node.role === "left" && node.parent?.has("::") ? UNKNOWN : typeUse(node, walk);
  const isOwnModule = node.text === "__MODULE__" && !isQuoted && walk.ownType !== UNKNOWN;
  return isOwnModule ? walk.refer(walk.ownType, { line: node.line }) : UNKNOWN;
};

export const elixir: GrammarRules = {
  grammar: "elixir",
  exports: "declarations",
  modulesAreTypes: true,
  rules: {
    // Outside the file's own scope, nothing is exported under its bare name.
    source: (node, walk) => walk.scopes.within("module", () => statements(node, walk)),
    call,
    binary_operator: binary,
    unary_operator: unary,
    map,
    ...each("alias dot", module),
    identifier,
    do_block(node, walk) {
      const visit = () => walk.scopes.within("block", () => statements(node, walk));
      return TEST_BLOCKS.has(keywordOf(node.parent)) ? walk.function(node, visit) : visit();
    },
    anonymous_function: (node, walk) => walk.function(node, () => walk.visitChildren(node)),
    tuple(node, walk) {
      if (node.children.length === 3 && node.last?.type === "list") namedFunctions(node.children, walk);
      walk.visitChildren(node);
    },
    sigil: (node, walk) => (node.startsWith("~H") ? components(node, walk) : walk.visitChildren(node)),
    list,
    string: stringOf("quoted_content escape_sequence"),
    ...each("integer float boolean", builtin),
  },
};
