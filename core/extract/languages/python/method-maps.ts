// The facts keep no keys of a dictionary, but for one from HTTP methods to names, such as `{"get": "list"}`.

import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";

const METHOD = /^["'](get|post|put|patch|delete|head|options)["']$/;

export function mapsMethods({ children }: SyntaxNode): boolean {
  const isEntry = ({ type, first, last }: SyntaxNode) =>
    type === "pair" && first?.type === "string" && last?.type === "string" && METHOD.test(first.text);
  return children.length > 0 && children.every(isEntry);
}

export function methodMap({ children }: SyntaxNode, walk: Walker) {
  return walk.make.object(
    children.map(({ first, last }) => walk.make.entry(first?.text.slice(1, -1) ?? "", walk.visit(last))),
  );
}
