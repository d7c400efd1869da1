import { words } from "../../../base/word-lists.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { blank } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { isLocal } from "../common.ts";
import { usePath } from "./paths.ts";

const SEGMENTS = words("identifier self super crate primitive_type");
const STANDARD_MACROS = words(
  "assert assert_eq assert_ne debug_assert debug_assert_eq vec format print println eprintln write writeln panic matches todo unreachable unimplemented dbg cfg env concat stringify line file column try",
);
/** Their tokens are code for another place, where other names are in scope. */
const QUOTING_MACROS = words("quote quote_spanned parse_quote stringify cfg");

/** Reads the paths, fields and calls in a macro's arguments, which the grammar leaves as bare tokens. */
function readTokens(tree: SyntaxNode, walk: Walker): Expr[] {
  const { children, text } = tree;
  const gapBefore = (at: number) => {
    const [from, to] = [children[at - 1]?.to ?? tree.from + 1, children[at]?.from ?? tree.to - 1];
    return text.slice(from - tree.from, to - tree.from).trim();
  };
  const values: Expr[] = [];
  let label: string | undefined;
  for (let at = 0; at < children.length; at++) {
    const token = children[at] ?? tree;
    const before = gapBefore(at);
    let value = UNKNOWN;
    if (!SEGMENTS.has(token.type)) {
      value = walk.visit(token);
    } else if (/^\??\.$/.test(before)) {
      const receiver = values.pop() ?? UNKNOWN;
      const of = before === "." ? receiver : walk.make.part("element", receiver);
      value = token.text === "await" ? of : walk.member(of, token);
    } else {
      const path = [token];
      while (gapBefore(at + 1) === "::" && SEGMENTS.has(children[at + 1]?.type ?? ""))
        path.push(children[++at] ?? token);
      const after = gapBefore(at + 1);
      if (after === "=" || after === ":") {
        label = token.text;
        continue;
      }
      if (/(?:^|\s)(?:let|for)$|\|$/.test(before) && /^(?:\||in$)/.test(after))
        walk.local(token.text, UNKNOWN);
      else if (after !== "!" && !/(?:::|'|\bfn)$/.test(before))
        value = path.length === 1 && token.type === "self" ? walk.visit(token) : usePath(path, tree, walk);
    }
    const next = children[at + 1];
    if (SEGMENTS.has(token.type) && next?.startsWith("(") && gapBefore(at + 1) === "") {
      const member = walk.make.at(value);
      value = walk.call(value, [next]);
      spreadArguments(value, walk);
      if (member.kind === "member") value = resultOfMethod(member.name, member.of, walk) ?? value;
      at++;
    }
    values.push(label === undefined ? value : walk.make.entry(label, value));
    label = undefined;
  }
  return values;
}

/** A call among tokens is given one list of them, whose items are its arguments. */
function spreadArguments(value: Expr, walk: Walker): void {
  const call = walk.make.at(value);
  if (call.kind !== "call") return;
  const tokens = walk.make.at(call.items[0] ?? UNKNOWN);
  if (tokens.kind === "list") walk.make.replace(value, { ...call, items: tokens.items });
}

const UNWRAPS = words("unwrap expect unwrap_or unwrap_or_else unwrap_or_default");
const KEEPS_TYPE = words(
  "clone cloned as_ref as_mut as_deref to_owned iter iter_mut into_iter map_err ok_or ok_or_else",
);

/** What the standard library's commonest methods give. */
export function resultOfMethod(name: string, receiver: Expr, walk: Walker): Expr | undefined {
  if (UNWRAPS.has(name)) return walk.make.part("element", receiver);
  return KEEPS_TYPE.has(name) ? receiver : undefined;
}

/** `format!` as a template. A hole is filled by the next argument, by a named one or by a name in scope. */
function formatted(tokens: Expr, walk: Walker): Expr | undefined {
  const list = walk.make.at(tokens);
  const [first = UNKNOWN, ...given] = list.kind === "list" ? list.items : [];
  const format = walk.make.at(first);
  if (format.kind !== "string") return undefined;
  const holes: Expr[] = [];
  let next = 0;
  const text = format.name.replace(/\{\{|\}\}|\{(\w*)(?::[^{}]*)?\}/g, (match, name: string | undefined) => {
    if (name === undefined) return match.charAt(0);
    const named = given.map((it) => walk.make.at(it)).find((it) => it.kind === "entry" && it.name === name);
    if (/^\d*$/.test(name)) holes.push(given[name ? Number(name) : next++] ?? UNKNOWN);
    else holes.push(named?.kind === "entry" ? named.of : walk.mention(name));
    return "{}";
  });
  return walk.make.string(text, holes);
}

const invocation: Rule = (node, walk) => {
  const macro = node.field("macro");
  const tokens = node.child("token_tree");
  if (!macro || !tokens || QUOTING_MACROS.has(macro.text)) return;
  const isOwn = !STANDARD_MACROS.has(macro.text) && !isLocal(macro.text, walk);
  // Tokens are visited as one argument: they need not be expressions.
  const value = walk.call(isOwn ? walk.visit(macro) : UNKNOWN, [tokens]);
  const call = walk.make.at(value);
  if (macro.text === "format" && call.kind === "call")
    return formatted(call.items[0] ?? UNKNOWN, walk) ?? value;
  if (/(?:^|::)(?:ready|pin|dbg)$/.test(macro.text) && call.kind === "call")
    return walk.make.item(call.items[0] ?? UNKNOWN, 0);
  if (macro.text !== "vec" || call.kind !== "call") return value;
  const [items = UNKNOWN] = call.items;
  const vector = walk.make.collection(walk.make.item(items, 0));
  walk.written(items, vector);
  return vector;
};

/** An attribute names nothing in scope, so it is described without being recorded as a use. */
export function attribute(item: SyntaxNode, walk: Walker): Expr {
  const [first = "", ...rest] = item.first?.first?.text.split("::") ?? [];
  const head = walk.make.add({ kind: "free", name: first, index: TOP_LEVEL });
  const { children = [], text = "", from = 0 } = item.first?.field("arguments") ?? item.first ?? {};
  const tokens = children.filter((token) => token !== item.first?.first);
  const items = tokens.flatMap((token, at) => {
    const isLabel = (other?: SyntaxNode) =>
      other && /^\s*=/.test(text.slice(other.to - from, other.to - from + 9));
    if (isLabel(token)) return [];
    const value = token.type.endsWith("string_literal") ? walk.visit(token) : walk.make.string(token.text);
    return [isLabel(tokens[at - 1]) ? walk.make.entry(tokens[at - 1]?.text ?? "", value) : value];
  });
  return walk.make.call(
    rest.reduce((of, name) => walk.make.member(of, name), head),
    items,
  );
}

export const macroRules: Rules = {
  macro_invocation: invocation,
  token_tree: (node, walk) => walk.scopes.within("block", () => walk.make.list(readTokens(node, walk))),
};

const MACRO_OPENING = /^([ \t]*)(?!quote|macro_rules)[\w:]+! ?\{[ \t]*$/;
const ITEM_START =
  /^\s*(?:#!?\[|\/\/[/!]|(?:pub|fn|impl|struct|enum|trait|mod|use|const|static|type|async fn|unsafe)\b)/;

/** Macros like `cfg_feature! { ... }` wrap ordinary items, which the grammar would read as bare tokens. */
export function unwrapItemMacros(text: string): string {
  const lines = text.split("\n");
  const open = new Map<string, number>();
  for (const [at, line] of lines.entries()) {
    const indent = MACRO_OPENING.exec(line)?.[1];
    if (indent !== undefined && ITEM_START.test(lines[at + 1] ?? "")) open.set(`${indent}}`, at);
    const opening = open.get(line.trimEnd());
    if (opening === undefined) continue;
    open.delete(line.trimEnd());
    lines[opening] = blank(lines[opening] ?? "");
    lines[at] = blank(line);
  }
  return lines.join("\n");
}
