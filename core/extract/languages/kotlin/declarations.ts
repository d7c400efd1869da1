import { words } from "../../../base/word-lists.ts";
import { type Callable, type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { anonymousClass, construct, typeOf } from "../common.ts";
import { declaring } from "../declaring.ts";
import { restored } from "./repair.ts";

/** A local variable that stands for the receiver where it is not the enclosing class's. */
export const RECEIVER = "this";

const TYPES = words("user_type nullable_type function_type parenthesized_type not_nullable_type");
const NO_INITIAL_VALUE = words(
  "modifiers binding_pattern_kind type_parameters variable_declaration multi_variable_declaration type_constraints getter setter property_delegate type_modifiers",
);

export const nameOf = (name: Name): Name => nameWithin(name, restored(name.text));

const localName = (name: SyntaxNode | undefined) => restored(name?.text ?? "");

export const typeIn = (node: SyntaxNode | undefined) =>
  node?.children.findLast(({ type }) => TYPES.has(type));

const bodyOf = (node: SyntaxNode) => node.children.find(({ type }) => type.endsWith("_body"));

const hasModifier = (node: SyntaxNode, modifier: string) =>
  node.child("modifiers")?.children.some(({ text }) => text === modifier) ?? false;

const declare = declaring({
  isPrivate: (node) => hasModifier(node, "private"),
  modifiers: (node) => node.child("modifiers")?.children.map(({ text }) => text) ?? [],
  decorators: (node, walk) => walk.visitAll(node.child("modifiers")?.childrenOf("annotation")),
  body: bodyOf,
  last: (node) => (node.type === "property_declaration" ? accessorsOf(node).at(-1) : undefined),
  unquoted: restored,
  exports: true,
});

type BindReceiver = (callable: Callable) => void;

/** Says what `this` is in the function whose body comes next. */
export function setReceiver(callable: Callable, receiver: Expr, walk: Walker, label?: string): void {
  callable.receiver = walk.make.entry(RECEIVER, receiver);
  walk.local(RECEIVER, UNKNOWN, receiver);
  if (label) walk.local(`${RECEIVER}@${label}`, UNKNOWN, receiver);
}

/** Declares a function or property, which belongs to the type that stands before its name, if one does. */
function onReceiver(
  node: SyntaxNode,
  name: SyntaxNode,
  walk: Walker,
  declareIt: (self: BindReceiver) => Expr,
) {
  const before = node.children[name.position - 1];
  const receiver = before && TYPES.has(before.type) ? before : undefined;
  const self = (callable: Callable) => {
    if (receiver) setReceiver(callable, walk.visit(receiver), walk, (name.first ?? name).text);
  };
  const path = (receiver?.child("user_type") ?? receiver)?.childrenOf("type_identifier") ?? [];
  const [first, ...rest] = path.map(({ text }) => text);
  const isGeneric = node.child("type_parameters")?.children.some(({ first: name }) => name?.text === first);
  if (first === undefined || isGeneric || walk.inType || walk.inFunction) return void declareIt(self);
  const type = rest.reduce((of, part) => walk.make.member(of, part), walk.mention(first));
  walk.extend(rest.at(-1) ?? first, type, () => {
    // It is imported by its own name, and called by it wherever the receiver is implied.
    const declared = declareIt(self);
    if (!hasModifier(node, "private")) walk.export(restored((name.first ?? name).text), declared);
  });
}

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const parameter of node.child("type_parameters")?.children ?? []) {
    const name = parameter.child("type_identifier")?.text ?? "";
    walk.typeParameter(name, walk.visit(typeIn(parameter)), definition);
  }
}

function supertypes(node: SyntaxNode, walk: Walker): Expr[] {
  return node.childrenOf("delegation_specifier").map(({ first }) => {
    const isClass = first?.type === "constructor_invocation";
    const hasOperand = isClass || first?.type === "explicit_delegation";
    const relation = isClass || node.has("interface") ? "extends" : "implements";
    const base = walk.relate(relation, walk.visit(hasOperand ? first.first : first));
    if (hasOperand) walk.visit(first.last);
    return base;
  });
}

const classDeclaration: Rule = (node, walk) => {
  const kind = (["interface", "enum"] as const).find((keyword) => node.has(keyword)) ?? "class";
  declare(node, node.child("type_identifier"), kind, walk, (definition) => {
    typeParameters(node, walk, definition);
    for (const parameter of node.child("primary_constructor")?.childrenOf("class_parameter") ?? []) {
      if (parameter.child("binding_pattern_kind"))
        walk.scopes.within("type", () => property(parameter, walk));
      else
        walk.local(localName(parameter.child("simple_identifier")), UNKNOWN, initialValue(parameter, walk));
    }
    definition.bases = supertypes(node, walk);
    walk.members(bodyOf(node));
  });
};

function callable(
  node: SyntaxNode,
  walk: Walker,
  bindReceiver?: BindReceiver,
  definition?: Definition,
): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk, definition);
    bindReceiver?.(callable);
    const list = node.child("function_value_parameters");
    for (const child of list?.children ?? []) {
      if (child.type !== "parameter") walk.visit(child);
      else if (list?.children[child.position - 1]?.text.endsWith("vararg")) {
        const type = walk.addParameter(SPREAD, walk.make.collection(walk.visit(typeIn(child))));
        walk.local(localName(child.first), UNKNOWN, type);
      } else walk.parameter(localName(child.first), walk.visit(typeIn(child)));
    }
    const result = typeIn(node);
    if (result && list && result.position > list.position) callable.returns = walk.visit(result);
    walk.visit(node.child("constructor_delegation_call"));
    walk.visit(node.child("function_body") ?? node.child("statements"));
  });
}

const functionDeclaration: Rule = (node, walk) => {
  const name = node.child("simple_identifier");
  if (!name) return;
  onReceiver(node, name, walk, (self) =>
    declare(node, name, "function", walk, (definition) => {
      definition.value = callable(node, walk, self, definition);
    }),
  );
};

/** The declared type of a variable, or else its initial value. */
function initialValue(node: SyntaxNode, walk: Walker): Expr {
  const written = walk.visit(typeIn(node.child("variable_declaration") ?? node));
  const type = hasModifier(node, "vararg") ? walk.make.collection(written) : written;
  const isValue = ({ type, position }: SyntaxNode) =>
    type === "simple_identifier"
      ? node.children[position - 1]?.type === "variable_declaration" || node.type === "when_subject"
      : !NO_INITIAL_VALUE.has(type) && !TYPES.has(type);
  const initial = node.children.find(isValue);
  const delegate = node.child("property_delegate");
  let value = walk.visit(initial ?? delegate?.first);
  if (delegate) {
    const call = walk.make.at(value);
    const isLazy = call.kind === "call" && delegate.first?.startsWith("lazy");
    value = isLazy ? walk.make.call(call.items.at(-1) ?? UNKNOWN) : UNKNOWN;
  }
  walk.expect(value, type);
  return type === UNKNOWN || walk.make.at(value).kind === "string" ? value : type;
}

export function bind(target: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (target?.type === "multi_variable_declaration") {
    for (const part of target.children) bind(part, walk.visit(typeIn(part)), walk);
  } else if (target?.first) walk.local(localName(target.first), UNKNOWN, value);
}

/** An accessor on a line of its own is the property's sibling, not its child. */
function accessorsOf(node: SyntaxNode): SyntaxNode[] {
  const isAccessor = (other?: SyntaxNode): other is SyntaxNode => /^[gs]etter$/.test(other?.type ?? "");
  const [next, second] = node.parent?.children.slice(node.position + 1, node.position + 3) ?? [];
  return [...node.children, next, isAccessor(next) ? second : undefined].filter(isAccessor);
}

const property: Rule = (node, walk) => {
  const target = node.child("variable_declaration") ?? node.child("multi_variable_declaration");
  if (node.parent?.type === "statements" || node.type === "when_subject") {
    return bind(target, initialValue(node, walk), walk);
  }
  const place = walk.inType ? "field" : "variable";
  const kind = hasModifier(node, "const") ? "constant" : place;
  const accessors = accessorsOf(node);
  const declareIt = (self?: BindReceiver) =>
    declare(node, (target ?? node).child("simple_identifier"), kind, walk, (definition) => {
      definition.value = initialValue(node, walk);
      for (const accessor of accessors) {
        const read = walk.function(accessor, (callable) => {
          typeParameters(node, walk);
          self?.(callable);
          bind(accessor.child("parameter_with_optional_type"), definition.value, walk);
          walk.visit(accessor.child("function_body"));
        });
        if (definition.value === UNKNOWN) definition.value = walk.make.call(read);
      }
    });
  if (target) onReceiver(node, target, walk, declareIt);
  else declareIt();
};

export const declarationRules: Rules = {
  ...each("class_declaration object_declaration", classDeclaration),
  // Its members are reached through the class's own name.
  companion_object(node, walk) {
    supertypes(node, walk);
    walk.visitChildren(bodyOf(node));
  },
  object_literal: (node, walk) =>
    anonymousClass(node, walk, (definition) => {
      definition.bases = supertypes(node, walk);
      walk.local(RECEIVER, UNKNOWN, walk.self);
      walk.members(bodyOf(node));
    }),
  enum_entry: (node, walk) =>
    declare(node, node.child("simple_identifier"), "constant", walk, (definition) => {
      definition.value = walk.make.instance(walk.ownType);
      walk.visit(node.child("value_arguments"));
      walk.members(bodyOf(node));
    }),
  type_alias: (node, walk) =>
    declare(node, node.child("type_identifier"), "type", walk, (definition) => {
      typeParameters(node, walk, definition);
      definition.value = walk.visit(typeIn(node));
    }),
  function_declaration: functionDeclaration,
  anonymous_function: (node, walk) => callable(node, walk),
  secondary_constructor: (node, walk) =>
    declare(node, { text: "constructor", line: node.line }, "method", walk, (definition) => {
      definition.value = callable(node, walk);
    }),
  anonymous_initializer: (node, walk) => walk.function(node, () => walk.visitChildren(node)),
  ...each("property_declaration when_subject", property),
  ...each("getter setter", () => {}),
  annotation(node, walk) {
    const invocation = node.child("constructor_invocation");
    const type = typeOf(walk.visit(typeIn(invocation ?? node)), walk);
    return walk.call(type, invocation?.last?.children);
  },
  constructor_invocation: (node, walk) => construct(walk.visit(node.first), node.last?.children, walk),
};
