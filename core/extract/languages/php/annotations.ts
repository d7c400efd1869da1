import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { docComment } from "./doc-comments.ts";

/** With its arguments, up to the first annotation inside them. */
const ANNOTATION = /@(?:ORM\\|(?=(?:Entity|Table|Column)\b))(\w{1,40})(?:\(([^()@]{0,400}))?/g;
const ARGUMENT = /\b(\w{1,40}) ?= ?(?:"([^"\n]{0,200})"|([\w\\]{1,200})::class)/g;

/** Doctrine's mappings in the doc comment of a declaration, in the form of the attributes that replaced them. */
export function mappingAnnotations(node: SyntaxNode, walk: Walker): Expr[] {
  const { make } = walk;
  return Array.from(docComment(node).matchAll(ANNOTATION), ([, name = "", given = ""]) => {
    const entries = Array.from(given.matchAll(ARGUMENT), ([, key = "", text, type = ""]) =>
      make.entry(key, make.string(text ?? type)),
    );
    return make.call(make.member(UNKNOWN, name), entries);
  });
}
