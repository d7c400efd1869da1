// Keeps what a string is made of, where its type alone would do for the binder. Value flow reads URLs from it.

import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";

const URL_PART = /ur[li]|path|base|prefix|endpoint|api|host|route|root/i;
const MAX_OPERAND_LENGTH = 60;

/** Whether a type, or an annotation of one, is `string`. */
export function isText(type: SyntaxNode | undefined): boolean {
  const named = type?.type === "type_annotation" ? type.first : type;
  return named?.type === "predefined_type" && named.text === "string";
}

/** A value that is declared to be a string. */
export function asText(value: Expr, walk: Walker): Expr {
  return walk.make.at(value).kind === "string" ? value : walk.builtinHolding(value);
}

/** Whether a sum such as `base + path` may be a URL, though neither side is a literal. */
export function mayJoinUrl(sum: SyntaxNode): boolean {
  if (sum.parent?.type === "arguments" && sum.position === 0) return true;
  return sum.children.some((it) => it.to - it.from <= MAX_OPERAND_LENGTH && URL_PART.test(it.text));
}

/** A variable of one of the language's own types keeps that type, and takes the value too. */
export function reassign(name: string, value: Expr, walk: Walker): void {
  const variable = walk.scopes.scopeOf(name)?.variables?.get(name);
  const { kind } = walk.make.at(variable?.values[0] ?? UNKNOWN);
  const isPrimitive = variable?.nature === "typed" && (kind === "builtin" || kind === "string");
  if (isPrimitive && value > BUILTIN) walk.scopes.assign(name, asText(value, walk), true);
  else walk.reassign(name, value);
}

/** `url += "/due"`. */
export function append(node: SyntaxNode, walk: Walker): Expr {
  const operands = walk.visitAll(node.children);
  const text =
    walk.make.joined(operands) ?? (mayJoinUrl(node) ? walk.make.string("{}{}", operands) : BUILTIN);
  if (text !== BUILTIN) reassign(node.first?.text ?? "", text, walk);
  return text;
}
