// A handler that compares `request.method` with some names may serve the other methods too, or refuse them.
// The facts keep no branches, so an entry named `OTHER_METHODS` says that it serves them.

import { BUILTIN, OTHER_METHODS } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";

const METHOD = /^["'](GET|POST|PUT|PATCH|DELETE)["']$/;
const REFUSAL = /\b40[045]\b|\b501\b|not.?(allowed|supported|implemented)|unsupported|invalid.method/i;

/** The last comparison in the condition of an `if`, when it is with the name of a method. */
function methodTest(statement: SyntaxNode | undefined): SyntaxNode | undefined {
  let test = statement?.type === "if_statement" ? statement.field("condition")?.first : undefined;
  while (test?.last?.type === "binary_expression") test = test.last;
  const name = test?.type === "binary_expression" ? test.last : undefined;
  return name?.type === "string" && METHOD.test(name.text) ? test : undefined;
}

function noteIfServed(branch: readonly SyntaxNode[], walk: Walker): void {
  const statements = branch.flatMap((it) => (it.type === "statement_block" ? it.children : it));
  const refuses = ({ type, text }: SyntaxNode) => type === "throw_statement" || REFUSAL.test(text);
  const acts = ({ type }: SyntaxNode) => type !== "break_statement" && type !== "comment";
  const [first] = statements.filter(acts);
  // Further down, an error is about something other than the method.
  const isRefused =
    !first ||
    (first.type !== "if_statement" && first.type !== "try_statement" && statements.slice(0, 3).some(refuses));
  if (!isRefused) walk.make.entry(OTHER_METHODS, BUILTIN);
}

export function readMethodCheck(statement: SyntaxNode, walk: Walker): void {
  const test = methodTest(statement);
  if (!test) return;
  const otherwise = statement.field("alternative")?.first;
  if (test.has("!==") || test.has("!=")) {
    noteIfServed(statement.fields("consequence"), walk);
  } else if (otherwise) {
    if (!methodTest(otherwise)) noteIfServed([otherwise], walk);
  } else {
    let whole = statement;
    while (whole.parent?.type === "else_clause" && whole.parent.parent) whole = whole.parent.parent;
    const after = whole.parent?.children.slice(whole.position + 1, whole.position + 9) ?? [];
    if (!after.some((it) => methodTest(it) || isMethodSwitch(it.field("body")))) noteIfServed(after, walk);
  }
}

export function readMethodSwitch(fallback: SyntaxNode, walk: Walker): void {
  if (isMethodSwitch(fallback.parent)) noteIfServed(fallback.children, walk);
}

function isMethodSwitch(body: SyntaxNode | undefined): boolean {
  const first = body?.child("switch_case")?.field("value");
  return first?.type === "string" && METHOD.test(first.text);
}
