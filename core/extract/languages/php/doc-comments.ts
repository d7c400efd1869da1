// The types that PHPDoc, PHPStan and Psalm write in comments. They type values, and are no uses of the classes they name.
import { type Definition, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { typeOf } from "../common.ts";
import { DOCUMENTED } from "./documented.ts";
import { className } from "./names.ts";

const MAX_COMMENT_LENGTH = 16_000;
const MAX_NESTING = 6;
const TAG = /@(?:phpstan-|psalm-)?([a-z]{1,12})(?:-read|-covariant)?[ \t]([^\n@]{1,300})/g;
const ITERABLE =
  /^(?:(?:non-empty-)?(?:array|list)|iterable|\\?(?:Generator|Traversable|Iterator(?:Aggregate)?|ArrayIterator))$/;
const CLOSERS: Record<string, string> = { "(": ")", "{": "}", "<": ">" };

/** The doc comment straight before a node, or "". */
export function docComment(node: SyntaxNode): string {
  if (!node.textBefore(120).trimEnd().endsWith("*/")) return "";
  const before = node.textBefore(MAX_COMMENT_LENGTH).trimEnd();
  const start = before.lastIndexOf("/**");
  return start >= 0 && before.indexOf("*/", start) === before.length - 2 ? before.slice(start) : "";
}

/** What follows each tag of one of these names. */
function tagged(node: SyntaxNode, ...tags: string[]): string[] {
  return [...docComment(node).matchAll(TAG)].flatMap(([, tag = "", text = ""]) =>
    tags.includes(tag) ? text.trim() : [],
  );
}

/** Reads the type that a text starts with. What the binder has no use for, such as `int`, is unknown. */
function readType(text: string, line: number, walk: Walker): { type: Expr; next: string } {
  const { make } = walk;
  const tokens = (text.match(/[$\w\\-]+|[^\s.'"]/g) ?? []).reverse();
  const take = (token: string) => tokens.at(-1) === token && tokens.pop() !== undefined;
  const close = (opener: string) => {
    for (let open = 1; open > 0 && tokens.length > 0; ) {
      const token = tokens.pop();
      open += token === opener ? 1 : token === CLOSERS[opener] ? -1 : 0;
    }
    return UNKNOWN;
  };
  const single = (depth: number): Expr => {
    take("?");
    const name = tokens.pop() ?? "";
    if (depth > MAX_NESTING) return UNKNOWN;
    if (name === "(") {
      const inner = union(depth + 1);
      return take(")") ? inner : close("(");
    }
    if (take("{")) return shape(depth + 1);
    if (/(?:callable|Closure)$/.test(name) && take("(")) {
      close("(");
      if (take(":")) single(depth + 1);
      return UNKNOWN;
    }
    const given: Expr[] = [];
    if (take("<")) {
      do given.push(union(depth + 1));
      while (take(","));
      close("<");
    }
    if (ITERABLE.test(name)) return listOf(given[1] ?? given[0] ?? UNKNOWN);
    if (/^(?:self|static|\$this)$/.test(name)) return walk.self;
    const isClass = /^[A-Z\\]/.test(name) && !name.includes("-") && tokens.at(-1) !== ":";
    return isClass ? make.instance(className({ text: name, line }, walk), given) : UNKNOWN;
  };
  const shape = (depth: number): Expr => {
    const entries: Expr[] = [];
    do {
      const key = tokens.at(-1) ?? "";
      if (key === "}" || !/^[?:]$/.test(tokens.at(-2) ?? "")) break;
      tokens.pop();
      take("?");
      take(":");
      entries.push(make.entry(key, union(depth)));
    } while (take(","));
    close("{");
    return entries.length > 0 ? make.object(entries) : UNKNOWN;
  };
  const listOf = (item: Expr) => (item === UNKNOWN ? item : make.collection(item));
  const union = (depth: number): Expr => {
    const options: Expr[] = [];
    do {
      let type = single(depth);
      while (take("[") && take("]")) type = listOf(type);
      if (type !== UNKNOWN) options.push(type);
      // An ampersand before a variable passes it by reference.
    } while (take("|") || (take("&") && !tokens.at(-1)?.startsWith("$")));
    return make.either(options);
  };
  return { type: union(0), next: tokens.pop() ?? "" };
}

/** The types that a tag gives, by variable. A type that no variable follows is under "". */
export function documentedTypes(node: SyntaxNode, tag: string, walk: Walker): Map<string, Expr> {
  const types = new Map<string, Expr>();
  for (const text of tagged(node, tag)) {
    // `@var $page Page` is an older order.
    const [, leading, rest = text] = /^(\$(?!this\b)\w+) +(.*)/.exec(text) ?? [];
    if (leading && tag !== "var") continue;
    const { type, next } = readType(rest, node.line, walk);
    if (type !== UNKNOWN) types.set(leading ?? (next.startsWith("$") ? next : ""), type);
  }
  return types;
}

/** Binds the names that `@template` introduces. */
export function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const text of tagged(node, "template")) {
    const [, name, bound] = /^(\w+)(?: (?:of|as) (.*))?/.exec(text) ?? [];
    if (name) walk.typeParameter(name, bound ? readType(bound, node.line, walk).type : UNKNOWN, definition);
  }
}

function nameOf(instance: Expr, walk: Walker): string | undefined {
  const type = walk.make.at(typeOf(instance, walk));
  return "name" in type ? type.name : undefined;
}

/** Gives a declared class the type arguments that a comment adds to it. False if the comment names another type. */
export function addArguments(declared: Expr, documented: Expr, walk: Walker): boolean {
  const [own, added] = [walk.make.at(declared), walk.make.at(documented)];
  if (own.kind !== "instance" || added.kind !== "instance") return false;
  const isSame = nameOf(declared, walk) === nameOf(documented, walk);
  if (isSame && added.items.length > 0) own.items = added.items;
  return isSame;
}

/** A declared type with what a comment says of it. The comment may be out of date, so it takes nothing away. */
export function refined(declared: Expr, documented: Expr | undefined, walk: Walker): Expr {
  if (documented === undefined || addArguments(declared, documented, walk)) return declared;
  return declared === UNKNOWN ? documented : walk.make.either([declared, documented]);
}

/** Notes what a class's comment says of its bases, and of the members that its magic methods give it. */
export function documentClass(node: SyntaxNode, { bases }: Definition, walk: Walker): void {
  const note = (member: string, text: string) => {
    const { type } = readType(text, node.line, walk);
    if (type !== UNKNOWN) walk.assignMember(member, type);
  };
  for (const text of tagged(node, "extends", "implements")) {
    const { type } = readType(text, node.line, walk);
    if (walk.make.at(type).kind === "collection") walk.assignMember(DOCUMENTED.result("getIterator"), type);
    else bases.some((base) => addArguments(base, type, walk));
  }
  for (const [variable, type] of documentedTypes(node, "property", walk))
    walk.assignMember(DOCUMENTED.property(variable.slice(1)), type);
  for (const text of tagged(node, "mixin")) note(DOCUMENTED.mixin, text);
  for (const text of tagged(node, "method")) {
    const name = /\b(\w{1,80})\(/.exec(text);
    if (name)
      note(DOCUMENTED.result(name[1] ?? ""), text.slice(0, name.index).replace(/^static +(?=\S)/, ""));
  }
}
