import { type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { joinsUrl } from "../common.ts";
import { lastName } from "./annotations.ts";

/** What lists of routes are called. Most sums are of numbers, so the others are not kept. */
const ROUTE_LIST = /(patterns|urls|routes)$/i;

function joinsLists(node: SyntaxNode, operands: Expr[], walk: Walker): boolean {
  if (!walk.inFunction && operands.some((it) => walk.make.at(it).kind === "list")) return true;
  return node.children.some((it) => ROUTE_LIST.test(lastName(it.type === "call" ? it.first : it)));
}

/** `a + b` is a template if either is a string. For lists it is kept as `[*a, *b]`. */
export const sum: Rule = (node, walk) => {
  const operands = walk.visitAll(node.children);
  if (node.has("/") && isPath(node, operands, walk)) return walk.make.string("{}/{}", operands);
  if (!node.has("+")) return UNKNOWN;
  const text = walk.make.joined(operands);
  if (text !== undefined) return text;
  if (!joinsLists(node, operands, walk)) {
    const isText = walk.inFunction && joinsUrl(node) && !node.text.includes("sys.path");
    return isText ? walk.make.string("{}{}", operands) : UNKNOWN;
  }
  return walk.make.list(operands.map((it) => walk.make.entry(SPREAD, it)));
};

/** `folder / name`, as `pathlib` joins them. */
function isPath(node: SyntaxNode, operands: Expr[], walk: Walker): boolean {
  const isFolder = /(?:dir|path|folder|root|templates)$/i.test(lastName(node.first));
  return isFolder || operands.some((it) => walk.make.at(it).kind === "string");
}

/** `a += b` for lists is kept as `a.extend(b)`. */
export function readAddition(node: SyntaxNode, walk: Walker): void {
  const operands = walk.visitAll(node.children);
  const [list = UNKNOWN, added = UNKNOWN] = operands;
  if (node.has("+=") && joinsLists(node, operands, walk))
    walk.make.call(walk.make.member(list, "extend"), [added]);
}
