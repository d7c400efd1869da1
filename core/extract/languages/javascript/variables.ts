import { type Expr, SPREAD, TOP_LEVEL, UNKNOWN, WHOLE_MODULE } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import type { Declared, Rule, Rules, Walker } from "../../walk/walker.ts";
import { classBody, method, typedValue } from "./declarations.ts";
import { callable, destructure, FUNCTION_VALUES } from "./functions.ts";
import { nameOf } from "./literals.ts";
import { commonJsExport, exportIfMarked, statementOf } from "./modules.ts";
import { isNamedObject, isReturnedVariable, WRAPPERS } from "./named-objects.ts";
import { append, reassign } from "./texts.ts";

function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node && WRAPPERS.has(node.type) ? unwrap(node.first) : node;
}

function kindOfValue(value: SyntaxNode | undefined): DeclarationKind | undefined {
  if (value?.type === "class") return "class";
  return FUNCTION_VALUES.has(unwrap(value)?.type ?? "") ? "function" : undefined;
}

/** Whether a value is `require(x)`, `await import(x)` or a member of one. */
function isLoaded(node: SyntaxNode | undefined): boolean {
  const value = unwrap(node);
  if (value?.type === "member_expression") return isLoaded(value.first);
  const callee = value?.type === "call_expression" ? value.first : undefined;
  return callee?.type === "import" || (callee?.type === "identifier" && callee.text === "require");
}

/** Declares a name for a value. A function or class takes the name as its own. */
function declareValue(
  declared: Declared,
  value: SyntaxNode | undefined,
  walk: Walker,
  read: () => Expr,
): Expr {
  return walk.declare({ ...declared, body: unwrap(value)?.field("body") }, (definition) => {
    if (value?.type === "class") classBody(value, walk, definition);
    else definition.value = read();
  });
}

const declarator: Rule = (node, walk) => {
  const pattern = node.field("name");
  const value = node.field("value");
  const list = node.parent ?? node;
  const statement = statementOf(list);
  const exported = statement.has("export");
  const scope = list.type === "variable_declaration" ? walk.scopes.current.enclosing : walk.scopes.current;
  if (!exported && isLoaded(value)) {
    const alias = (name: Name, part: Expr) =>
      walk.scopes.define(name.text, walk.naming("import", name, part), "named", scope);
    return destructure(pattern, typedValue(node, walk), walk, alias);
  }
  const ownKind = kindOfValue(value);
  if (!ownKind && scope.kind !== "file" && scope.kind !== "module") {
    const nature = node.field("type") ? "typed" : "plain";
    const define = ({ text }: Name, part: Expr) => walk.scopes.define(text, part, nature, scope);
    return destructure(pattern, typedValue(node, walk), walk, define);
  }
  const kind = ownKind ?? (list.has("const") ? "constant" : "variable");
  const declare = (name: Name, read: () => Expr) => {
    const declared = {
      name,
      kind,
      node: list.children.length === 1 ? statement : node,
      exported,
      binds: false,
    };
    const expr = declareValue(declared, value, walk, read);
    walk.scopes.define(name.text, expr, "named", scope);
    exportIfMarked(statement, name.text, expr, walk);
  };
  if (pattern?.type === "identifier") return declare(pattern, () => typedValue(node, walk));
  destructure(pattern, typedValue(node, walk), walk, (name, part) => declare(name, () => part));
};

/** `exports.f = ...` and `module.exports = ...`. */
function assignExport(node: SyntaxNode, exportName: string, walk: Walker): Expr {
  const right = node.field("right");
  const kind = kindOfValue(right);
  const name =
    exportName === WHOLE_MODULE
      ? (right?.field("name") ?? { text: "default", line: node.line })
      : nameWithin(node.first ?? node, exportName);
  const read = () => walk.visit(right);
  const value = kind ? declareValue({ name, kind, node, binds: false }, right, walk, read) : read();
  if (!kind && exportName !== WHOLE_MODULE) walk.naming("export", name, value);
  walk.export(exportName, value);
  return value;
}

/** `Type.prototype.f = function () {}` and `object.f = function () {}`, outside any function. */
function assignMethod(
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
  walk: Walker,
  isReturned = false,
): boolean {
  const object = left.field("object");
  const owner = object?.field("property")?.text === "prototype" ? object.first : object;
  const name = left.field("property");
  if (owner?.type !== "identifier" || !name || (walk.inFunction && owner === object && !isReturned))
    return false;
  walk.extend(owner.text, walk.scopes.read(owner.text, TOP_LEVEL), () => {
    declareValue({ name, kind: "function", node }, right, walk, () => callable(right, walk));
  });
  return true;
}

/** `made.f = function () {}` in a factory that returns `made`, which is an object literal or a function. */
function assignToReturned(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode, walk: Walker): boolean {
  const [owner, name] = [left.field("object"), left.field("property")];
  if (owner?.type !== "identifier" || !name || !isReturnedVariable(node, owner.text)) return false;
  const held = walk.scopes.scopeOf(owner.text)?.variables?.get(owner.text)?.current ?? UNKNOWN;
  const object = walk.make.at(held);
  if (object.kind === "declaration") return assignMethod(node, left, right, walk, true);
  if (object.kind !== "object") return false;
  const read = () =>
    right.type === "arrow_function"
      ? walk.visit(right)
      : walk.withSelf(held, undefined, () => callable(right, walk));
  const declared = declareValue({ name, kind: "method", node, binds: false }, right, walk, read);
  object.items.push(walk.make.entry(name.text, declared));
  return true;
}

const assignment: Rule = (node, walk) => {
  const left = node.field("left");
  const right = node.field("right");
  if (!left || !right) return walk.visitChildren(node);
  const exportName = commonJsExport(left);
  if (exportName !== undefined) return assignExport(node, exportName, walk);
  if (left.type !== "member_expression") {
    const value = walk.visit(right);
    destructure(left, value, walk, (name, part) => {
      walk.name(name);
      reassign(name.text, part, walk);
    });
    return value;
  }
  const isFunction = FUNCTION_VALUES.has(right.type);
  if (isFunction && (assignMethod(node, left, right, walk) || assignToReturned(node, left, right, walk)))
    return UNKNOWN;
  const target = walk.visit(left);
  const value = walk.visit(right);
  walk.expect(value, target);
  if (left.first?.type === "this") walk.assignMember(left.field("property")?.text ?? "", value);
  return value;
};

function objectEntry(node: SyntaxNode, object: Expr, named: boolean, walk: Walker): Expr {
  if (node.type === "spread_element") return walk.visit(node);
  if (node.type === "shorthand_property_identifier") return walk.make.entry(node.text, walk.name(node));
  const key = node.field("key") ?? node.field("name");
  if (!key) return walk.make.entry(SPREAD, walk.visit(node));
  const name = nameOf(key);
  if (node.type === "method_definition") {
    return walk.make.entry(
      name.text,
      walk.withSelf(object, undefined, () => (named ? method : callable)(node, walk)),
    );
  }
  const value = node.field("value");
  const isComputed = key.type === "computed_property_name";
  if (isComputed) walk.visit(key);
  const hasReceiver = value?.type === "function_expression" && !value.field("name");
  const read = () =>
    hasReceiver ? walk.withSelf(object, undefined, () => callable(value, walk)) : walk.visit(value);
  if (isComputed || !named || !FUNCTION_VALUES.has(value?.type ?? "")) {
    return walk.make.entry(isComputed ? "" : name.text, read());
  }
  return walk.make.entry(
    name.text,
    declareValue({ name, kind: "method", node, binds: false }, value, walk, read),
  );
}

export const variableRules: Rules = {
  variable_declarator: declarator,
  assignment_expression: assignment,
  augmented_assignment_expression(node, walk) {
    if (node.has("+=") && node.first?.type === "identifier") return append(node, walk);
    const isDefaulting = node.has("??=") || node.has("||=");
    if (!isDefaulting) return walk.visitChildren(node);
    const before = walk.visit(node.first);
    return walk.make.either([before, assignment(node, walk) ?? UNKNOWN]);
  },
  object(node, walk) {
    const named = isNamedObject(node, walk);
    // Made first, because it is the `this` of its methods.
    const object = walk.make.object([]);
    const items = node.children.map((child) => objectEntry(child, object, named, walk));
    walk.make.replace(object, { kind: "object", items });
    return object;
  },
  for_in_statement: (node, walk) =>
    walk.scopes.within("block", () => {
      const each = walk.make.part(node.has("of") ? "iteration" : "key", walk.visit(node.field("right")));
      destructure(node.field("left"), each, walk, ({ text }, part) => walk.local(text, part));
      walk.scopes.branch(() => walk.visit(node.field("body")));
    }),
  catch_clause: (node, walk) =>
    walk.scopes.within("block", () => {
      destructure(node.field("parameter"), UNKNOWN, walk, ({ text }) => walk.local(text, UNKNOWN));
      walk.scopes.branch(() => walk.visit(node.field("body")));
    }),
};
