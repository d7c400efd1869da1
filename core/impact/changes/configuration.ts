import type { ImpactChange } from "../../api/index.ts";
import { folderOf, nameOf } from "../../base/folders.ts";
import { type Family, familyOf, type ParsedFamily } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { type Analysis, topOf } from "../analysis.ts";
import { type Edit, splitLines } from "../edits/edit.ts";
import type { Use } from "../reach/use.ts";
import { testsBelow } from "../tests/set-up.ts";
import { CHANCE } from "../weights.ts";
import { type ConfigEntry, entriesAt } from "./config-entries.ts";
import type { Found } from "./found.ts";
import { usesOfImports } from "./name-users.ts";

type NamesByFamily = { [family in ParsedFamily]?: RegExp | undefined };

/** By family of languages, the files that set up its packages and its test runners. */
const MANIFESTS: Record<ParsedFamily, RegExp | undefined> = {
  javascript: /^(?:package\.json|[jt]sconfig[\w.-]*\.json|deno\.jsonc?|pnpm-workspace\.yaml)$/,
  python: /^(?:pyproject\.toml|setup\.cfg|requirements[\w.-]*\.txt|Pipfile)$/,
  go: /^go\.(?:mod|work)$/,
  dart: /^pubspec(?:_overrides)?\.yaml$/,
  elixir: /^mix\.exs$/,
  lua: /\.rockspec$/,
  terraform: undefined,
  shell: undefined,
  rust: /^Cargo\.toml$/,
  jvm: /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties|[\w-]{1,80}\.sbt)$/,
  csharp: /\.(?:csproj|sln|props)$/,
  php: /^composer\.json$/,
  ruby: /^Gemfile$|\.gemspec$/,
  swift: /^Package\.swift$/,
  c: /^(?:CMakeLists\.txt|meson\.build)$/,
  sql: undefined,
  prisma: undefined,
  css: undefined,
  graphql: undefined,
  protobuf: undefined,
  markdown: undefined,
  restructuredtext: undefined,
};
const RUNNER_CONFIGS: NamesByFamily = {
  javascript:
    /^(?:(?:vitest|vite|jest|playwright|cypress|karma|babel|ava)\.(?:[\w-]+\.)?(?:conf|config|workspace|setup)\.\w+|\.mocharc(?:\.\w+)?|\.babelrc|bunfig\.toml|setupTests\.\w+)$/,
  python: /^(?:pytest\.ini|\.pytest\.ini|pytest\.toml|tox\.ini|noxfile\.py)$/,
  php: /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/,
  ruby: /^\.rspec$/,
  lua: /^\.busted$/,
  csharp: /\.runsettings$|^xunit\.runner\.json$/,
  jvm: /^(?:junit-platform\.properties|testng\.xml)$/,
};

const SCRIPTS = /^(?:scripts|tasks)$/;
const TEST_SCRIPT = /^(?:pre|post)?(?:test|coverage|e2e|spec)\b/;
/** What only describes a package. */
const DESCRIPTIVE =
  /^(?:(?:project|package|metadata|tool\.poetry)\.)?(?:version|description|keywords|authors?|contributors|maintainers|licen[sc]e|homepage|repository|bugs|funding|readme|classifiers|urls|files|private|publishConfig|\$schema)\b/;
/** Keys that say where a name leads, and have that name as their next key. */
const ALIASES = /^(?:paths|imports|\w*[dD]ependencies|require(?:-dev)?)$/;
const ENTRIES =
  /^(?:exports|main|module|types|typesVersions|browser|name|workspaces|baseUrl|rootDirs?|outDir)$/;

const familyIn = (table: NamesByFamily, path: string) =>
  (Object.keys(table) as ParsedFamily[]).find((family) => table[family]?.test(nameOf(path)));

export const isManifest = (path: string) => familyIn(MANIFESTS, path) !== undefined;

export function isConfiguration(analysis: Analysis, path: string): boolean {
  return (
    !!(familyIn(MANIFESTS, path) ?? familyIn(RUNNER_CONFIGS, path)) ||
    analysis.imports.manifests.includes(path)
  );
}

/** A changed entry affects the imports that it decides, or else the tests that run under it. */
export async function addConfigurationChanges(analysis: Analysis, edit: Edit, found: Found): Promise<void> {
  const { path, other } = edit;
  const file = analysis.snapshot.fileAt(path);
  const text = (file && (await analysis.snapshot.lines(file))) ?? [];
  const today = entriesAt(path, text, edit.lines ?? [{ start: 1, end: text.length }]);
  const before = other ? entriesAt(path, splitLines(other.text), other.lines) : [];
  const here = new Map(today.map((entry) => [entry.keys.join("."), entry]));
  const there = new Map(before.map((entry) => [entry.keys.join("."), entry]));

  for (const [symbol, entry] of new Map([...there, ...here])) {
    // A comma after a value, or a neighbour on its line, changes nothing.
    if (here.get(symbol)?.text === there.get(symbol)?.text) continue;
    const kind = SCRIPTS.test(entry.keys[0] ?? "") ? "script" : "configuration";
    const change: ImpactChange = {
      path,
      ...(symbol && { symbol }),
      line: entry.line,
      status: "modified",
      kind,
    };
    if (edit.status === "added") change.status = "added";
    if (!here.has(symbol)) {
      change.lineIn = other?.isOlder ? "old-text" : "patch";
      if (symbol) change.status = other?.isOlder ? "deleted" : "added";
    }
    found.add(change, usersOfEntry(analysis, path, entry, found));
  }
}

function usersOfEntry(analysis: Analysis, path: string, { keys }: ConfigEntry, found: Found): Use[] {
  const runner = familyIn(RUNNER_CONFIGS, path);
  const family = runner ?? familyIn(MANIFESTS, path);
  const [first = "", second = ""] = keys;
  const underIt = () => {
    // The tests of a project may lie beside its folder, and so do those of the projects that use it.
    const detail = "A build or a test runner reads it, also for tests outside its folder.";
    if (found.isFirst(`under ${path}`)) {
      found.boundaries.push({ path, reason: "loaded-by-convention", detail, family, isMinor: true });
    }
    return configuredTests(analysis, path, family);
  };
  if (runner) return underIt();
  if (SCRIPTS.test(first)) return TEST_SCRIPT.test(second) ? configuredTests(analysis, path, family) : [];
  if (DESCRIPTIVE.test(keys.join("."))) return [];

  const aliasAt = keys.findIndex((key) => ALIASES.test(key));
  const alias = aliasAt < 0 ? undefined : keys[aliasAt + 1];
  const isEntry = keys.some((key) => ENTRIES.test(key));
  const decided = importsDecidedBy(analysis, path, alias);
  const isSettled =
    isEntry || (alias !== undefined && (decided.length > 0 || !/dependencies|require/i.test(first)));
  return isSettled ? decided : [...decided, ...underIt()];
}

function configuredTests(analysis: Analysis, path: string, family: Family | undefined): Use[] {
  return testsBelow(analysis, folderOf(path))
    .filter(({ language }) => family === undefined || familyOf(language) === family)
    .map((test) => {
      const doubt = "configuration";
      return {
        user: topOf(test),
        line: 1,
        relation: "runs-under",
        doubt,
        chance: CHANCE.configuration,
        isDeferred: true,
      };
    });
}

/** With an alias or a package's name, the imports that spell it. Otherwise all that the file has a say in. */
function importsDecidedBy(analysis: Analysis, path: string, alias: string | undefined): Use[] {
  const { snapshot, modules } = analysis;
  const [prefix = "", suffix] = alias?.split("*") ?? [];
  const spells = (specifier: string) =>
    suffix === undefined && !prefix.endsWith("/")
      ? specifier === prefix ||
        specifier.startsWith(`${prefix}/`) ||
        specifier.startsWith(`${prefix.replaceAll("-", "_")}::`)
      : specifier.startsWith(prefix);
  return snapshot.files.flatMap((file) => {
    const indexes = modules.factsOf(file).imports.flatMap(({ specifier }, index) => {
      if (specifier.startsWith(".") || (alias !== undefined && !spells(specifier))) return [];
      const { decidedBy, status } = modules.resolutionOf(file, index);
      const isDecided = decidedBy.includes(path) && (alias !== undefined || status !== "external");
      return isDecided || (alias !== undefined && isWithin(file.path, folderOf(path))) ? index : [];
    });
    return usesOfImports(analysis, file, indexes);
  });
}
