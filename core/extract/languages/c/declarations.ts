import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Declared, Rule, Rules, Walker } from "../../walk/walker.ts";
import { construct, dotted, typedLocal } from "../common.ts";
import { type Declarator, declaredType, readDeclarator, unpacks } from "./declarators.ts";
import { announce, announceType, define, isNamespace, noteNamespaceMacro } from "./linkage.ts";
import { noteStored } from "./pointers.ts";

const KEYWORDS = words("if while for switch return sizeof defined do else");
const TEST_MACROS = words("TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P");

const hasStorage = (node: SyntaxNode, keyword: string) =>
  node.childrenOf("storage_class_specifier").some(({ text }) => text === keyword);

const firstLine = (node: SyntaxNode) =>
  (node.parent?.type === "template_declaration" ? node.parent : node).line;

function declare(declared: Declared, walk: Walker, inside?: (definition: Definition) => void): Expr {
  const { node, name } = declared;
  const isTopLevel = walk.scopes.current.enclosing.kind === "file";
  // Whoever includes a header gets its inline functions and its constants, static or not.
  const isShared = !hasStorage(node, "static") || hasStorage(node, "inline") || declared.kind === "constant";
  const exported = walk.inType || isShared;
  // The name of a template means its primary declaration, never a specialisation.
  const isSpecialisation = node.field("name")?.type === "template_type";
  const described = {
    start: firstLine(node),
    exported,
    ...declared,
    ...(isSpecialisation && { binds: false }),
  };
  const expr = walk.declare(described, inside);
  if (isSpecialisation) return expr;
  if (isTopLevel && declared.binds === false) announce(name, walk);
  else if (isTopLevel) define(name.text, expr, isShared, walk);
  return expr;
}

/** The parameters of the template around a declaration. */
function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  if (node.parent?.type !== "template_declaration") return;
  for (const parameter of node.parent.field("parameters")?.children ?? []) {
    const name =
      parameter.field("declarator") ?? parameter.field("name") ?? parameter.child("type_identifier");
    if (name && name.role !== "type") walk.typeParameter(readDeclarator(name).name.text, UNKNOWN, definition);
  }
  typeParameters(node.parent, walk);
}

export function parameters(list: SyntaxNode | undefined, walk: Walker): void {
  for (const parameter of list?.children ?? []) {
    const type = walk.visit(parameter.field("type"));
    const declarator = parameter.field("declarator");
    const read = declarator && readDeclarator(declarator);
    walk.visit(parameter.field("default_value"));
    if (read) walk.parameter(read.name.text, declaredType(read, type, walk));
    else walk.addParameter("", type);
  }
  if (list?.has("...") || list?.child("variadic_parameter_declaration")) walk.addParameter(SPREAD, UNKNOWN);
}

export function callable(node: SyntaxNode, signature: SyntaxNode | undefined, walk: Walker): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk);
    parameters(signature?.field("parameters"), walk);
    callable.returns = walk.visit(signature?.child("trailing_return_type")?.first ?? node.field("type"));
    for (const initializer of node.child("field_initializer_list")?.children ?? [])
      walk.visit(initializer.last);
    walk.visitChildren(node.field("body") ?? node.child("try_statement"));
  });
}

function functionDeclaration(node: SyntaxNode, { name, signature, scopes }: Declarator, walk: Walker): void {
  const body = node.field("body");
  within(scopes, walk, () =>
    declare({ name, kind: "function", node, body, ...(!body && { binds: false }) }, walk, (definition) => {
      definition.value = callable(node, signature, walk);
    }),
  );
}

/** Declares the `name` of `Outer::Inner::name` in its class. */
function within(scopes: readonly SyntaxNode[], walk: Walker, declareIt: () => Expr): Expr {
  const first = scopes.findIndex(({ text }) => !isNamespace(text, walk));
  const owner = scopes.at(-1);
  if (!owner || first < 0) return declareIt();
  let declared = UNKNOWN;
  walk.extend(owner.text, dotted(scopes.slice(first), walk), () => {
    declared = declareIt();
  });
  return declared;
}

/** Declares `TEST(Suite, Case) {}` as `Suite.Case`, the name that GoogleTest runs it by. Returns whether it is one. */
function testCase(node: SyntaxNode, { name: macro, signature }: Declarator, walk: Walker): boolean {
  const body = node.field("body");
  const [suite, name, ...more] = signature?.field("parameters")?.children ?? [];
  if (!TEST_MACROS.has(macro.text) || !body || !suite || !name || more.length > 0) return false;
  const declareIt = () =>
    walk.declare(
      { name, container: suite.text, kind: "function", node, body, binds: false },
      (definition) => {
        definition.decorators = [walk.name(macro)];
        definition.value = callable(node, undefined, walk);
      },
    );
  // For the other macros the suite is a fixture, whose members the case can use.
  if (macro.text === "TEST") declareIt();
  else walk.extend(suite.text, walk.name(suite), declareIt);
  return true;
}

function localVariable(node: SyntaxNode, declarator: SyntaxNode, read: Declarator, walk: Walker): void {
  const type = walk.visit(node.field("type"));
  const initial = declarator.field("value") ?? node.field("value");
  const isConstructed = initial?.type === "argument_list";
  const value = isConstructed ? construct(type, initial.children, walk) : walk.visit(initial);
  if (unpacks(declarator.field("declarator") ?? declarator, value, walk)) return;
  // The type of an iterator says less than the call that gives it.
  const isIterator =
    initial?.type === "call_expression" && /::\w{0,20}iterator$/.test(node.field("type")?.text ?? "");
  const declared = type === UNKNOWN || isIterator ? value : declaredType(read, type, walk);
  noteStored(initial?.type === "initializer_list" ? initial : undefined, () => declared, walk);
  typedLocal(read.name, declared, walk);
}

function variable(node: SyntaxNode, declarator: SyntaxNode, read: Declarator, walk: Walker): void {
  const isConstant = node.childrenOf("type_qualifier").some(({ text }) => text.startsWith("const"));
  const outside = isConstant ? "constant" : "variable";
  const initial = declarator.field("value") ?? node.field("default_value");
  const isAnnounced = hasStorage(node, "extern") && !initial;
  const declared = { name: read.name, node, ...(isAnnounced && { binds: false }) };
  const defined = node.field("type")?.field("body") ? walk.visit(node.field("type")) : undefined;
  declare({ ...declared, kind: walk.inType ? "field" : outside }, walk, (definition) => {
    const type = defined ?? walk.visit(node.field("type"));
    const value = walk.visit(initial);
    definition.value = type === UNKNOWN ? value : declaredType(read, type, walk);
    if (initial?.type === "initializer_list") noteStored(initial, () => definition.value, walk);
  });
}

/** A function definition, a prototype, or a list of variables or fields. */
const declaration: Rule = (node, walk) => {
  const declarators = node.fields("declarator");
  if (declarators.length === 0) walk.visit(node.field("type"));
  for (const declarator of declarators) {
    const read = readDeclarator(declarator);
    const body = node.field("body");
    // What the grammar takes for a function without parameters is a block under a macro it cannot expand.
    if (body && (!read.signature || walk.inFunction || KEYWORDS.has(read.name.text)))
      return void walk.visit(body);
    if (walk.inFunction) localVariable(node, declarator, read, walk);
    else if (!read.signature) variable(node, declarator, read, walk);
    else if (!testCase(node, read, walk)) functionDeclaration(node, read, walk);
  }
};

/** `typedef struct { ... } name` gives a nameless type its name. */
function typedefName(node: SyntaxNode) {
  const declarator = node.parent?.type === "type_definition" ? node.parent.field("declarator") : undefined;
  return declarator && readDeclarator(declarator).name;
}

/** `struct { ... } a, b` is visited for each variable, but declared once. */
const declaredTypes = new WeakMap<SyntaxNode, Expr>();

function compound(kind: DeclarationKind): Rule {
  return (node, walk) => {
    const body = node.field("body");
    const written = node.field("name");
    const isUse =
      node.role === "type" && (node.parent?.field("declarator") || node.parent?.type === "type_descriptor");
    if (!body && isUse) return walk.visit(written);
    if (!body) return written?.type === "type_identifier" ? announceType(written, walk) : UNKNOWN;
    const known = declaredTypes.get(node);
    if (known !== undefined) return known;
    declaredTypes.set(node, UNKNOWN);
    const { name = typedefName(node), scopes = [] } = written ? readDeclarator(written) : {};
    if (!name) return kind === "enum" || walk.inType ? walk.visitChildren(body) : undefined;
    const type = within(scopes, walk, () =>
      declare({ name, kind, node, body }, walk, (definition) => {
        typeParameters(node, walk, definition);
        const bases = node
          .child("base_class_clause")
          ?.children.filter(({ type }) => type !== "access_specifier");
        definition.bases = (bases ?? []).map((base) => walk.relate("extends", walk.visit(base)));
        walk.members(body);
      }),
    );
    // The constants of a plain enum are also names of the scope around it.
    const leaks = kind === "enum" && !node.has("class") && !node.has("struct") && !walk.inType;
    for (const { first } of leaks ? body.childrenOf("enumerator") : []) {
      const constant = walk.make.member(type, first?.text ?? "");
      walk.alias(first?.text ?? "", constant);
      if (!walk.inFunction) define(first?.text ?? "", constant, true, walk);
    }
    declaredTypes.set(node, walk.make.instance(type));
    return declaredTypes.get(node);
  };
}

const typedef: Rule = (node, walk) => {
  const written = node.field("type");
  const tag = written?.type.endsWith("_specifier")
    ? (written.field("name") ?? typedefName(written))
    : undefined;
  const defined = written?.field("body") && walk.visit(written);
  for (const declarator of node.fields("declarator")) {
    const read = readDeclarator(declarator);
    if (read.name.text === tag?.text && defined !== undefined) continue;
    // `typedef struct a a` only announces the structure.
    const isAnnouncement = read.name.text === tag?.text;
    declare(
      { name: read.name, kind: "type", node, ...(isAnnouncement && { binds: false }) },
      walk,
      (definition) => {
        if (!isAnnouncement) definition.value = declaredType(read, defined ?? walk.visit(written), walk);
      },
    );
  }
};

function named(kind: DeclarationKind, read: (node: SyntaxNode, walk: Walker) => Expr): Rule {
  return (node, walk) => {
    const name = node.field("name");
    if (!name) return;
    declare({ name, kind, node }, walk, (definition) => {
      typeParameters(node, walk, definition);
      definition.value = read(node, walk);
    });
  };
}

/** The grammar does not parse a macro's body, but the calls in it are plain to see. */
function macroBody(node: SyntaxNode, walk: Walker): Expr {
  const body = node.field("value");
  noteNamespaceMacro(node, walk);
  const own = new Set([
    node.field("name")?.text,
    ...(node.field("parameters")?.children ?? []).map(({ text }) => text),
  ]);
  for (const [offset, line] of body?.text.split("\n").entries() ?? []) {
    for (const [, before, text = "", bracket] of line.matchAll(
      /"[^"]*"?|\/\/.*|([.>#:]\s?)?([A-Za-z_]\w*)( ?\()?/g,
    )) {
      if (!bracket || before || own.has(text) || KEYWORDS.has(text)) continue;
      walk.call(dotted([{ text, line: (body?.line ?? node.line) + offset }], walk), []);
    }
  }
  return UNKNOWN;
}

export const declarationRules: Rules = {
  ...each("function_definition declaration field_declaration", declaration),
  ...each("struct_specifier union_specifier", compound("struct")),
  class_specifier: compound("class"),
  enum_specifier: compound("enum"),
  enumerator: named("constant", (node, walk) => walk.visit(node.field("value"))),
  type_definition: typedef,
  ...each(
    "alias_declaration concept_definition",
    named("type", (node, walk) => walk.visit(node.field("type"))),
  ),
  ...each("preproc_def preproc_function_def", named("macro", macroBody)),
  template_declaration: (node, walk) => void walk.visit(node.last),
  friend_declaration: (node, walk) => walk.visit(node.child("function_definition")),
};
