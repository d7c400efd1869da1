import { BUILTIN, CALL_MEMBER, type Definition, type Expr, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { callable, FUNCTION_VALUES, plainFunction, typeParameters } from "./functions.ts";
import { nameOf } from "./literals.ts";
import { exportIfMarked, statementOf } from "./modules.ts";
import { asText, isText } from "./texts.ts";

type Inside = (node: SyntaxNode, walk: Walker, definition: Definition) => void;

/** A statement that declares one name, which is "default" in `export default function () {}`. */
function statement(kind: DeclarationKind, inside: Inside): Rule {
  return (node, walk) => {
    const whole = statementOf(node);
    const named = node.field("name");
    const name = named ? nameOf(named) : { text: "default", line: node.line };
    const declared = { name, kind, node: whole, body: node.field("body"), exported: whole.has("export") };
    const expr = walk.declare(declared, (definition) => inside(node, walk, definition));
    if (node.role !== "value") exportIfMarked(whole, name.text, expr, walk);
    return expr;
  };
}

function applyDecorators(decorators: SyntaxNode[], walk: Walker): Expr[] {
  return decorators.map(({ first }) =>
    first?.type === "call_expression" ? walk.visit(first) : walk.call(walk.visit(first), []),
  );
}

export const classBody: Inside = (node, walk, definition) => {
  const outer = node.parent?.type === "export_statement" ? node.parent.childrenOf("decorator") : [];
  definition.decorators = applyDecorators([...outer, ...node.childrenOf("decorator")], walk);
  typeParameters(node, walk, definition);
  for (const clause of node.child("class_heritage")?.children ?? []) {
    if (clause.type === "implements_clause") {
      for (const type of clause.children) definition.bases.push(walk.relate("implements", walk.visit(type)));
      continue;
    }
    const base = walk.relate("extends", walk.visit(clause.type === "extends_clause" ? clause.first : clause));
    definition.bases.push(walk.make.instance(base, walk.visitAll(clause.field("type_arguments")?.children)));
  }
  walk.members(node.field("body"));
};

const classDeclaration = statement("class", classBody);

const functionDeclaration = statement("function", (node, walk, definition) => {
  const name = node.field("name")?.text ?? "";
  if (!/^[A-Z]/.test(name) || node.type !== "function_declaration") {
    definition.value = plainFunction(node, walk);
    return;
  }
  // By convention it is a constructor, so its `this` has the members of its prototype.
  const self = walk.make.add({ kind: "self", of: walk.scopes.read(name, TOP_LEVEL) });
  definition.value = walk.withSelf(self, definition, () => callable(node, walk));
});

/** The TypeScript grammar puts a method's decorators before it, as its siblings. */
function decoratorsOf(member: SyntaxNode): SyntaxNode[] {
  const own = member.childrenOf("decorator");
  const siblings = member.parent?.children ?? [];
  for (let at = member.position - 1; at >= 0; at--) {
    const sibling = siblings[at];
    if (sibling?.type !== "decorator") break;
    own.unshift(sibling);
  }
  return own;
}

function declareMember(node: SyntaxNode, kind: DeclarationKind, walk: Walker, read: () => Expr): Expr {
  const named = node.field("name") ?? node.field("property");
  if (!named) return UNKNOWN;
  const decorators = decoratorsOf(node);
  const exported = !named.startsWith("#") && node.child("accessibility_modifier")?.text !== "private";
  const body = (node.field("value") ?? node).field("body");
  const declared = {
    name: nameOf(named),
    kind,
    node,
    body,
    start: decorators[0]?.line,
    exported,
    binds: false,
  };
  return walk.declare(declared, (definition) => {
    definition.decorators = applyDecorators(decorators, walk);
    if (named.type === "computed_property_name") walk.visit(named);
    definition.value = read();
  });
}

export function method(node: SyntaxNode, walk: Walker): Expr {
  return declareMember(node, "method", walk, () => {
    const value = callable(node, walk);
    // Reading an accessor runs it, so its value is its result.
    return node.has("get") || node.has("set") ? walk.make.call(value) : value;
  });
}

/** The value of a variable or field: its declared type, if it has one. */
export function typedValue(node: SyntaxNode, walk: Walker): Expr {
  const type = walk.visit(node.field("type"));
  const value = walk.visit(node.field("value"));
  if (type === UNKNOWN) return value;
  if (type === BUILTIN)
    return isText(node.field("type")) ? asText(value, walk) : (walk.make.stringIn(value) ?? type);
  walk.expect(value, type);
  return type;
}

const field: Rule = (node, walk) => {
  const isFunction = FUNCTION_VALUES.has(node.field("value")?.type ?? "");
  declareMember(node, isFunction ? "method" : "field", walk, () => typedValue(node, walk));
};

/** Whether an expression is the whole of `export default ...`. */
const isDefaultExport = (node: SyntaxNode) => node.parent?.type === "export_statement";

export const declarationRules: Rules = {
  ...each("function_declaration generator_function_declaration function_signature", functionDeclaration),
  ...each("arrow_function function_expression generator_function", (node, walk) => {
    if (isDefaultExport(node)) return functionDeclaration(node, walk);
    const name = node.field("name");
    if (!name) return plainFunction(node, walk);
    return walk.scopes.within("block", () => {
      walk.local(name.text, UNKNOWN);
      return plainFunction(node, walk);
    });
  }),
  ...each("class_declaration abstract_class_declaration", classDeclaration),
  class(node, walk) {
    if (isDefaultExport(node)) return classDeclaration(node, walk);
    const name = node.field("name") ?? { text: "(anonymous)", line: node.line };
    const declared = { name, node, body: node.field("body"), exported: false };
    return walk.scopes.within("block", () =>
      walk.declare({ ...declared, kind: "class" }, (definition) => classBody(node, walk, definition)),
    );
  },
  ...each("method_definition method_signature abstract_method_signature", method),
  ...each("public_field_definition field_definition property_signature", field),
  class_static_block: (node, walk) => walk.function(node, () => walk.visitChildren(node)),
  decorator() {},

  interface_declaration: statement("interface", (node, walk, definition) => {
    typeParameters(node, walk, definition);
    for (const base of node.child("extends_type_clause")?.children ?? []) {
      definition.bases.push(walk.relate("extends", walk.visit(base)));
    }
    walk.members(node.field("body"));
  }),
  ...each("call_signature construct_signature", (node, walk) =>
    walk.assignMember(CALL_MEMBER, callable(node, walk)),
  ),
  type_alias_declaration: statement("type", (node, walk, definition) => {
    typeParameters(node, walk, definition);
    definition.value = walk.visit(node.field("value"));
  }),
  enum_declaration: statement("enum", (node, walk) => {
    for (const member of node.field("body")?.children ?? []) {
      const name = nameOf(member.field("name") ?? member);
      walk.declare({ name, kind: "constant", node: member }, (definition) => {
        definition.value = walk.make.stringIn(walk.visit(member.field("value"))) ?? UNKNOWN;
      });
    }
  }),
  ...each(
    "internal_module module",
    statement("module", (node, walk) =>
      walk.scopes.within("module", () => walk.visitChildren(node.field("body"))),
    ),
  ),
};
