// Rust gives a variable or a branch one type, which is all that the binder needs. Value flow needs the values too.

import { words } from "../../../base/word-lists.ts";
import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { isLocal } from "../common.ts";

const MAX_BRANCHES = 256;
/** What may be a path, or a builder that is still being filled. */
const WORTH_KEEPING = words("string call either collection");

/** A value that the binder takes for `typed`, and that value flow takes for any of `values`. */
export function standIn(typed: Expr, values: readonly Expr[], walk: Walker): Expr {
  const earlier = walk.make.at(typed);
  const expr = walk.make.add({ kind: "either", items: earlier.kind === "either" ? earlier.items : [typed] });
  for (const value of values) walk.written(value, expr, MAX_BRANCHES);
  return expr;
}

const isWorthKeeping = (value: Expr, walk: Walker) => WORTH_KEEPING.has(walk.make.at(value).kind);

/** Notes a value that is given to a field, a constant or a variable of a declared type. */
export function keep(value: Expr, target: Expr, walk: Walker): void {
  if (!isWorthKeeping(value, walk)) return;
  walk.written(value, target);
  const tuple = walk.make.at(target);
  if (tuple.kind !== "list") return;
  for (const [position, type] of tuple.items.entries()) walk.written(walk.make.item(value, position), type);
}

/** The value of an `if` or a `match`, which has the type of the branch `typed`. */
export function anyBranch(typed: Expr, branches: readonly Expr[], walk: Walker): Expr {
  const values = branches.filter((it) => it > BUILTIN);
  const isMore = values.some((it) => it !== typed && (isWorthKeeping(it, walk) || isLabelled(it, walk)));
  return isMore ? standIn(typed, values, walk) : typed;
}

const isLabelled = (value: Expr, walk: Walker) => walk.make.at(value).kind === "entry";

/** The string of an arm such as `Self::Health => "/health"`, as an entry with the name of the variant. */
export function labelledArm(arm: SyntaxNode | undefined, value: Expr, walk: Walker): Expr {
  if (walk.make.at(value).kind !== "string") return value;
  const variant = arm?.field("pattern")?.first?.field("name");
  return variant ? walk.make.entry(variant.text, value) : value;
}

/** `str` is a built-in type, and needs an expression of its own to keep what is written for it. */
export function declaredType(node: SyntaxNode | undefined, walk: Walker): Expr {
  const type = walk.visit(node);
  return type === BUILTIN && node?.text.endsWith("str") ? walk.make.add({ kind: "builtin" }) : type;
}

export const reassignment: Rule = (node, walk) => {
  const left = node.field("left");
  const [target, value] = [walk.visit(left), walk.visit(node.field("right"))];
  if (left?.type === "field_expression") return keep(value, target, walk);
  if (left?.type !== "identifier" || !isLocal(left.text, walk) || !isWorthKeeping(value, walk)) return;
  // An inner block may not run.
  const isCertain = walk.scopes.scopeOf(left.text) === walk.scopes.current;
  walk.scopes.retype(
    left.text,
    standIn(target, isCertain || target === UNKNOWN ? [value] : [target, value], walk),
  );
};
