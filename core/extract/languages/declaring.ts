import { type Definition, type Expr, MODIFIERS, UNKNOWN } from "../code.ts";
import type { DeclarationKind } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { type Name, nameWithin } from "../walk/recorder.ts";
import type { Walker } from "../walk/walker.ts";

const MODIFIER_BITS = new Map<string, number>(Object.entries(MODIFIERS));

/** Where a class-based language keeps the parts that every declaration has. */
interface DeclarationSyntax {
  isPrivate(node: SyntaxNode): boolean;
  /** The keywords before it. */
  modifiers?(node: SyntaxNode): readonly string[];
  /** Visits its annotations or attributes. */
  decorators(node: SyntaxNode, walk: Walker): Expr[];
  /** By default the `body` field. */
  body?(node: SyntaxNode): SyntaxNode | undefined;
  /** A later node that still belongs to it. */
  last?(node: SyntaxNode): SyntaxNode | undefined;
  /** A name without the marks that quote it. */
  unquoted?(text: string): string;
  /** Whether a top-level declaration is exported here, because the language's `exports` are explicit. */
  exports?: boolean;
}

/** Makes a language's `declare`, which does nothing for a declaration that a syntax error left without a name. */
export function declaring(syntax: DeclarationSyntax) {
  return (
    node: SyntaxNode,
    written: Name | undefined,
    kind: DeclarationKind,
    walk: Walker,
    inside: (definition: Definition) => void,
  ): Expr => {
    if (!written) return UNKNOWN;
    const name = syntax.unquoted ? nameWithin(written, syntax.unquoted(written.text)) : written;
    const exported = !syntax.isPrivate(node);
    const isShared = syntax.exports && exported && walk.scopes.current.enclosing.kind === "file";
    const body = syntax.body ? syntax.body(node) : node.field("body");
    const declared = { name, kind, node: syntax.last?.(node) ?? node, start: node.line, body, exported };
    const expr = walk.declare(declared, (definition) => {
      definition.decorators = syntax.decorators(node, walk);
      for (const word of syntax.modifiers?.(node) ?? []) definition.modifiers |= MODIFIER_BITS.get(word) ?? 0;
      inside(definition);
    });
    if (isShared) walk.export(name.text, expr);
    return expr;
  };
}
