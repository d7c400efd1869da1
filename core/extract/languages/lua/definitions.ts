import { type Definition, type Expr, MODIFIERS, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Declared, Rule, Walker } from "../../walk/walker.ts";
import { initialise, keyOf, pathOf, tablesOf } from "./tables.ts";

const isFunction = (node: SyntaxNode | undefined) =>
  node?.type === "function_definition" || node?.type === "function_declaration";

/** Whether a function has a receiver, as `function T:f()` and `function T.f(self)` do. */
function hasSelf(node: SyntaxNode): boolean {
  return (
    node.field("name")?.type === "method_index_expression" || node.field("parameters")?.first?.text === "self"
  );
}

export function callable(node: SyntaxNode, walk: Walker, self: Expr = UNKNOWN): Expr {
  return walk.function(node, () => {
    if (hasSelf(node)) walk.local("self", UNKNOWN, self);
    for (const { text, type } of node.field("parameters")?.children ?? []) {
      if (text !== "self") walk.parameter(type === "identifier" ? text : SPREAD);
    }
    walk.visitChildren(node.field("body"));
  });
}

/** Declares what a statement names: a function, a table that is given members, or a variable. */
function define(
  declared: Omit<Declared, "kind">,
  path: string,
  value: SyntaxNode | undefined,
  walk: Walker,
  self: Expr = UNKNOWN,
): Expr {
  const tables = tablesOf(declared.node, walk);
  // What is put into a table from elsewhere, such as `love.draw`, is for that table's owner to call.
  const isPatch = declared.container !== undefined && !tables.declared.has(declared.container);
  if (value && isFunction(value)) {
    const kind = hasSelf(value) ? "method" : "function";
    return walk.declare({ ...declared, kind, body: value.field("body") }, (definition) => {
      if (isPatch) definition.modifiers = MODIFIERS.override;
      definition.value = callable(value, walk, self);
    });
  }
  const kind = tables.kinds.get(path);
  return walk.declare(
    { ...declared, kind: kind ?? (declared.container ? "field" : "variable") },
    (definition) => {
      if (!kind) definition.value = walk.visit(value);
      else {
        tables.declared.set(path, definition);
        initialise(definition, value, walk);
      }
    },
  );
}

/** `T.name = value` or `function T.name()`. */
function defineMember(
  target: SyntaxNode,
  node: SyntaxNode,
  value: SyntaxNode | undefined,
  walk: Walker,
): void {
  const [name, holder] = [keyOf(target), target.field("table")];
  const container = pathOf(holder);
  const last = holder && (keyOf(holder) ?? holder);
  if (!name || !last) return;
  const type = walk.naming("read", last, qualifier(container, walk));
  const exported = !walk.inFunction;
  const declared = { name, node, container, exported, binds: false };
  const owner: Definition | undefined = tablesOf(node, walk).declared.get(container);
  // Inside a function, the table may be any object that is handed in.
  if (!exported) return void define(declared, "", value, walk);
  walk.extend(last.text, type, () =>
    walk.withSelf(walk.self, owner, () =>
      // Not every member is a method.
      walk.scopes.within("module", () =>
        define(declared, `${container}.${name.text}`, value, walk, walk.self),
      ),
    ),
  );
}

function qualifier(path: string, walk: Walker): Expr {
  const [first = "", ...rest] = path.split(".");
  return rest.reduce((of, name) => walk.make.member(of, name), walk.mention(first));
}

/** A local's own value cannot see it, but for `local function`. A global is offered to every file. */
function defineName(
  name: SyntaxNode,
  node: SyntaxNode,
  value: SyntaxNode | undefined,
  isLocal: boolean,
  walk: Walker,
): void {
  const earlier = isLocal ? undefined : walk.scopes.scopeOf(name.text);
  const binds = isLocal && value?.type === "function_declaration";
  const isGlobal = !isLocal && !earlier;
  const declared = define(
    { name, node, exported: isGlobal, binds },
    walk.inFunction ? "" : name.text,
    value,
    walk,
  );
  if (binds) return;
  // Functions further up have read a variable that was declared ahead.
  if (earlier) walk.scopes.assign(name.text, declared);
  walk.scopes.define(name.text, declared, "named", isLocal ? undefined : (earlier ?? walk.scopes.file));
  if (isGlobal) walk.export(name.text, declared);
}

export const functionStatement: Rule = (node, walk) => {
  const target = globalIn(node.field("name"));
  if (target?.type === "identifier") defineName(target, node, node, node.startsWith("local"), walk);
  else if (target && pathOf(target.field("table"))) defineMember(target, node, node, walk);
  else callable(node, walk);
};

/** `_G.name` is the global `name`. */
function globalIn(target: SyntaxNode | undefined): SyntaxNode | undefined {
  const isGlobal = target?.type === "dot_index_expression" && pathOf(target.first) === "_G";
  return isGlobal ? target.last : target;
}

/** Whether a value is only another name for a module or for a part of one. */
function isAlias(value: SyntaxNode | undefined): boolean {
  if (value?.type === "dot_index_expression") return isAlias(value.first);
  const isLoaded = value?.type === "function_call" && /^(?:require|pcall)$/.test(pathOf(value.first));
  return isLoaded || value?.type === "identifier";
}

/** Declares the target of an assignment if it is worth a node, and says whether it did. */
function declares(
  target: SyntaxNode,
  node: SyntaxNode,
  value: SyntaxNode | undefined,
  isLocal: boolean,
  walk: Walker,
): boolean {
  if (!value) return false;
  const { kinds, declared } = tablesOf(node, walk);
  if (target.type !== "identifier") {
    const holder = pathOf(target.field("table"));
    const key = keyOf(target)?.text;
    // Data that is put into a table from elsewhere, such as an editor's options, declares nothing.
    const isOwn = declared.has(holder) || (holder !== "" && isFunction(value));
    if (walk.inFunction || !isOwn || !key || (key === "__index" && !isFunction(value))) return false;
    defineMember(target, node, value, walk);
    return true;
  }
  const scope = isLocal ? undefined : walk.scopes.scopeOf(target.text);
  const isNew = isLocal || !scope;
  const isTable = kinds.has(target.text) && !declared.has(target.text);
  const isWorthIt = walk.inFunction
    ? isFunction(value) && isLocal
    : isFunction(value) || (isLocal && isAlias(value) ? false : isTable || isNew);
  if (isWorthIt) defineName(target, node, value, isLocal, walk);
  return isWorthIt;
}

function assign(target: SyntaxNode, value: Expr, isLocal: boolean, walk: Walker): void {
  const { reassigned, declared } = tablesOf(target, walk);
  if (target.type !== "identifier") {
    const [key, holder] = [keyOf(target), pathOf(target.field("table"))];
    walk.visit(target);
    if (key && holder === "self") walk.assignMember(key.text, value);
    else if (key && !walk.inFunction) declared.get(holder)?.assigned.push(walk.make.entry(key.text, value));
  } else if (!isLocal) walk.reassign(target.text, value);
  else if (walk.inFunction || reassigned.has(target.text) || value === UNKNOWN)
    walk.local(target.text, value);
  else walk.alias(target.text, value);
}

export function assignment(node: SyntaxNode, isLocal: boolean, walk: Walker): void {
  const targets = node.child("variable_list")?.fields("name") ?? [];
  const nodes = node.child("expression_list")?.children ?? [];
  const [only] = targets.length === 1 && nodes.length === 1 ? targets : [];
  // `local type = type` changes no meaning.
  if (only && isLocal && nodes[0]?.type === "identifier" && nodes[0].text === only.text) return;
  if (only && declares(globalIn(only) ?? only, node, nodes[0], isLocal, walk)) return;
  const values = walk.visitAll(nodes);
  const isPcall = nodes.length === 1 && pathOf(nodes[0]?.field("name")) === "pcall";
  for (const [at, target] of targets.entries()) {
    const value = isPcall ? walk.make.item(values[0] ?? UNKNOWN, at) : values[at];
    assign(target, value ?? UNKNOWN, isLocal, walk);
  }
}

/** Outside functions, the functions of a table are declarations, unless the table is only an argument. */
function declaresFunctions(node: SyntaxNode, walk: Walker): boolean {
  let outer = node.parent;
  while (outer?.type === "field" && keyOf(outer)) outer = outer.parent?.parent;
  const isArgument = outer?.type === "arguments" && outer.parent?.parent?.type !== "expression_list";
  return !walk.inFunction && !isArgument && outer?.type !== "field";
}

export const table: Rule = (node, walk) => {
  const isDeclaring = declaresFunctions(node, walk);
  const [entries, items]: [Expr[], Expr[]] = [[], []];
  for (const field of node.children) {
    const [name, value] = [keyOf(field), field.field("value")];
    if (!name) items.push(walk.visitAll(field.children).at(-1) ?? UNKNOWN);
    else if (!isDeclaring || !isFunction(value)) entries.push(walk.make.entry(name.text, walk.visit(value)));
    else
      entries.push(
        walk.make.entry(name.text, define({ name, node: field, binds: false }, "", value, walk, walk.self)),
      );
  }
  return entries.length > 0 || items.length === 0 ? walk.make.object(entries) : walk.make.list(items);
};
