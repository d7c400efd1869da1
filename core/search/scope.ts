import { RepociteError } from "../base/errors.ts";
import { GLOB_LIMITS, GLOB_SYNTAX, globMatcher } from "../base/glob.ts";
import { basename, isWithin, relativeTo } from "../base/paths.ts";
import { didYouMean } from "../base/suggest.ts";
import { languagesNamed } from "../extract/language-of.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

export interface Filters {
  /** A repository's path, as the catalog has it. */
  repo?: string;
  /** A file, a folder or a glob, relative to the root. */
  path?: string;
  /** Whether a path that no file has may be meant from the top of each repository. */
  isLoose?: boolean;
  lang?: string;
}

/** The files that a query may answer from. */
export interface Scope {
  size: number;
  has(file: number): boolean;
}

export async function scopeOf(snapshot: Snapshot, filters: Filters): Promise<Scope> {
  const { repo, path, isLoose, lang } = filters;
  const tests: ((file: IndexedFile) => boolean)[] = [];
  if (repo !== undefined) tests.push((file) => file.repo === repo);
  if (path !== undefined) {
    const matches = pathTest(path);
    const isInRepos = isLoose && !snapshot.files.some((file) => matches(file.path));
    tests.push((file) => matches(isInRepos ? relativeTo(file.repo, file.path) : file.path));
  }
  if (lang !== undefined) tests.push(languageTest(snapshot, lang));
  if (tests.length === 0) return { size: snapshot.files.length, has: () => true };

  const included = snapshot.files.map((file) => tests.every((test) => test(file)));
  return { size: included.filter(Boolean).length, has: (file) => included[file] === true };
}

/** The repository that a user means, given the paths it may be at, or by its folder's name. */
export function findRepo(
  snapshot: Snapshot,
  name: string,
  paths: readonly string[],
  rootName?: string,
): string {
  const repos = snapshot.catalog.repos.map((repo) => repo.path);
  const byPath = paths.find((path) => repos.includes(path));
  if (byPath !== undefined) return byPath;

  const nameOf = (repo: string) => (repo === "." ? (rootName ?? repo) : basename(repo));
  const [only, ...others] = repos.filter((repo) => nameOf(repo) === name);
  if (only !== undefined && others.length === 0) return only;
  if (only !== undefined) {
    throw new RepociteError(
      "usage",
      `Several repositories are named ${name}: ${[only, ...others].join(", ")}.`,
    );
  }
  const hint = didYouMean(name, repos.map(nameOf)) || " The status command lists them.";
  throw new RepociteError("usage", `This workspace has no repository ${name}.${hint}`);
}

function pathTest(pattern: string): (path: string) => boolean {
  // A literal match comes first, because real folders have names like `[id]`.
  if (!GLOB_SYNTAX.test(pattern)) return (path) => isWithin(path, pattern);
  const matches = globMatcher(`${pattern.includes("/") ? "" : "**/"}${pattern}/**`);
  if (!matches) throw new RepociteError("usage", `A path pattern can have at most ${GLOB_LIMITS}.`);
  return (path) => isWithin(path, pattern) || matches(path);
}

function languageTest(snapshot: Snapshot, name: string): (file: IndexedFile) => boolean {
  const languages = languagesNamed(name);
  if (languages.length > 0) return (file) => languages.includes(file.language);
  const present = [...new Set(snapshot.files.map((file) => file.language))].sort();
  const hint = didYouMean(name, present) || ` This workspace has: ${present.join(", ")}.`;
  throw new RepociteError("usage", `Unknown language ${name}.${hint}`);
}
