import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";

/** The text of a string or of a template without holes. */
export function literalText(node: SyntaxNode | undefined): string | undefined {
  const isLiteral =
    node?.type === "string" || (node?.type === "template_string" && !node.child("template_substitution"));
  return isLiteral ? node.text.slice(1, -1) : undefined;
}

/** A name that may be written as a string. */
export const spelling = (node: SyntaxNode) => literalText(node) ?? node.text;

export const nameOf = (node: SyntaxNode): Name => nameWithin(node, spelling(node));

/** The value of a key in an object literal. */
export function optionOf(options: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const entry = options?.children.find((it) => (it.field("key") ?? it).text === name);
  return entry?.field("value") ?? entry;
}
