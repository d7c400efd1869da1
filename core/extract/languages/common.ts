/** What the class-based languages share beyond `walk/rules.ts`. */

import { words } from "../../base/word-lists.ts";
import { BUILTIN, type Definition, type Expr, UNKNOWN } from "../code.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Name } from "../walk/recorder.ts";
import type { Rule, Walker } from "../walk/walker.ts";

export const argumentsOf = (call: SyntaxNode) => call.field("arguments")?.children ?? [];

export const isCapitalised = (text: string) => /^\p{Lu}/u.test(text);

/** A use of `a.b.c`. */
export function dotted(names: readonly Name[], walk: Walker): Expr {
  const [first, ...rest] = names;
  return first ? rest.reduce((of, name) => walk.member(of, name), walk.name(first)) : UNKNOWN;
}

/** Whether a name is a parameter or a local variable here. */
export function isLocal(name: string, walk: Walker): boolean {
  const nature = walk.scopes.scopeOf(name)?.variables?.get(name)?.nature;
  return nature !== undefined && nature !== "named";
}

/** The type that an `instance` is of. */
export function typeOf(instance: Expr, walk: Walker): Expr {
  const expression = walk.make.at(instance);
  return expression.kind === "instance" ? expression.of : UNKNOWN;
}

/** `T.class` and the like. As an argument it stands for the type, but the type's members are not its own. */
export function typeLiteral(node: SyntaxNode, type: Expr): Expr {
  return /argument|element_value|collection_literal/.test(node.parent?.type ?? "") ? type : BUILTIN;
}

/** `new T(...)`, straight after `T` was visited. */
export function construct(type: Expr, argumentNodes: readonly SyntaxNode[] | undefined, walk: Walker): Expr {
  const expression = walk.make.at(type);
  if (expression.kind !== "instance") {
    walk.visitAll(argumentNodes);
    return type;
  }
  const created = walk.call(expression.of, argumentNodes, "new");
  return expression.items.length > 0 ? type : created;
}

/** A class without a name, so that its methods have a `this` and bases of their own. */
export function anonymousClass(
  node: SyntaxNode,
  walk: Walker,
  inside: (definition: Definition) => void,
): Expr {
  const name = { text: "(anonymous)", line: node.line };
  return walk.make.instance(
    walk.declare({ name, kind: "class", node, exported: false, binds: false }, inside),
  );
}

/** Binds a variable that keeps one type, whatever is assigned to it later. */
export function typedLocal(name: Name | undefined, type: Expr, walk: Walker): void {
  if (name) walk.local(name.text, UNKNOWN, type);
}

/** Visits a template's hole, and gives the value in it. */
export function holeValue(hole: SyntaxNode, walk: Walker): Expr {
  return walk.visitAll(hole.children).find((value) => value !== UNKNOWN) ?? UNKNOWN;
}

/** A string literal, with `{}` for each child that is not one of the `plain` node types. */
export function stringOf(plain: string, ignored = ""): Rule {
  const [plainTypes, ignoredTypes] = [words(plain), words(ignored)];
  return (node, walk) => {
    let text = "";
    const holes: Expr[] = [];
    for (const part of node.children) {
      if (plainTypes.has(part.type)) text += part.text;
      else if (!ignoredTypes.has(part.type)) {
        holes.push(part.type === "interpolation" ? holeValue(part, walk) : walk.visit(part));
        text += "{}";
      }
    }
    return walk.make.string(text, holes);
  };
}

/** `a + b` stays a string if either side is one, since routes and queries are built that way. */
export function concatenation(joins: (node: SyntaxNode) => boolean = (node) => node.has("+")): Rule {
  return (node, walk) => {
    const operands = walk.visitAll(node.children);
    if (node.has("??")) return walk.make.either(operands);
    if (!joins(node)) return UNKNOWN;
    const isTemplate = operands.length === 2 && (isConstantText(node) || joinsUrl(node));
    return walk.make.joined(operands) ?? (isTemplate ? walk.make.string("{}{}", operands) : UNKNOWN);
  };
}

const URL_NAME = /(ur[li]|path|endpoint|host|prefix|route)$|^(base|api)$/i;

/** Whether a sum such as `baseUrl + path` is likely a URL, though neither side is a literal. */
export function joinsUrl(sum: SyntaxNode): boolean {
  return sum.children.some((it) => it.to - it.from <= 60 && URL_NAME.test(it.text.replace(/\(\)$/, "")));
}

/** Keeps what a call or a template gives to a field, a property or a variable of a declared type. */
export function keepAssigned(target: Expr, value: Expr, walk: Walker): void {
  if (ASSIGNABLE.has(walk.make.at(target).kind) && WORTH_KEEPING.has(walk.make.at(value).kind))
    walk.written(value, target);
}

const ASSIGNABLE = words("member free instance");
const WORTH_KEEPING = words("call new string member");

export const assignment: Rule = (node, walk) => {
  const [target = UNKNOWN, value = UNKNOWN] = walk.visitAll(node.children);
  if (node.has("=")) keepAssigned(target, value, walk);
};

const SUM = words("binary_expression additive_expression");
const IN_ANNOTATION = words(
  "annotation_argument_list element_value_pair element_value_array_initializer attribute_argument collection_literal",
);

/** Whether a sum of names, such as `API + BILLS`, stands where it must be a constant and is likely a string. */
function isConstantText(sum: SyntaxNode): boolean {
  let place = sum.parent;
  for (let depth = 0; place && SUM.has(place.type) && depth < 8; depth++) place = place.parent;
  if (place?.type === "variable_declarator") return /^string$/i.test(place.parent?.field("type")?.text ?? "");
  if (place?.type === "property_declaration") return /\bconst\b/.test(place.child("modifiers")?.text ?? "");
  if (place?.type === "value_argument") return place.parent?.parent?.parent?.type === "annotation";
  return IN_ANNOTATION.has(place?.type ?? "");
}

/** `condition ? a : b`. */
export const conditional: Rule = (node, walk) => walk.make.either(walk.visitAll(node.children).slice(1));

/** A value followed by something that leaves its type alone, such as `!!`. */
export const firstOperand: Rule = (node, walk) => walk.visitAll(node.children)[0];

export const subscript: Rule = (node, walk) =>
  walk.make.part("element", walk.visitAll(node.children)[0] ?? UNKNOWN);

/** Visits statements, of which the last gives the value. */
export const valueBlock: Rule = (node, walk) =>
  walk.scopes.within("block", () => walk.visitAll(node.children).at(-1));
