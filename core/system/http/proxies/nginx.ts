import { HOLE } from "../../../link/flow/strings.ts";
import { joinPath } from "../paths.ts";
import { exchange, exchangedBy, pathOf, type Rewrite, underPrefix } from "./rule.ts";

/** A comment, a quoted word, a plain word that may hold `${NAME}`, or a mark. */
const TOKEN = /#[^\n]*|"[^"\n]*"|'[^'\n]*'|(?:\$\{\w+\}|[^\s;{}])+|[;{}]/g;

interface Block {
  /** The words before its brace. */
  head: string[];
  directives: string[][];
}

/** The `location` blocks of an nginx configuration that have a `proxy_pass`. */
export function nginxRewrites(text: string): Rewrite[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  let words: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    if (!/^[;{}]$/.test(token)) {
      words.push(token.replace(/^["']|["']$/g, ""));
      continue;
    }
    if (token === ";") open.at(-1)?.directives.push(words);
    else if (token === "}") open.pop();
    else {
      const block = { head: words, directives: [] };
      open.push(block);
      blocks.push(block);
    }
    words = [];
  }
  return blocks.flatMap((block) => (block.head[0] === "location" ? locationRewrites(block) : []));
}

function locationRewrites({ head, directives }: Block): Rewrite[] {
  const argumentsOf = (name: string) => directives.find(([first]) => first === name)?.slice(1) ?? [];
  const [passed] = argumentsOf("proxy_pass");
  const isPattern = head[1]?.startsWith("~");
  const prefix = isPattern ? exchangedBy(head.at(-1) ?? "", "")?.from : joinPath(head.at(-1) ?? "");
  if (!passed || prefix === undefined) return [];
  const target = passed.replace(/(\$1)?(\$is_args\$args|\$request_uri)?$/, "").replace(/\$\{?\w+\}?/g, HOLE);
  const origin = target.slice(0, target.length - pathOf(target).length);
  const [pattern, replacement] = argumentsOf("rewrite");
  if (pattern && replacement) {
    const exchanged = exchangedBy(pattern, replacement);
    return exchanged ? [underPrefix(prefix, exchange(prefix, exchanged), origin)] : [];
  }
  // A path in `proxy_pass` takes the place of the location's. Without one, the request's is kept.
  return [underPrefix(prefix, pathOf(target) || prefix, origin)];
}
