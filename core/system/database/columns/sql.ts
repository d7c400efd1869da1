// The columns of SQL statements. Like the reader of tables, it follows clauses and needs no dialect's grammar.

import { identifier, isBareWord, type SqlToken, sqlTokens } from "../../../extract/mentions/sql-tokens.ts";
import type { Claim, Definition } from "./types.ts";

const oneOf = (list: string) => new RegExp(`^(?:${list.replaceAll(" ", "|")})$`);
const FILLER = oneOf("if not exists only column");
const NO_COLUMN = oneOf(
  "constraint primary foreign unique check index exclude like fulltext spatial projection",
);
const SOURCE = oneOf("from join update into table references using");
const CLAUSE = oneOf("select where on set values group order having returning limit");
const MAX_SKIPPED = 8;
const MAX_SCOPES = 8;
const MAX_SOURCES = 64;

interface Scope {
  depth: number;
  /** Tables by their aliases. A subquery's alias has none. */
  sources: Map<string, string | undefined>;
  parent: Scope | undefined;
  clause: string;
}

class Tokens {
  readonly all: SqlToken[];
  constructor(text: string) {
    this.all = sqlTokens(text);
  }
  word = (at: number) => this.all[at]?.word ?? "";
  /** The name that follows any `IF NOT EXISTS` and any schema. */
  nameFrom(from: number): number {
    let at = from;
    while (at < from + MAX_SKIPPED && (FILLER.test(this.word(at)) || this.word(at + 1) === "."))
      at += this.word(at + 1) === "." ? 2 : 1;
    return at;
  }
}

/** The columns that `CREATE TABLE` and `ALTER TABLE` name. */
export function columnsDefinedBy(text: string): Omit<Definition, "file">[] {
  const found: Omit<Definition, "file">[] = [];
  const tokens = new Tokens(text);
  const { all, word } = tokens;
  let open: { table: string; alters: boolean; depth: number } | undefined;
  const add = (at: number, act: Definition["act"]) => {
    const token = all[at];
    // A keyword such as `value` may name a column here.
    const name = identifier(token) ?? /^[a-z_]\w*$/.exec(word(at))?.[0];
    const isIndex =
      word(at) === "key" && (word(at + 1) === "(" || word(at + 2) === "(") && !/char/.test(word(at + 1));
    if (open && token && name && !NO_COLUMN.test(word(at)) && !isIndex)
      found.push({ table: open.table, name, act, line: token.line });
  };
  for (const [at, { word: it, depth }] of all.entries()) {
    const startsPart = word(at - 1) === "," || word(at - 1) === "(";
    if (it === "table" && word(at - 1) !== "returns") {
      const name = tokens.nameFrom(at + 1);
      const [table, alters] = [identifier(all[name]), word(at - 1) === "alter"];
      open = table && (alters || word(name + 1) === "(") ? { table, alters, depth } : undefined;
    } else if (!open) continue;
    else if (it === ";" || (it === ")" && !open.alters && depth === open.depth)) open = undefined;
    else if (!open.alters) {
      if (startsPart && depth === open.depth + 1) add(at, "names");
    } else if (depth === open.depth && !/^(?:default|not|to)$/.test(word(at + 1))) {
      const name = tokens.nameFrom(at + 1);
      if (it === "add") add(name, "names");
      else if (it === "drop") add(name, "drops");
      else if (it === "modify" || (it === "alter" && word(at + 1) !== "table")) add(name, "alters");
      else if (it === "change" || (it === "rename" && word(name + 1) === "to")) {
        add(name, "drops");
        add(name + (it === "change" ? 1 : 2), "names");
      }
    }
  }
  return found;
}

/** Each name in some SQL, with the tables that are in its scope. A qualifier that is no alias is taken for a table. */
export function claimsOfSql(text: string): Claim[] {
  const tokens = new Tokens(text);
  const { all, word } = tokens;
  const scopeAt = (depth: number, parent?: Scope): Scope => ({
    depth,
    parent,
    sources: new Map(),
    clause: "",
  });
  let scope = scopeAt(0);
  let inserted: Scope | undefined;
  const names: { at: number; scope: Scope; act: Claim["act"] }[] = [];
  for (let at = 0; at < all.length; at++) {
    const { word: it = "", depth = 0 } = all[at] ?? {};
    while (scope.parent && depth < scope.depth) scope = scope.parent;
    const isUpsert = it === "update" && /^(?:do|key)$/.test(word(at - 1));
    if (it === ";") [scope, inserted] = [scopeAt(depth), undefined];
    else if (isUpsert || it === "conflict") scope = Object.assign(inserted ?? scope, { clause: "set" });
    else if (/^(?:select|insert|update|delete)$/.test(it) && !/^(?:on|for)$/.test(word(at - 1)))
      scope = scopeAt(depth, depth > scope.depth ? scope : scope.parent);
    if (it === "insert") inserted = scope;

    const isIndexed = it === "on" && (word(at - 2) === "index" || word(at - 2) === "exists");
    const isListed = it === "," && scope.clause === "from";
    if (!isUpsert && (SOURCE.test(it) || isIndexed || isListed) && depth === scope.depth) {
      scope.clause = it;
      if (isListed || it === "join") scope.clause = "from";
      const name = tokens.nameFrom(at + 1);
      const table = identifier(all[name]);
      if (!table || scope.sources.size > MAX_SOURCES) continue;
      at = word(name + 1) === "as" ? name + 2 : name + Number(it !== "table" && isBareWord(all[name + 1]));
      scope.sources.set(identifier(all[at])?.toLowerCase() ?? "", table);
    } else if (CLAUSE.test(it)) scope.clause = it;
    else if (word(at - 1) === ")" && scope.clause === "from") {
      if (it === "as") at++;
      scope.sources.set(word(at), undefined);
    } else if (identifier(all[at]) && !/^[(.]$/.test(word(at + 1)) && !/^(?:as|[:@])$/.test(word(at - 1))) {
      const start = word(at - 1) === "." ? at - 2 : at;
      const isSet =
        scope.clause === "set" && word(at + 1) === "=" && /^(?:set|update|,)$/.test(word(start - 1));
      names.push({ at, scope, act: isSet || scope.clause === "into" ? "writes" : "reads" });
    }
  }
  return names.flatMap(({ at, scope, act }): Claim | [] => {
    const chain: Scope[] = [];
    for (let it: Scope | undefined = scope; it && chain.length < MAX_SCOPES; it = it.parent) chain.push(it);
    let scopes = chain.map(({ sources }) => [...new Set(sources.values())].flatMap((it) => it ?? []));
    if (word(at - 1) === ".") {
      const qualifier = identifier(all[at - 2])?.toLowerCase() ?? "";
      const home = chain.find(({ sources }) => sources.has(qualifier));
      const table = home ? home.sources.get(qualifier) : qualifier;
      if (!table) return [];
      scopes = [[table]];
    }
    const [name = "", line = 1] = [identifier(all[at]), all[at]?.line];
    return { word: name, line, scopes: scopes.filter(({ length }) => length > 0), act, basis: "proven" };
  });
}
