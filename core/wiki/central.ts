import type { RepositoryOverview } from "../api/wiki.ts";
import { roleOf } from "../base/file-role.ts";
import { isParsed, type ParsedLanguage } from "../base/languages.ts";
import { isType } from "../extract/facts.ts";
import { TERMS } from "../extract/terms.ts";
import { binderOf } from "../link/bind/index.ts";
import { importTableOf } from "../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { isProgram } from "./code.ts";
import { withMentions } from "./mentions.ts";

/** What other files can use without an import, from their own package or by autoloading. */
const USED_WITHOUT_IMPORT: Record<ParsedLanguage, "nothing" | "types" | "everything"> = {
  go: "everything",
  dart: "nothing",
  elixir: "nothing",
  lua: "nothing",
  terraform: "everything",
  java: "types",
  kotlin: "types",
  scala: "types",
  ruby: "types",
  php: "types",
  blade: "nothing",
  csharp: "types",
  cshtml: "nothing",
  razor: "nothing",
  swift: "types",
  typescript: "nothing",
  tsx: "nothing",
  javascript: "nothing",
  vue: "nothing",
  svelte: "nothing",
  astro: "nothing",
  css: "nothing",
  notebook: "nothing",
  ejs: "nothing",
  erb: "nothing",
  haml: "nothing",
  python: "nothing",
  rust: "nothing",
  c: "nothing",
  cpp: "nothing",
  objc: "nothing",
  shell: "nothing",
  sql: "nothing",
  prisma: "nothing",
  graphql: "nothing",
  protobuf: "nothing",
  markdown: "nothing",
  restructuredtext: "nothing",
};
const MOST_CENTRAL = 10;
/** Names alone choose this many files, and the binder then tells which of their uses are real. */
const SHORTLIST = 20;
const MOST_SYMBOLS = 4;
const CHECKED_SYMBOLS = 2 * MOST_SYMBOLS;
const COUNTED_SYMBOLS = 100;

/** The files that most of the product builds on, each with its most used names. */
export async function centralFiles(
  snapshot: Snapshot,
  files: readonly IndexedFile[],
): Promise<RepositoryOverview["centralFiles"]> {
  const [imports, binder] = [await importTableOf(snapshot), await binderOf(snapshot)];
  const sources = files.filter((file) => isProgram(file) && roleOf(file.path) === "source");
  const isSource = new Set(sources.map(({ id }) => id));
  const others = (file: IndexedFile, ids: Iterable<number>) =>
    new Set([...ids].filter((id) => id !== file.id && isSource.has(id)));
  const mentioning = (name: string) => snapshot.structure.postings(TERMS.mention(name)).files;

  const likelyUsers = (file: IndexedFile) => {
    const shared = usedWithoutImport(file);
    if (shared === "nothing") return others(file, imports.importersOf(file.id));
    const names = offeredBy(snapshot, file).filter(({ kind }) => isType(kind) || shared === "everything");
    return others(
      file,
      names.flatMap(({ name }) => mentioning(name)),
    );
  };
  const describe = (file: IndexedFile, likely: Set<number>) => {
    const isImplicit = usedWithoutImport(file) !== "nothing";
    const bound = (index: number) =>
      binder.incoming(file, index).flatMap(({ basis, from }) => (basis === "proven" ? from.file.id : []));
    const offered = offeredBy(snapshot, file).map((symbol) => {
      const users = mentioning(symbol.name).filter((id) => likely.has(id));
      return { ...symbol, users: others(file, users) };
    });
    // An importer may have a `logger` of its own, so the binder checks the names that would be shown. Without
    // imports to go by, it also counts the users.
    const ranked = mostUsed(offered, isImplicit ? COUNTED_SYMBOLS : CHECKED_SYMBOLS)
      .map((symbol) => ({ ...symbol, users: others(file, bound(symbol.index)) }))
      .sort((a, b) => b.users.size - a.users.size || (isImplicit ? a.index - b.index : 0));
    const users = isImplicit ? new Set(ranked.flatMap((symbol) => [...symbol.users])) : likely;
    const used = ranked.filter((symbol, at) => at === 0 || symbol.users.size > 0).map(({ name }) => name);
    const symbols = [...new Set(used)].slice(0, MOST_SYMBOLS);
    return { path: file.path, line: ranked[0]?.line ?? 1, users: users.size, symbols };
  };

  const central = sources
    .filter((file) => offeredBy(snapshot, file).length > 0)
    .map((file) => ({ file, likely: likelyUsers(file) }))
    .sort(
      (a, b) =>
        b.likely.size - a.likely.size || snapshot.contentOf(b.file).size - snapshot.contentOf(a.file).size,
    )
    .slice(0, SHORTLIST)
    .map(({ file, likely }) => describe(file, likely))
    .filter(({ users }) => users > 0)
    .sort((a, b) => b.users - a.users)
    .slice(0, MOST_CENTRAL);
  return withMentions(snapshot, files[0]?.repo ?? ".", central, ({ symbols }) => ({ names: symbols }));
}

function usedWithoutImport({ language }: IndexedFile) {
  return isParsed(language) ? USED_WITHOUT_IMPORT[language] : "nothing";
}

function mostUsed<T extends { users: ReadonlySet<number> }>(symbols: T[], most: number): T[] {
  return symbols.sort((a, b) => b.users.size - a.users.size).slice(0, most);
}

function offeredBy(snapshot: Snapshot, file: IndexedFile) {
  const declarations = snapshot.declarations(file);
  return declarations
    .map((declaration, index) => ({ ...declaration, index }))
    .filter(({ exported, kind, parent }) => {
      const isOuter = parent === undefined || declarations[parent]?.kind === "module";
      return exported && isOuter && kind !== "method" && kind !== "field" && kind !== "module";
    });
}
