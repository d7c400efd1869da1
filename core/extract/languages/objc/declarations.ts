import { type Expr, MODIFIERS, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import { each, skip } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { declaredType, readDeclarator } from "../c/declarators.ts";
import { announceType, define } from "../c/linkage.ts";

const MEMBER = /^(?:method_|property_|instance_variables$|qualified_protocol_interface_declaration$)/;

/** A protocol may share the name of a class, so it is looked up in angle brackets. */
export const protocolName = ({ text, line, from }: Name): Name => ({ text: `<${text}>`, line, from });

export const protocolsIn = (list: SyntaxNode | undefined, walk: Walker) =>
  (list?.children ?? []).map((name) => walk.make.instance(walk.name(protocolName(name))));

const adopted = (list: SyntaxNode | undefined, walk: Walker) =>
  protocolsIn(list, walk).map((protocol) => walk.relate("implements", protocol));

/** The type among a node's children, which qualifiers and a declarator may surround. */
export function typeAmong(node: SyntaxNode | undefined, walk: Walker): Expr {
  const type = node?.children.find(({ type }) =>
    /^(?:type_identifier|primitive_type)$|_specifier$/.test(type),
  );
  const isCallback = node?.child("abstract_function_declarator");
  const value = walk.visit(type);
  return isCallback ? UNKNOWN : value;
}

/** Visits the members of a class through `inside`, and the C declarations between them as the file's own. */
function body(node: SyntaxNode, walk: Walker, inside: (members: SyntaxNode[]) => void): void {
  let members: SyntaxNode[] = [];
  for (const child of node.children) {
    const item = child.type === "implementation_definition" ? (child.first ?? child) : child;
    if (MEMBER.test(item.type) || (item.type.startsWith("preproc_") && holdsMembers(item)))
      members.push(item);
    else if (/(?:definition|declaration|enum_specifier|_def)$|^preproc_/.test(item.type)) {
      if (members.length > 0) inside(members);
      members = [];
      walk.visit(item);
    }
  }
  inside(members);
}

function holdsMembers(node: SyntaxNode): boolean {
  return node.children.some(
    (child) =>
      MEMBER.test(child.type) || (/^(?:preproc|implementation)_/.test(child.type) && holdsMembers(child)),
  );
}

/** A category, a class extension or an implementation. All add to the class that `@interface` declares. */
const addition: Rule = (node, walk) => {
  const name = node.child("identifier");
  if (!name) return;
  const type = walk.name(name);
  let bases = adopted(
    node.children.findLast(({ type }) => type === "parameterized_arguments"),
    walk,
  );
  body(node, walk, (members) =>
    walk.extend(name.text, type, (extension) => {
      [extension.bases, bases] = [bases, []];
      walk.visitAll(members);
    }),
  );
};

const typeDeclaration: Rule = (node, walk) => {
  const name = node.child("identifier");
  const superclass = node.field("superclass");
  const isProtocol = node.type === "protocol_declaration";
  if (!name) return;
  if (!isProtocol && !superclass && /^(?:<[^>]*>)?\s*\(/.test(name.textAfter(80)))
    return addition(node, walk);
  const declared = { name, node, kind: isProtocol ? "interface" : "class", binds: false } as const;
  const type = walk.declare(declared, (definition) => {
    // Type parameters come before the superclass, and its type arguments before the protocols.
    const lists = node.childrenOf("parameterized_arguments");
    const own = lists.findLast(({ position }) => position > (superclass?.position ?? 0));
    const inherited = superclass
      ? [walk.make.instance(walk.name(superclass))]
      : protocolsIn(node.child("protocol_reference_list"), walk);
    definition.bases = [...inherited.map((base) => walk.relate("extends", base)), ...adopted(own, walk)];
    const members = node.children.filter(({ type }) => MEMBER.test(type) || type.startsWith("preproc_"));
    walk.scopes.within("type", () => walk.visitAll(members));
  });
  const key = isProtocol ? protocolName(name).text : name.text;
  walk.alias(key, type);
  define(key, type, true, walk);
};

/** A method is named by its selector, such as `add:count:`, which stands at its first keyword. */
const method: Rule = (node, walk) => {
  const first = node.child("identifier");
  if (!first) return;
  const parameters = node.childrenOf("method_parameter");
  const keywords = parameters.map(({ position }) => {
    const before = node.children[position - 1];
    return `${before?.type === "identifier" ? before.text : ""}:`;
  });
  const name = { text: keywords.join("") || first.text, line: first.line, from: first.from };
  const code = node.child("compound_statement");
  const typeOf = (holder: SyntaxNode) => typeAmong(holder.child("method_type")?.child("type_name"), walk);
  walk.declare({ name, kind: "method", node, body: code, binds: false }, (definition) => {
    definition.modifiers = (code ? 0 : MODIFIERS.abstract) | (node.has("+") ? MODIFIERS.static : 0);
    definition.value = walk.function(node, (callable) => {
      callable.returns = typeOf(node);
      for (const parameter of parameters)
        walk.parameter(parameter.child("identifier")?.text ?? "", typeOf(parameter));
      if (node.has("...")) walk.addParameter(SPREAD, UNKNOWN);
      walk.visit(code);
    });
  });
};

/** A property or an instance variable. */
const fields: Rule = (node, walk) => {
  const declaration = node.child("struct_declaration");
  for (const { first } of declaration?.childrenOf("struct_declarator") ?? []) {
    const read = first && readDeclarator(first);
    if (!read) continue;
    walk.declare({ name: read.name, kind: "field", node, binds: false }, (definition) => {
      definition.value = declaredType(read, typeAmong(declaration, walk), walk);
    });
  }
};

export const declarationRules: Rules = {
  ...each("class_interface protocol_declaration", typeDeclaration),
  class_implementation: addition,
  ...each("method_declaration method_definition", method),
  ...each("property_declaration instance_variable", fields),
  property_implementation: skip,
  class_declaration(node, walk) {
    for (const name of node.childrenOf("identifier")) announceType(name, walk);
  },
  protocol_forward_declaration(node, walk) {
    for (const name of node.childrenOf("identifier")) announceType(protocolName(name), walk);
  },
};
