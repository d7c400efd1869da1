import { words } from "../../base/word-lists.ts";
import type { Mention, MentionKind } from "./mention.ts";
import { identifier, isBareWord, isKeyword, type SqlToken } from "./sql-tokens.ts";

const CATALOGUE = /^(?:information_schema|pg_\w+|sqlite_\w+|sys|dual)$/;
const BEFORE_NAME = words("if not exists only table into ignore or replace abort");
const CREATE_MODIFIERS = words(
  "or replace alter temp temporary global local unlogged virtual materialized foreign external recursive",
);
const MAX_SKIPPED = 6;
const MAX_NAME_TOKENS = 24;

/** Statements that name one table after their verb, and the words that must follow it. */
const STATEMENTS = new Map<string, { kind: MentionKind; needs?: string; followers?: ReadonlySet<string> }>([
  [
    "insert",
    { kind: "writes", needs: "into", followers: words("( values value select set default as with") },
  ],
  ["replace", { kind: "writes", needs: "into", followers: words("( values select set") }],
  ["merge", { kind: "writes", needs: "into" }],
  ["update", { kind: "writes", followers: words("set join inner left") }],
  ["truncate", { kind: "writes" }],
  ["alter", { kind: "alters", needs: "table" }],
  ["drop", { kind: "alters", needs: "table" }],
]);

/** The tables that SQL defines, reads and writes. It follows clauses, and so needs no dialect's grammar. */
export function tablesIn(tokens: readonly SqlToken[]): Mention[] {
  const found: Mention[] = [];
  const temporary = new Set<string>();
  const aliases = new Set<string>();
  /** By depth, the verb that a `FROM` there belongs to. In `EXTRACT(day FROM at)` there is none. */
  const verbs: (string | undefined)[] = [];
  const word = (at: number) => tokens[at]?.word ?? "";
  const skip = (from: number, skipped: ReadonlySet<string>) => {
    let at = from;
    while (at < from + MAX_SKIPPED && skipped.has(word(at))) at++;
    return at;
  };
  /** The position of the last part of `schema.name`. */
  const lastPart = (from: number) => {
    let at = from;
    while (at < from + MAX_SKIPPED && word(at + 1) === ".") at += 2;
    // DQL names a class with its namespace, whose separators a string may double.
    if (word(at) !== "\\" && word(at + 1) !== "\\") return at;
    while (at < from + MAX_NAME_TOKENS && (word(at) === "\\" || word(at + 1) === "\\")) at++;
    return at;
  };
  const afterAlias = (at: number) => (word(at) === "as" ? at + 2 : at + Number(isBareWord(tokens[at])));
  const add = (kind: MentionKind, from: number) => {
    const token = tokens[lastPart(from)];
    const name = identifier(token);
    if (token && name && !CATALOGUE.test(word(from))) found.push({ kind, name, line: token.line });
  };
  const addSources = (kind: MentionKind, first: number) => {
    for (let at = first; tokens[at] && word(at) !== "(" && !isKeyword(tokens[at]); at++) {
      const end = lastPart(at) + 1;
      if (word(end) === "(") return;
      // In JPQL's `JOIN bill.lines`, the qualifier is an alias and what follows is a field.
      if (end === at + 1 || !aliases.has(word(at))) add(at === first ? kind : "reads", at);
      at = afterAlias(end);
      if (at > end) aliases.add(word(at - 1));
      if (word(at) !== ",") return;
    }
  };

  for (const [at, token] of tokens.entries()) {
    const statement = STATEMENTS.get(token.word);
    const verb = verbs[token.depth];
    if (token.word === ";") verbs.length = 0;
    else if (token.word === "(") verbs[token.depth + 1] = undefined;
    else if (token.word === "select" || token.word === "update") verbs[token.depth] = token.word;
    else if (token.word === "delete" && word(at - 1) !== "on") verbs[token.depth] = token.word;
    else if (token.word === "from" && verb && word(at - 1) !== "distinct") {
      addSources(verb === "delete" ? "writes" : "reads", at + (word(at + 1) === "only" ? 2 : 1));
    } else if (token.word === "join" || (token.word === "using" && verb === "delete")) {
      addSources("reads", at + 1);
    } else if (token.word === "as" && ["(", "materialized"].includes(word(at + 1))) {
      const name = commonTableBefore(tokens, at);
      if (name) temporary.add(name);
    } else if (token.word === "create") {
      const noun = skip(at + 1, CREATE_MODIFIERS);
      if (word(noun) === "table" || word(noun) === "view") add("defines", skip(noun + 1, BEFORE_NAME));
    }

    if (!statement || ["on", "for", "or", ",", "grant", "before", "after"].includes(word(at - 1))) continue;
    const name = skip(at + 1, BEFORE_NAME);
    const end = lastPart(name) + 1;
    const { kind, needs, followers } = statement;
    const isComplete = !needs || tokens.slice(at + 1, name).some((between) => between.word === needs);
    const isFollowed = !followers || followers.has(word(end)) || followers.has(word(afterAlias(end)));
    if (isComplete && (isFollowed || (needs && !isBareWord(tokens[end])))) add(kind, name);
  }
  return found.filter(({ name }) => !temporary.has(name));
}

const MAX_COLUMN_TOKENS = 100;

/** The `name` of `WITH name (columns) AS (`, given where `AS` stands. */
function commonTableBefore(tokens: readonly SqlToken[], as: number): string | undefined {
  let at = as - 1;
  if (tokens[at]?.word === ")") {
    while (at > as - MAX_COLUMN_TOKENS && tokens[at] && tokens[at]?.word !== "(") at--;
    at--;
  }
  return ["with", "recursive", ","].includes(tokens[at - 1]?.word ?? "") ? identifier(tokens[at]) : undefined;
}
