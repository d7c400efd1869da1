import { words } from "../../../base/word-lists.ts";
import type { Expr } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameWithin } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";

/** Eloquent's methods that take the names of relations or scopes, and nothing else. */
const TAKE_NAMES = words("with load loadMissing withCount loadCount scopes");
/** Those that take the name of a relation first. */
const TAKE_NAME = words(
  "whereHas orWhereHas whereDoesntHave orWhereDoesntHave doesntHave withWhereHas whereRelation withSum withExists",
);
const MAX_NESTING = 4;

/** `$query->with("author.books")` uses the members `author` and `books`, and `->scopes("visible")` calls `visible`. */
export function membersInStrings(call: SyntaxNode, callee: Expr, walk: Walker): void {
  const method = walk.make.at(callee);
  if (method.kind !== "member" || !(TAKE_NAMES.has(method.name) || TAKE_NAME.has(method.name))) return;
  const given = argumentsOf(call).map(({ last }) => last);
  const names = (TAKE_NAME.has(method.name) ? given.slice(0, 1) : given).flatMap((it) =>
    it?.type === "array_creation_expression" ? it.children.map(({ first }) => first) : [it],
  );
  // Views, mails and redirects have a `with` too, which takes a key and a value.
  const isData =
    method.name === "with" &&
    (call.first?.text === "$this" || !names.every((it) => it?.type.endsWith("string")));
  for (const name of isData ? [] : names) {
    const text = name?.type.endsWith("string") && name.children.length === 1 ? name.first : undefined;
    if (text?.type !== "string_content") continue;
    let holder = method.of;
    for (const part of /^[a-z][\w.]*/.exec(text.text)?.[0].split(".", MAX_NESTING) ?? []) {
      holder = walk.member(holder, nameWithin(text, part));
      if (method.name === "scopes") walk.call(holder, []);
    }
  }
}
