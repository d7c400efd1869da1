import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";

export interface Declarator {
  name: Name;
  /** The declarator with the parameters, if what is declared is a function. A pointer to one is not. */
  signature: SyntaxNode | undefined;
  /** What stands before the name in `a::B::name`. */
  scopes: SyntaxNode[];
  isArray: boolean;
  isCallback: boolean;
}

/** Digs the name out of `*f(int)` or `Type<T>::f`. */
export function readDeclarator(declarator: SyntaxNode): Declarator {
  const read: Declarator = {
    name: declarator,
    signature: undefined,
    scopes: [],
    isArray: false,
    isCallback: false,
  };
  for (let node: SyntaxNode | undefined = declarator; node; ) {
    read.name = node;
    if (node.type === "operator_cast") {
      const name = { text: `operator ${node.field("type")?.text}`, line: node.line };
      return { ...read, name, signature: node.field("declarator") };
    }
    if (node.type === "function_declarator") read.signature = node;
    else if (node.type === "array_declarator") read.isArray = true;
    else if (node.type === "pointer_declarator" && read.signature) {
      read.signature = undefined;
      read.isCallback = true;
    }
    const scope = node.field("scope");
    if (scope) read.scopes.push(scope.field("name") ?? scope);
    const bare: SyntaxNode | undefined = node.type.endsWith("_declarator") ? node.last : undefined;
    node =
      node.field("declarator") ??
      node.field("name") ??
      (node.type === "attributed_declarator" ? node.first : bare);
  }
  return read;
}

/** The type of what a declarator declares, given the type before it. Pointers and references are seen through. */
export function declaredType({ isArray, isCallback }: Declarator, type: Expr, walk: Walker): Expr {
  if (isCallback) return UNKNOWN;
  return isArray ? walk.make.collection(type) : type;
}

/** Binds the names of `auto& [key, value]`. Returns whether the declarator has that form. */
export function unpacks(declarator: SyntaxNode, value: Expr, walk: Walker): boolean {
  const pattern = declarator.type === "reference_declarator" ? declarator.last : declarator;
  if (pattern?.type !== "structured_binding_declarator") return false;
  for (const name of pattern.children) walk.local(name.text, UNKNOWN, walk.make.item(value, name.position));
  return true;
}
