import type { Declaration, DeclarationKind } from "../facts.ts";
import { tablesIn } from "../mentions/sql.ts";
import { sqlTokens } from "../mentions/sql-tokens.ts";
import type { ScannerRules } from "../walk/language.ts";
import { declare, type Lexicon, type Token, tokenize } from "./tokens.ts";

const LEXICON: Lexicon = {
  skipped: [
    ["--", "\n"],
    ["/*", "*/"],
    ["'", "'"],
    ["$$", "$$"],
  ],
  token:
    /\$[A-Za-z_]\w{0,60}\$|[\p{L}\d_][\p{L}\d_$]*|"[^"\n]{1,200}"|`[^`\n]{1,200}`|\[[^\]\n]{1,200}\]|\S/u,
};

const KINDS = new Map<string, DeclarationKind>([
  ["table", "table"],
  ["view", "table"],
  ["function", "function"],
  ["procedure", "function"],
  ["type", "type"],
]);
const MODIFIERS = new Set(
  "or replace alter temp temporary global local unlogged virtual materialized foreign external recursive".split(
    " ",
  ),
);
/** Server, database, schema and name. */
const MAX_NAME_PARTS = 4;
const EXISTENCE_CHECK = new Set(["if", "not", "exists"]);
const CONSTRAINTS = new Set(
  "constraint primary foreign unique check key index exclude like fulltext spatial".split(" "),
);

const keyword = (token: Token | undefined) => token?.text.toLowerCase() ?? "";
const isName = (token: Token) => /^(?:[\p{L}_]|["`[].)/u.test(token.text);
const unquoted = (token: Token) =>
  /^["`[]/.test(token.text) ? { ...token, text: token.text.slice(1, -1) } : token;

/** Reads `CREATE ... TABLE schema.name` from the token after `CREATE`. */
function created(
  tokens: Token[],
  from: number,
): { kind: DeclarationKind; name: Token; at: number } | undefined {
  let at = from;
  while (MODIFIERS.has(keyword(tokens[at]))) at++;
  const kind = KINDS.get(keyword(tokens[at++]));
  while (EXISTENCE_CHECK.has(keyword(tokens[at]))) at++;
  for (let part = 1; part < MAX_NAME_PARTS && tokens[at + 1]?.text === "."; part++) at += 2;
  const name = tokens[at];
  return kind && name && isName(name) ? { kind, name: unquoted(name), at } : undefined;
}

export const sql: ScannerRules = {
  mentions: (text) => tablesIn(sqlTokens(text)),
  scan(text) {
    const declarations: Declaration[] = [];
    const tokens = tokenize(text, LEXICON);
    let open: { declaration: Declaration; index: number; inColumns: boolean } | undefined;
    for (const [at, token] of tokens.entries()) {
      const word = keyword(token);
      if (word === "create") {
        const found = created(tokens, at + 1);
        open = found && {
          index: declarations.length,
          declaration: declare(declarations, found.name, found.kind, token.line),
          inColumns: found.kind === "table" && tokens[found.at + 1]?.text === "(",
        };
      }
      if (!open) continue;
      open.declaration.end = Math.max(open.declaration.end, token.line);
      const before = tokens[at - 1]?.text;
      const startsColumn = open.inColumns && token.depth === 1 && (before === "(" || before === ",");
      if (startsColumn && isName(token) && !CONSTRAINTS.has(word)) {
        declare(declarations, unquoted(token), "field", token.line, open.index);
      }
      if (token.depth === 0 && word === ")") open.inColumns = false;
      if (token.depth === 0 && (word === ";" || word === "go")) open = undefined;
    }
    return declarations;
  },
};
