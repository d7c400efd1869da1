// Reads the root fields of GraphQL schemas and operations, in files of their own and in the strings of code.

import type { Language } from "../../../base/languages.ts";
import { lineFinder } from "../../../base/lines.ts";
import { regionsOf } from "../../../discover/regions.ts";
import { GRAPHQL_LEXICON } from "../../../extract/languages/schema.ts";
import { type Token, tokenize } from "../../../extract/languages/tokens.ts";

export const ROOTS = ["Query", "Mutation", "Subscription"] as const;
export type Root = (typeof ROOTS)[number];

/** `query`, `Query`, `QueryType`, `RootQuery` and `query_root` all give `Query`. */
export function rootNamed(name: string): Root | undefined {
  const word = /^(?:root_?)?(query|mutation|subscription)(?:_?root)?(?:_?type)?$/i
    .exec(name)?.[1]
    ?.toLowerCase();
  return ROOTS.find((root) => root.toLowerCase() === word);
}

/** An operation, a fragment on a root type, or a root type of a schema. */
export interface Definition {
  kind: "operation" | "fragment" | "type";
  root: Root;
  name: string | undefined;
  line: number;
  fields: Token[];
  /** The fragments that are spread among its fields. */
  spreads: string[];
  /** Relay makes a query of such a fragment. */
  isRefetchable?: boolean;
}

/** A string that starts as a document does. Prose such as "query failed" does not. */
const DOCUMENT =
  /^(?:(?:query|mutation|subscription)(?:\s+\w+)?\s*[({@]|fragment\s+\w+\s+on\s|(?:extend|type|input|enum|scalar|interface|union|directive)\s+[@\w]|schema\s*\{)/;
const TAG = /(?:\bgql|\bgraphql|GraphQL \*\/ ?)\(?$/;
const OPENING = /^(?:[a-zA-Z@$]{0,2}#?(?:"""|'''|["'`]))?/;
const INTERPOLATION = /[$#]\{[^{}]*\}/g;

export function definitionsIn(text: string, language: Language): Definition[] {
  if (language === "graphql") return parse(tokenize(text, GRAPHQL_LEXICON));
  const lineAt = lineFinder(text);
  return stringsIn(text, language).flatMap(({ start, end }) => {
    const written = text.slice(start, end);
    const opening = OPENING.exec(written)?.[0] ?? "";
    const body = written.slice(opening.length);
    const isTagged =
      TAG.test(text.slice(Math.max(0, start - 16), start)) || body.trimStart().startsWith("#graphql");
    if (!isTagged && !DOCUMENT.test(body.trimStart())) return [];
    const plain = body
      .replace(INTERPOLATION, (it) => it.replace(/[^\n]/g, ""))
      .replaceAll('\\"', '"')
      .replaceAll("\\n", " ");
    const first = lineAt(start);
    const definitions = parse(
      tokenize(plain, GRAPHQL_LEXICON).map((it) => ({ ...it, line: it.line + first - 1 })),
    );
    return definitions.map((it) => (it.kind === "type" ? it : { ...it, line: first }));
  });
}

/** Each string whole, with its interpolations. */
function stringsIn(text: string, language: Language): { start: number; end: number }[] {
  const strings: { start: number; end: number }[] = [];
  for (const { start, end, kind } of regionsOf(text, language)) {
    const last = strings.at(-1);
    if (kind !== "string") continue;
    if (last && text[last.end - 1] === "{") last.end = end;
    else strings.push({ start, end });
  }
  return strings;
}

const isName = (token: Token | undefined) => /^[A-Za-z_]/.test(token?.text ?? "");

function parse(tokens: Token[]): Definition[] {
  const blocks: { head: Token[]; body: Token[] }[] = [];
  let head: Token[] = [];
  let body: Token[] | undefined;
  for (const token of tokens) {
    if (token.depth > 0) body?.push(token);
    else if (token.text === "{") {
      body = [];
      blocks.push({ head: [...head, token], body });
      head = [];
    } else if (token.text === "}") body = undefined;
    else head.push(token);
  }
  // `schema { query: Root }` gives a root type another name.
  const renamed = new Map<string | undefined, Root | undefined>();
  for (const { body } of blocks.filter((it) => it.head.at(-2)?.text === "schema"))
    for (const [at, { text }] of body.entries())
      if (body[at + 1]?.text === ":") renamed.set(body[at + 2]?.text, rootNamed(text));
  const rootOf = (type = "") => renamed.get(type) ?? ROOTS.find((root) => root === type);

  return blocks.flatMap(({ head, body }): Definition | never[] => {
    const words = head.map(({ text }) => text);
    const [first = "", second] = words;
    const line = head[0]?.line ?? 1;
    if (first === "fragment") {
      const root = rootOf(words[words.indexOf("on") + 1]);
      return root
        ? {
            kind: "fragment",
            root,
            name: second,
            line,
            isRefetchable: words.includes("refetchable"),
            ...selected(body),
          }
        : [];
    }
    const operation = first === "{" ? "Query" : ROOTS.find((root) => root.toLowerCase() === first);
    if (operation)
      return {
        kind: "operation",
        root: operation,
        name: isName(head[1]) ? second : undefined,
        line,
        ...selected(body),
      };
    // What has no braces, such as a scalar, may stand before it.
    const root = words.includes("type") ? rootOf(words[words.lastIndexOf("type") + 1]) : undefined;
    const fields = body.filter(
      (it, at) =>
        it.depth === 1 &&
        isName(it) &&
        body[at - 1]?.text !== "@" &&
        ":(".includes(body[at + 1]?.text ?? " "),
    );
    return root ? { kind: "type", root, name: root, line, fields, spreads: [] } : [];
  });
}

/** The outermost fields of a selection, also those inside `... on Query { }`. */
function selected(body: Token[]): Pick<Definition, "fields" | "spreads"> {
  const fields: Token[] = [];
  const spreads: string[] = [];
  let level = 1;
  let inFragmentHead = false;
  for (const [at, token] of body.entries()) {
    level = Math.min(level, token.depth);
    if (token.depth > level) continue;
    const before = body[at - 1]?.text;
    // Apollo answers such a field in the browser.
    if (before === "@" && token.text === "client") fields.pop();
    if (before === "." && token.text !== ".") {
      inFragmentHead = token.text === "on" || !isName(token);
      if (!inFragmentHead) spreads.push(token.text);
    }
    if (inFragmentHead && token.text === "{") [level, inFragmentHead] = [level + 1, false];
    else if (
      !inFragmentHead &&
      isName(token) &&
      before !== "." &&
      before !== "@" &&
      body[at + 1]?.text !== ":" &&
      !token.text.startsWith("__")
    )
      fields.push(token);
  }
  return { fields, spreads };
}
