import { templateKind } from "../../../base/file-role.ts";
import { groupBy } from "../../../base/groups.ts";
import { isParsed, isParsedCode, type Language } from "../../../base/languages.ts";
import { overlapsAny } from "../../../base/ranges.ts";
import { wordsOf } from "../../../base/terms.ts";
import { nodesIn } from "../../../nodes/nodes.ts";
import type { Link } from "../../../nodes/source.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { singular, snakeCase } from "../../naming.ts";
import { mappersFor, mappersOf } from "../mappers.ts";
import { CodeClaims, namesInWord } from "./claims.ts";
import { filesSpellingColumn, MIGRATION, type Schema } from "./schema.ts";
import { claimsOfSql } from "./sql.ts";
import { stringsIn, wordsIn } from "./text.ts";
import { type Claim, type Column, plain } from "./types.ts";

/** A name that more files spell is too common to mean a column by itself. */
const MAX_FILES_OF_RARE_NAME = 60;
const MAX_NAMESAKES = 3;
const CONDITION = /^\s*(?:and|or|where|order by|group by|set)\s/i;
const OPERATOR = /[=<>]|\bis n|\b(?:desc|asc|i?like|between)\b/i;

type Code = { text: string; language: Language };
type Wanted = (word: string, line: number) => boolean;

/** The reads and writes of one column. */
export async function usesOfColumn(schema: Schema, column: Column): Promise<Link[]> {
  const spellings = new Set(column.spellings.map(plain));
  const found: Link[] = [];
  for (const file of filesSpellingColumn(schema.snapshot, column.spellings).slice(
    0,
    schema.snapshot.readLimit,
  )) {
    const isIt = (word: string) => namesInWord(word, file).some((it) => spellings.has(plain(it)));
    for (const link of await usesIn(schema, file, isIt))
      if (link.to.key === column.node.key) found.push(link);
  }
  return found;
}

/** The reads and writes of columns by the `wanted` words of a file. */
export async function usesIn(schema: Schema, file: IndexedFile, wanted: Wanted): Promise<Link[]> {
  const { snapshot } = schema;
  const claims = await claimsOfFile(schema, file, wanted);
  const defined = claims.length > 0 ? await schema.definedIn(file) : [];
  const defining = new Set(
    defined.flatMap((it) =>
      it.file === file ? [it.name, it.field ?? ""].map((name) => `${it.line} ${plain(name)}`) : [],
    ),
  );
  const links: Link[] = [];
  for (const claim of claims) {
    const { word, line, act: relation } = claim;
    if (defining.has(`${line} ${plain(word)}`)) continue;
    const columns = await (claim.scopes.length > 0
      ? ownersOf(schema, claim)
      : guessOwners(schema, file, claim));
    const basis = columns.length > 1 ? "possible" : claim.basis;
    const from = nodesIn(snapshot, file).atLine(line);
    for (const { node: to } of columns)
      links.push({
        from,
        to,
        relation,
        path: file.path,
        line,
        basis,
        ...(basis === "possible" && { reason: "name-only" }),
      });
  }
  return links;
}

async function claimsOfFile(schema: Schema, file: IndexedFile, wanted: Wanted): Promise<Claim[]> {
  const { snapshot } = schema;
  const { language, path } = file;
  const isCopy = language === "prisma" || mappersOf(snapshot).some(({ skips }) => skips?.test(path));
  const isTemplate = language === "template" || templateKind(path);
  const text = !isCopy && (isTemplate || isParsedCode(language)) && (await snapshot.read(file));
  if (!text) return [];
  if (!isParsed(language)) return claimsInTags(text, wanted);
  const rules = isTemplate && (await import("../../../extract/languages/index.ts")).LANGUAGE_RULES[language];
  return claimsIn(
    schema,
    file,
    rules && "embedded" in rules ? rules.embedded(text) : { text, language },
    wanted,
  );
}

async function ownersOf(schema: Schema, { word, scopes }: Claim): Promise<Column[]> {
  for (const tables of scopes) {
    const columns = await Promise.all(tables.map((table) => schema.column(table, word)));
    const owners = [...new Set(columns.flatMap((it) => it ?? []))];
    const live = owners.filter(({ isDropped }) => !isDropped);
    if (owners.length > 0) return live.length > 0 ? live : owners;
  }
  return [];
}

/** A word with no known owner may belong to a table that its function uses or its class is named after, or be rare. */
async function guessOwners(schema: Schema, file: IndexedFile, claim: Claim): Promise<Column[]> {
  const { snapshot, database, models } = schema;
  const { word, line, isMember, holder } = claim;
  // A migration names its tables, and what it says of others is no use of a namesake.
  if (MIGRATION.test(file.path)) return [];
  const near = await ownersOf(schema, { ...claim, scopes: [schema.tablesAt(file, line)] });
  if (near.some(({ isDropped }) => !isDropped)) return near;
  const type = models.classAround({ file, declaration: nodesIn(snapshot, file).declarationAt(line) });
  const hint = singular(
    snakeCase(holder ?? ((!isMember && type && snapshot.declarationAt(type)?.name) || "")),
  );
  const [{ parts = [], whole = "" } = {}] = wordsOf(word);
  const isRare = parts.length > 1 && snapshot.text.postings(whole).files.length <= MAX_FILES_OF_RARE_NAME;
  const owners = (hint || isRare ? await schema.spelt(word) : []).filter(
    ({ spellings, isDropped }) =>
      !isDropped && spellings.some((it) => it.toLowerCase() === word.toLowerCase()),
  );
  // Code in another language than the models', such as a front end, sees only what an API gives it.
  const seesRows = holder || mappersFor(snapshot, file).length > 0 || database.sqlIn(file).length > 0;
  if (!seesRows && owners.some(({ definitions }) => definitions.some(({ field }) => field))) return [];
  const alike = owners.filter(({ table }) =>
    `_${hint}_`.includes(`_${singular(snakeCase(table)).replace(/^.*_/, "")}_`),
  );
  if (alike.length > 0) return alike;
  return isRare && owners.length <= (isMember ? MAX_NAMESAKES : 1) ? owners : [];
}

/** In a template that is not parsed, such as Jinja's, the members in its tags. */
function claimsInTags(text: string, wanted: Wanted): Claim[] {
  return text
    .split("\n")
    .flatMap((written, at) =>
      (written.match(/\{[{%][^{}]*/g) ?? []).flatMap((tag) =>
        Array.from(tag.matchAll(/\b(\w+)\.(?=(\w+))/g)).flatMap(([, holder = "", word = ""]): Claim | [] =>
          wanted(word, at + 1)
            ? { word, line: at + 1, holder, isMember: true, scopes: [], act: "reads", basis: "possible" }
            : [],
        ),
      ),
    );
}

function claimsIn(
  { database, models, snapshot }: Schema,
  file: IndexedFile,
  { text, language }: Code,
  wanted: Wanted,
): Claim[] {
  const words = wordsIn(text, language, wanted);
  const statements = database.sqlIn(file);
  const nodes = nodesIn(snapshot, file);
  const byOwner = groupBy(statements, ({ line }) => nodes.declarationAt(line));
  const holdsTable = overlapsAny(statements.map(({ line }) => ({ start: line, end: line })));
  const claims: Claim[] = [];
  const inSql = new Set<string>();
  const hasStrings = file.language === "sql" || words.some(({ inString }) => inString);
  for (const { text: sql, line: start } of hasStrings ? stringsIn(text, language) : []) {
    const isStatement =
      /\b(?:select|from|join|update|into|table|index)\s/i.test(sql) &&
      (file.language === "sql" || holdsTable({ start, end: start + sql.split("\n").length - 1 }));
    // A part of a statement is about the tables of the function that puts it together.
    const isPart = !isStatement && CONDITION.test(sql) && OPERATOR.test(sql);
    const near = [...new Set(isPart ? byOwner.get(nodes.declarationAt(start))?.map(({ name }) => name) : [])];
    for (const claim of isStatement || isPart ? claimsOfSql(sql) : []) {
      const line = claim.line + start - 1;
      if (!wanted(claim.word, line)) continue;
      inSql.add(`${line} ${claim.word.toLowerCase()}`);
      const scopes = claim.scopes.map((it) => it.map((name) => database.tableMeant(name, file)));
      const isAlias = isPart && !scopes.flat().some((it) => database.node("table", it));
      if (isAlias || scopes.length > 0)
        claims.push({ ...claim, line, scopes, ...(isAlias && { scopes: [near], basis: "possible" }) });
    }
  }
  if (file.language === "sql" || words.length === 0) return claims;
  const code = new CodeClaims(models, file);
  const rest = words.filter((it) => !it.inString || !inSql.has(`${it.line} ${it.text.toLowerCase()}`));
  return [...claims, ...rest.flatMap((it) => code.of(it))];
}
