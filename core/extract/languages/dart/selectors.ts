import { words } from "../../../base/word-lists.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { isCapitalised } from "../common.ts";
import { after, operandsOf, SELECTORS, typesIn } from "./syntax.ts";

/** What service locators and providers call the method that gives the value of a type, as in `context.read<Cart>()`. */
const LOCATORS = words("read watch get find getIt locator sl I instance");
/** Getters of the standard collections, which the binder knows as methods. */
const COLLECTION_GETTERS = words("first last single firstOrNull lastOrNull values keys reversed");

/** A rule for what can start an expression. It also reads the selectors that follow. */
export const withSelectors =
  (rule: Rule): Rule =>
  (node, walk) =>
    selected(rule(node, walk) ?? UNKNOWN, after(node), walk);

/** A cascade applies to `target`, or without one to what stands before it. */
export function selected(start: Expr, first: SyntaxNode | undefined, walk: Walker, target?: Expr): Expr {
  let value = start;
  for (let node = first; node && SELECTORS.has(node.type); node = after(node)) {
    const step = node.type === "selector" ? node.first : node;
    if (step?.type === "cascade_section") cascade(target ?? value, step, walk);
    else if (step?.type === "argument_part") value = call(value, step, walk);
    else if (step?.type === "type_arguments") walk.visit(step);
    else if (step) value = select(value, step, walk);
  }
  return value;
}

function select(of: Expr, step: SyntaxNode, walk: Walker): Expr {
  const name = step.first?.type === "identifier" && !step.text.endsWith("]") ? step.first : undefined;
  if (!name) return walk.make.subscript(of, walk.visit((step.child("index_selector") ?? step).first));
  if (name.text === "new") return of;
  const member = walk.member(of, name);
  const isCalled = /^[(<]/.test(name.textAfter(1));
  return COLLECTION_GETTERS.has(name.text) && !isCalled
    ? walk.make.either([member, walk.make.call(member)])
    : member;
}

function cascade(of: Expr, section: SyntaxNode, walk: Walker): void {
  const [step, assigned] = operandsOf(section);
  const value = step ? selected(select(of, step, walk), after(step), walk) : UNKNOWN;
  walk.visit(assigned);
  // The grammar ends the function `(a) => a..b()..c()` after `b`.
  const around = after(section) ? undefined : section.parent?.parent;
  if (around?.type === "function_expression") selected(value, after(around), walk, of);
}

function call(callee: Expr, part: SyntaxNode, walk: Walker): Expr {
  const given = part.child("arguments")?.children ?? [];
  const called = walk.make.at(callee);
  const name = "name" in called ? called.name : "";
  const result = walk.call(callee, given);
  const typeArguments = walk.visitAll(typesIn(part.child("type_arguments")));
  const holder = walk.make.at(called.kind === "member" ? called.of : UNKNOWN);
  const isProvided = name === "of" && "name" in holder && holder.name.endsWith("Provider");
  if (typeArguments.length === 1 && (isProvided || (LOCATORS.has(name) && given.length === 0)))
    return typeArguments[0] ?? UNKNOWN;
  // What `ref.read(cartProvider)` gives may be of any type of the workspace.
  if (called.kind === "member" && /^\w{1,60}Provider\b/.test(given[0]?.text.slice(0, 80) ?? ""))
    return UNKNOWN;
  return typeArguments.length > 0 && isCapitalised(name) ? walk.make.instance(callee, typeArguments) : result;
}
