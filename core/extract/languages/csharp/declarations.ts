import { words } from "../../../base/word-lists.ts";
import { BUILTIN, type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { typedLocal, typeOf } from "../common.ts";
import { declaring } from "../declaring.ts";

const hasModifier = (node: SyntaxNode, modifier: string) =>
  node.childrenOf("modifier").some(({ text }) => text === modifier);

const isAttribute = (type: SyntaxNode | undefined) =>
  /(Attribute|RouteTemplateProvider)\b/.test(type?.child("base_list")?.text ?? "");

export const attributes = (node: SyntaxNode, walk: Walker) =>
  node.childrenOf("attribute_list").flatMap((list) => walk.visitAll(list.childrenOf("attribute")));

const DELEGATES = words("Action Func Predicate");

/** The platform's generic delegates are function types, which type the parameters of a lambda. */
function delegate(node: SyntaxNode, name: string, types: Expr[], walk: Walker): Expr {
  return walk.function(node, (callable) => {
    if (name === "Func") callable.returns = types.pop() ?? UNKNOWN;
    for (const parameter of types) walk.addParameter("", parameter);
  });
}

/** The grammar has no node for a named type: it is a name like any other. */
export function type(node: SyntaxNode | undefined, walk: Walker): Expr {
  if (!node || node.type === "implicit_type" || node.text === "dynamic") return UNKNOWN;
  // It holds anything, unlike the other types that have a keyword.
  if (node.text === "object") return walk.make.instance(walk.mention("object"));
  if (!node.type.endsWith("_name") && node.type !== "identifier") return walk.visit(node);
  const generic = node.type === "qualified_name" ? node.field("name") : node;
  const typeArguments = (generic?.child("type_argument_list")?.children ?? []).map((item) =>
    type(item, walk),
  );
  const name = generic?.type === "generic_name" ? generic.first : (generic?.field("name") ?? generic);
  if (!name) return UNKNOWN;
  const last = typeArguments.at(-1);
  if (last !== undefined && name.text === "Expression" && node.text.startsWith("Expression<Func<"))
    return last;
  if (last !== undefined && DELEGATES.has(name.text)) return delegate(node, name.text, typeArguments, walk);
  const qualifier = node.field("qualifier");
  return walk.make.instance(
    qualifier ? walk.member(walk.visit(qualifier), name) : walk.name(name),
    typeArguments,
  );
}

const declare = declaring({
  isPrivate: (node) => hasModifier(node, "private"),
  modifiers: (node) => node.childrenOf("modifier").map(({ text }) => text),
  decorators: attributes,
  body: (node) => node.field("body") ?? node.field("accessors"),
});

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  const clauses = node.childrenOf("type_parameter_constraints_clause");
  for (const parameter of node.child("type_parameter_list")?.children ?? []) {
    const name = parameter.field("name")?.text ?? "";
    const constraints = clauses.find(({ first }) => first?.text === name)?.children ?? [];
    const bound = constraints.find((constraint) => constraint.field("type"))?.field("type");
    walk.typeParameter(name, type(bound, walk), definition);
  }
}

/** Returns the type of the parameter marked `this`, which makes an extension method. */
function parameters(list: SyntaxNode | undefined, walk: Walker): Expr {
  let extended = UNKNOWN;
  if (list?.type === "implicit_parameter") walk.parameter(list.text);
  for (const node of list?.childrenOf("parameter") ?? []) {
    attributes(node, walk);
    const declared = type(node.field("type"), walk);
    if (hasModifier(node, "this")) {
      extended = declared;
      typedLocal(node.field("name"), declared, walk);
    } else walk.parameter(node.field("name")?.text ?? "", declared);
  }
  const rest = list?.field("name");
  if (rest) typedLocal(rest, walk.addParameter(SPREAD, type(list?.field("type"), walk)), walk);
  return extended;
}

export function bases(node: SyntaxNode, walk: Walker, definition?: Definition): Expr[] {
  return (node.child("base_list")?.children ?? []).flatMap((base) => {
    const named = base.type === "primary_constructor_base_type" ? base.first : base;
    const given = walk.visitAll(
      (base.type === "argument_list" ? base : base.child("argument_list"))?.children,
    );
    if (given.length > 0 && isAttribute(node))
      definition?.assigned.push(walk.make.entry("base", walk.make.list(given)));
    if (base.type === "argument_list") return [];
    // Only the first can be a class, and only convention tells it from an interface.
    const isInterface = base.position > 0 || /^I\p{Lu}/u.test((named?.field("name") ?? base).text);
    const relation = isInterface && node.type !== "interface_declaration" ? "implements" : "extends";
    return [walk.relate(relation, type(named, walk))];
  });
}

function typeDeclaration(kind: DeclarationKind): Rule {
  return (node, walk) =>
    declare(node, node.field("name"), node.has("struct") ? "struct" : kind, walk, (definition) => {
      typeParameters(node, walk, definition);
      for (const parameter of node.child("parameter_list")?.childrenOf("parameter") ?? []) {
        if (node.type === "record_declaration") walk.scopes.within("type", () => property(parameter, walk));
        else typedLocal(parameter.field("name"), type(parameter.field("type"), walk), walk);
      }
      definition.bases = bases(node, walk, definition);
      walk.members(node.field("body"));
    });
}

function visitBody(body: SyntaxNode | undefined, walk: Walker): void {
  if (body?.type === "block") walk.visitChildren(body);
  else if (body) walk.returns(walk.visit(body));
}

function callable(node: SyntaxNode, walk: Walker, definition?: Definition): { value: Expr; extended: Expr } {
  let extended = UNKNOWN;
  const value = walk.function(node, (callable) => {
    typeParameters(node, walk, definition);
    const result = node.field("returns") ?? node.field("type");
    // An expression of its own keeps the text that is returned.
    callable.returns = result?.text === "string" ? walk.make.add({ kind: "builtin" }) : type(result, walk);
    extended = parameters(node.field("parameters"), walk);
    callable.receiver = extended;
    walk.visit(node.child("constructor_initializer"));
    walk.visit(node.field("accessors"));
    visitBody(node.field("body") ?? node.field("value") ?? node.child("block"), walk);
  });
  return { value, extended };
}

/** Keeps what the constructor does, since an attribute such as a route's is often made from its arguments. */
function attributeConstructor(node: SyntaxNode, walk: Walker, { assigned }: Definition): Expr {
  const keep = (name: string, value: Expr) => assigned.push(walk.make.entry(name, value));
  return walk.function(node, () => {
    parameters(node.field("parameters"), walk);
    for (const parameter of node.field("parameters")?.childrenOf("parameter") ?? []) {
      if (parameter.has("=")) keep(parameter.field("name")?.text ?? "", walk.visit(parameter.last));
    }
    const initializer = node.child("constructor_initializer");
    const given = walk.visitAll(initializer?.child("argument_list")?.children);
    if (initializer) keep(initializer.has("this") ? "this" : "base", walk.make.list(given));
    for (const statement of node.field("body")?.children ?? []) {
      const assignment = statement.type === "expression_statement" ? statement.first : statement;
      if (assignment?.type !== "assignment_expression") walk.visit(statement);
      else
        keep(
          assignment.first?.text.replace(/^this\./, "") ?? "",
          walk.visitAll(assignment.children).at(-1) ?? UNKNOWN,
        );
    }
  });
}

function method(nameOf?: (node: SyntaxNode) => string): Rule {
  return (node, walk) => {
    const line = node.field("parameters")?.line ?? node.line;
    let receiver = UNKNOWN;
    const name = nameOf ? { text: nameOf(node), line } : node.field("name");
    const declared = declare(node, name, "function", walk, (definition) => {
      if (node.type === "constructor_declaration" && isAttribute(node.parent?.parent)) {
        definition.value = attributeConstructor(node, walk, definition);
        return;
      }
      const { value, extended } = callable(node, walk, definition);
      definition.value = value;
      receiver = typeOf(extended, walk);
    });
    const [declaration, extended] = [walk.make.at(declared), walk.make.at(receiver)];
    const first = node.field("parameters")?.first;
    if (declaration.kind !== "declaration" || !first || !hasModifier(first, "this")) return;
    walk.extend(
      "name" in extended ? extended.name : (first.field("type")?.text ?? ""),
      receiver,
      ({ members }) => members.push(declaration.index),
    );
  };
}

/** The value after `=`. A bare `new(...)` builds the declared type. */
export function initialValue(node: SyntaxNode | undefined, declared: Expr, walk: Walker): Expr {
  const value = walk.visit(node);
  const made = walk.make.at(value);
  if (made.kind === "new" && made.of === UNKNOWN)
    walk.make.replace(value, { ...made, of: typeOf(declared, walk) });
  if (declared === BUILTIN && made.kind === "call" && node?.parent?.parent?.field("type")?.text === "string")
    return walk.builtinHolding(value);
  walk.expect(value, declared);
  return declared === UNKNOWN || walk.make.at(value).kind === "string" ? value : declared;
}

const property: Rule = (node, walk) =>
  declare(node, node.field("name"), "field", walk, (definition) => {
    const declared = type(node.field("type"), walk);
    definition.value = declared;
    if (node.type === "parameter") return;
    walk.function(node, () => {
      walk.local("value", UNKNOWN, declared);
      walk.visit(node.field("accessors"));
      const value = walk.visit(node.field("value"));
      const isFixed = !node.field("accessors")?.children.some((it) => it.has("set") || it.has("init"));
      if (isFixed && walk.make.at(value).kind === "string") definition.value = value;
    });
  });

const fields: Rule = (node, walk) => {
  const kind = hasModifier(node, "const") ? "constant" : "field";
  const variables = node.child("variable_declaration");
  for (const declarator of variables?.childrenOf("variable_declarator") ?? []) {
    declare(node, declarator.field("name"), kind, walk, (definition) => {
      // A constant string may be the name of another.
      const isText = kind === "constant" && variables?.field("type")?.text === "string";
      const declared = isText ? UNKNOWN : type(variables?.field("type"), walk);
      definition.value = initialValue(declarator.children[1], declared, walk);
    });
  }
};

export const declarationRules: Rules = {
  ...each("class_declaration record_declaration struct_declaration", typeDeclaration("class")),
  interface_declaration: typeDeclaration("interface"),
  enum_declaration: typeDeclaration("enum"),
  enum_member_declaration: (node, walk) =>
    declare(node, node.field("name"), "constant", walk, (definition) => {
      definition.value = walk.make.instance(walk.ownType);
      walk.visit(node.field("value"));
    }),
  delegate_declaration: (node, walk) =>
    declare(node, node.field("name"), "type", walk, (definition) => {
      definition.value = callable(node, walk).value;
    }),
  ...each("method_declaration constructor_declaration local_function_statement", method()),
  destructor_declaration: method((node) => `~${node.field("name")?.text}`),
  indexer_declaration: method(() => "this[]"),
  operator_declaration: method((node) => `operator${node.tokens.at(-1)}`),
  conversion_operator_declaration: method((node) => `operator ${node.field("type")?.text}`),
  ...each("lambda_expression anonymous_method_expression", (node, walk) => callable(node, walk).value),
  ...each("property_declaration event_declaration", property),
  ...each("field_declaration event_field_declaration", fields),
};
