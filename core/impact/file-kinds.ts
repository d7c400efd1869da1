// What a file that is not code does for the tests, judged by its path.

import { isAboutProject, isFixture, roleOf, TEMPLATE_FOLDER, templateKind } from "../base/file-role.ts";
import { folderOf, nameOf } from "../base/folders.ts";
import { type Family, isParsed, isParsedCode } from "../base/languages.ts";
import { remembering } from "../base/remember.ts";
import { languageOf } from "../extract/language-of.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { isOpaque, rulesOf } from "./languages.ts";

/** By family of languages, the files that pin its dependencies. The last has no family. */
const LOCKFILES: [family: Family | undefined, name: RegExp][] = [
  [
    "javascript",
    /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun|deno)\.lockb?|\.pnp\..+)$/,
  ],
  [
    "python",
    /^(?:(?:poetry|pipfile|pdm|uv|pixi|requirements.*)\.lock|conda-lock\.yml|pylock\.(?:.+\.)?toml)$/,
  ],
  ["go", /^go\.(?:work\.)?sum$/],
  ["dart", /^pubspec\.lock$/],
  ["elixir", /^mix\.lock$/],
  ["rust", /^cargo\.lock$/],
  ["ruby", /gemfile.{0,80}\.lock$|^gems\.locked$/],
  ["php", /^composer\.lock$/],
  ["csharp", /^(?:packages\.lock\.json|paket\.lock)$/],
  ["swift", /^(?:package\.resolved|podfile\.lock|cartfile\.resolved)$/],
  ["jvm", /\.lockfile$|\.versions\.toml$/],
  [undefined, /\.lock$/],
];

const CONTENT_FOLDER = /(?:^|\/)(?:resources|content|pages|posts|public|static|assets|locales?|lang|data)\//i;
/** What only the forge, an editor or a linter reads. */
const HOUSEKEEPING =
  /(?:^|\/)(?:\.(?:github|gitlab|circleci|vscode|idea|devcontainer|changeset|husky)\/|(?:\.(?:git(?:ignore|attributes|keep|-blame-ignore-revs|lab-ci\.yml)|keep|mailmap|editorconfig|\w+ignore|(?:eslint|prettier|stylelint|markdownlint|rubocop|standard|golangci|pre-commit|readthedocs|codecov|travis|flake8)[\w.-]*)|(?:eslint|prettier|stylelint|commitlint)\.config\.\w+|mypy\.ini|\.?ruff\.toml|CODEOWNERS|CITATION\.cff|biome\.jsonc?|renovate\.json5?|codecov\.ya?ml)$)/;
const REMEMBERED_PATHS = 20_000;
const IMAGE = /\.(?:png|jpe?g|gif|webp|svg|pdf)$/i;

/** The routes of Rails or Laravel. What they use is followed to the requests, and not to whatever loads them. */
export function isRouteTable(path: string): boolean {
  return /(?:^|\/)(?:routes\/[^/]+\.php|config\/routes(?:\/.{1,255})?\.rb)$/.test(path);
}

export function lockfileAt(path: string): { family: Family | undefined } | undefined {
  const row = isFixture(path)
    ? undefined
    : LOCKFILES.find(([, name]) => name.test(nameOf(path).toLowerCase()));
  return row && { family: row[0] };
}

export function templateAt(path: string): { family: string | undefined } | undefined {
  const isText = () => TEMPLATE_FOLDER.test(path) && /\.(?:txt|md|xml)$/.test(path) && !isProse(path);
  return templateKind(path) ?? (isText() ? { family: undefined } : undefined);
}

/** Whether a file is written for people, so that only code which names it can depend on it. */
export function isProse(path: string): boolean {
  const name = nameOf(path);
  const language = languageOf(path, new Uint8Array());
  if (isFixture(path)) return false;
  if (isAboutProject(name) && /^(?:markdown|restructuredtext|text)$/.test(language)) return true;
  const isInDocs = roleOf(`${folderOf(path)}/`) === "docs";
  if (isInDocs) return !/\.(?:ya?ml|json|sql)$/.test(name) && (!isParsedCode(language) || isOpaque(language));
  if (IMAGE.test(name)) return /^(?:screenshots?\/|[^/]*$)/.test(path);
  if (roleOf(path) !== "docs" || TEMPLATE_FOLDER.test(path) || CONTENT_FOLDER.test(path)) return false;
  return !name.endsWith(".txt");
}

/** Whether no test can depend on a file, unless code names it. */
export const isInert = (path: string) => standingOf(path) === "inert";

const standingOf = remembering(REMEMBERED_PATHS, (path) =>
  isProse(path) || (HOUSEKEEPING.test(path) && !isFixture(path)) ? "inert" : "active",
);

/** Whether the binder knows the code of a file. */
export function isCode({ path, language }: Pick<IndexedFile, "path" | "language">): boolean {
  return !!rulesOf(language).hasCode && !path.endsWith(".blade.php");
}

/** Whether a parsed file is test code, which includes helpers. */
export function isTestPath({ path, language }: IndexedFile): boolean {
  return isParsed(language) && !isOpaque(language) && roleOf(path) === "test";
}
