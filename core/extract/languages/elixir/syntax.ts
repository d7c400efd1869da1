/** In Elixir's grammar nearly everything is a call. These read the parts of one. */

import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";

export const argumentsIn = (call: SyntaxNode | undefined) => call?.child("arguments")?.children ?? [];

/** The name of a call without a module, such as `def`, or "". */
export function keywordOf(node: SyntaxNode | undefined): string {
  return node?.type === "call" && node.first?.type === "identifier" ? node.first.text : "";
}

/** The call in `@name value`. */
export function attributeOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === "unary_operator" && node.has("@") && node.first?.type === "call"
    ? node.first
    : undefined;
}

export const pairsOf = (holder: SyntaxNode | undefined) => holder?.child("keywords")?.children ?? [];

export function keyOf(pair: SyntaxNode): Name {
  const key = pair.first ?? pair;
  return nameWithin(key, key.text.trimEnd().replace(/^"|"?:$/g, ""));
}

export function optionOf(call: SyntaxNode, key: string): SyntaxNode | undefined {
  return pairsOf(call.child("arguments")).find((pair) => keyOf(pair).text === key)?.last;
}

export function atomOf(node: SyntaxNode | undefined): Name | undefined {
  return node?.type === "atom" ? nameWithin(node, node.text.slice(1)) : undefined;
}

/** The `name(a, b)` that a definition or a typespec starts with. The name is missing if it is computed or an operator. */
export function headOf(definition: SyntaxNode) {
  let head = argumentsIn(definition)[0];
  const rest: SyntaxNode[] = [];
  while (head?.type === "binary_operator" && (head.has("when") || head.has("::"))) {
    rest.push(...head.fields("right"));
    head = head.first;
  }
  const written = head?.type === "call" ? head.first : head;
  const name = written?.type === "identifier" && written.text !== "unquote" ? written : undefined;
  return { name, parameters: argumentsIn(head), rest };
}

export const hasDefault = (parameter: SyntaxNode) => parameter.has("\\\\");
