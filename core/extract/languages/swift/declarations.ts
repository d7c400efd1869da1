import { type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { dotted, typedLocal } from "../common.ts";
import { declaring } from "../declaring.ts";
import { withDollars } from "./repair.ts";

export const typeIn = (node: SyntaxNode | undefined) =>
  node?.children.findLast(({ type }) => type.endsWith("_type"));

const declare = declaring({
  isPrivate: (node) =>
    /^(?:file)?private$/.test(node.child("modifiers")?.child("visibility_modifier")?.text ?? ""),
  decorators: (node, walk) => walk.visitAll(node.child("modifiers")?.childrenOf("attribute")),
  body: (node) => node.field("body") ?? node.child("computed_property"),
  unquoted: (text) => withDollars(text.replaceAll("`", "")),
  exports: true,
});

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const parameter of node.child("type_parameters")?.childrenOf("type_parameter") ?? []) {
    walk.typeParameter(parameter.first?.text ?? "", walk.visit(typeIn(parameter)), definition);
  }
}

/** Syntax does not tell a superclass from a protocol, except that it must come first. */
function bases(node: SyntaxNode, walk: Walker): Expr[] {
  return node.childrenOf("inheritance_specifier").map(({ first }, at) => {
    const isInherited = node.has("protocol") || (at === 0 && node.has("class"));
    return walk.relate(isInherited ? "extends" : "implements", walk.visit(first));
  });
}

const typeDeclaration: Rule = (node, walk) => {
  if (node.has("extension")) {
    const path = node.field("name")?.childrenOf("type_identifier") ?? [];
    return walk.extend(
      path.at(-1)?.text ?? node.field("name")?.text ?? "",
      dotted(path, walk),
      (extension) => {
        extension.bases = bases(node, walk);
        walk.visitChildren(node.field("body"));
      },
    );
  }
  const keyword = (["struct", "enum"] as const).find((keyword) => node.has(keyword));
  declare(
    node,
    node.field("name"),
    node.has("protocol") ? "interface" : (keyword ?? "class"),
    walk,
    (definition) => {
      typeParameters(node, walk, definition);
      definition.bases = bases(node, walk);
      walk.members(node.field("body"));
    },
  );
};

export function parameter(node: SyntaxNode, walk: Walker): void {
  const names = node.childrenOf("simple_identifier");
  const label = node.has("...") ? SPREAD : (names[0]?.text.replaceAll("`", "") ?? "_");
  typedLocal(names.at(-1), walk.addParameter(label, walk.visit(typeIn(node))), walk);
}

/** An initialiser, subscript or operator is named by a keyword or sign. */
const callable: Rule = (node, walk) => {
  const isNamed = (child: SyntaxNode) => child.role === "name" && !child.type.endsWith("_type");
  const written = node.has("func") ? node.children.find(isNamed) : undefined;
  const text = node.tokens.find((token) => token !== "func" && token !== "class") ?? "";
  const name = written ?? { text, line: node.child("modifiers")?.endLine ?? node.line };
  declare(node, name, "function", walk, (definition) => {
    definition.value = walk.function(node, (callable) => {
      typeParameters(node, walk);
      callable.returns = walk.visit(typeIn(node));
      walk.visitAll(node.fields("default_value"));
      for (const child of node.childrenOf("parameter")) parameter(child, walk);
      walk.visit(node.field("body") ?? node.child("computed_property"));
    });
  });
};

/** Binds the names of a pattern. Only a lone name takes the value. */
export function bind(pattern: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  const type = typeIn(pattern);
  const known = type ? walk.visit(type) : value;
  if (!pattern) return;
  const isAlone = pattern.childrenOf("pattern").length === 1 && !pattern.child("simple_identifier");
  const isMember = pattern.text.includes(".");
  for (const part of pattern.children) {
    if (part.type === "pattern") bind(part, isAlone ? known : UNKNOWN, walk);
    else if (part.type === "simple_identifier" && !isMember) typedLocal(part, known, walk);
  }
}

/** SwiftUI's `@Environment(Cart.self)` fills a property that has no type of its own. */
function typeFromEnvironment(node: SyntaxNode, walk: Walker): Expr {
  for (const { text } of node.child("modifiers")?.childrenOf("attribute") ?? []) {
    const [first, ...rest] = /^@Environment\(([\w.]+)\.self\)$/.exec(text)?.[1]?.split(".") ?? [];
    if (first)
      return walk.make.instance(rest.reduce((of, name) => walk.make.member(of, name), walk.mention(first)));
  }
  return UNKNOWN;
}

const property: Rule = (node, walk) => {
  const outside = node.child("value_binding_pattern")?.text === "let" ? "constant" : "variable";
  const patterns = node.childrenOf("pattern");
  for (const [at, pattern] of patterns.entries()) {
    const own = node.children.slice(pattern.position + 1, patterns[at + 1]?.position);
    const read = () => {
      const type = walk.visit(own.find(({ type }) => type === "type_annotation")?.last);
      const value = walk.visit(own.find(({ role }) => role === "value"));
      const accessors = own.find(
        ({ type }) => type === "computed_property" || type === "willset_didset_block",
      );
      if (accessors) walk.function(accessors, () => walk.visit(accessors));
      walk.expect(value, type);
      return type === UNKNOWN ? value : type;
    };
    if (node.parent?.type === "statements") bind(pattern, read(), walk);
    else {
      declare(
        node,
        pattern.field("bound_identifier"),
        walk.inType ? "field" : outside,
        walk,
        (definition) => {
          const value = read();
          definition.value = value === UNKNOWN ? typeFromEnvironment(node, walk) : value;
        },
      );
    }
  }
};

export const declarationRules: Rules = {
  ...each("class_declaration protocol_declaration", typeDeclaration),
  ...each("typealias_declaration associatedtype_declaration", (node, walk) =>
    declare(node, node.child("type_identifier"), "type", walk, (definition) => {
      typeParameters(node, walk, definition);
      definition.value = walk.visit(typeIn(node));
    }),
  ),
  ...each(
    "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration",
    callable,
  ),
  ...each("property_declaration protocol_property_declaration", property),
  enum_entry(node, walk) {
    for (const name of node.childrenOf("simple_identifier")) {
      declare(node, name, "constant", walk, (definition) => {
        definition.value = walk.make.instance(walk.ownType);
        const payload = node.children[name.position + 1];
        if (payload?.type !== "enum_type_parameters") return;
        walk.visitAll(payload.children.filter(({ type }) => type.endsWith("_type")));
      });
    }
  },
};
