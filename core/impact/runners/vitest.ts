import { folderOf, follow, nameOf } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import { isTable, listAt, type Table, tableAt, textAt, textsAt, valueAt } from "../../manifests/data.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { withPaths } from "./arguments.ts";
import { configIn, exportedValue, merged, patternsOr, valuesOf } from "./config.ts";
import type { RunnerContext } from "./context.ts";
import {
  configurationsOf,
  dependsOn,
  launcher,
  likelySetUp,
  packageAt,
  packagesOf,
  pathsFrom,
  startsOf,
} from "./packages.ts";
import { globs, withContents } from "./patterns.ts";
import type { Commands, Runner, Substitute, Suite } from "./runner.ts";

const INCLUDE = ["**/*.{test,spec}.?(c|m)[jt]s?(x)"];
const TYPE_TESTS = ["**/*.{test,spec}-d.?(c|m)[jt]s?(x)"];
const SET_UP = ["setupFiles", "globalSetup"];
const LOADED = [...SET_UP, "snapshotSerializers", "environment", "runner"];
const USUAL = /^vite(?:st)?\.config\.[cm]?[jt]s$/;
const OTHERS = /^vitest\.(?:[\w-]{1,40}\.config|config\.[\w-]{1,40})\.[cm]?[jt]s$/;
const WORKSPACE_FILES = ["workspace", "projects"].flatMap((name) =>
  ["ts", "mts", "js", "mjs", "json"].map((extension) => `vitest.${name}.${extension}`),
);

export const vitest: Runner = {
  name: "vitest",
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, /^vitest$/),
  async suites(context) {
    const found = await configurationsOf(context, "vitest", USUAL, OTHERS);
    const suites: Suite[] = [];
    /** The configurations that are run as projects of one above them. */
    const listed = new Set<string>();
    const depth = ({ folder }: { folder: string }) => (folder === "." ? 0 : folder.split("/").length);
    for (const { folder, file, named, isUsual, isDefault, environment } of found.sort(
      (a, b) => depth(a) - depth(b),
    )) {
      if (listed.has(file?.path ?? folder)) continue;
      const config = await configIn(context, file);
      if (isUsual && file && !(await isForVitest(context, file, config))) continue;
      const commands = withPaths(folder, [
        ...environment,
        ...launcher(context, folder, "vitest"),
        "run",
        ...named,
      ]);
      const projects = await projectsOf(context, folder, config, listed);
      const shared = [file?.path ?? [], pathsFrom(folder, textsAt(config, "test", "globalSetup"))].flat();
      for (const project of projects.length > 0 ? projects : [{ folder, config, file }]) {
        const suite = suiteOf(context, project.folder, project.config, commands);
        const loads = [...shared, project.file?.path ?? [], suite.loads ?? []].flat();
        suites.push({ ...suite, loads, isDefault: !!isDefault && projects.length === 0 });
      }
    }
    return suites;
  },
};

/** Vite's configuration is vitest's too, unless vitest has its own or is not used there. */
async function isForVitest(context: RunnerContext, file: IndexedFile, config: Table): Promise<boolean> {
  if (nameOf(file.path).startsWith("vitest")) return true;
  const folder = folderOf(file.path);
  if (
    context.fileIn(folder, ...["ts", "mts", "cts", "js", "mjs", "cjs"].map((end) => `vitest.config.${end}`))
  )
    return false;
  const where = await packageAt(context, folder);
  return Object.hasOwn(config, "test") || dependsOn(where, "vitest") || startsOf(where, "vitest").length > 0;
}

async function projectsOf(context: RunnerContext, folder: string, config: Table, listed: Set<string>) {
  const workspace = context.fileIn(folder, ...WORKSPACE_FILES);
  const inFile =
    workspace?.language === "json"
      ? await context.parsed(workspace, (text): unknown => JSON.parse(text))
      : workspace && exportedValue(context, workspace);
  const entries = [
    ...listAt(config, "test", "projects"),
    ...listAt(config, "test", "workspace"),
    ...listAt(inFile),
  ];
  const projects: { folder: string; config: Table; file: IndexedFile | undefined }[] = [];
  for (const inline of entries.filter(isTable)) {
    const base = context.fileAt(folder, textAt(inline, "extends"));
    const inherited = base ? await configIn(context, base) : Object.hasOwn(inline, "extends") ? config : {};
    projects.push({ folder, config: tableAt(merged(inherited, inline)), file: base });
  }
  if (!entries.some((entry) => typeof entry === "string")) return projects;
  const isListed = globs(folder, textsAt(entries));
  const configs = [...context.named(USUAL), ...context.named(OTHERS)];
  const configured = new Set(context.foldersWith(USUAL));
  for (const file of configs) {
    const own = folderOf(file.path);
    if (!isListed(file.path) && !(isListed(own) && USUAL.test(nameOf(file.path)))) continue;
    listed.add(file.path);
    projects.push({ folder: own, config: await configIn(context, file), file });
  }
  for (const { folder: own } of await packagesOf(context)) {
    if (!isListed(own) || configured.has(own)) continue;
    listed.add(own);
    projects.push({ folder: own, config: {}, file: undefined });
  }
  return projects;
}

function suiteOf(context: RunnerContext, from: string, config: Table, commands: Commands): Suite {
  const test = tableAt(config, "test");
  const root = follow(from, textAt(test, "root") ?? textAt(config, "root") ?? ".") ?? from;
  const folder = follow(root, textAt(test, "dir") ?? ".") ?? root;
  const types = Object.hasOwn(test, "typecheck")
    ? patternsOr(valueAt(test, "typecheck", "include"), TYPE_TESTS)
    : [];
  const isIncluded = globs(folder, [...patternsOr(test.include, INCLUDE), ...types]);
  const isExcluded = globs(folder, withContents(textsAt(test, "exclude")));
  const isSource = globs(folder, textsAt(test, "includeSource"));
  return {
    folder,
    takes: (file) =>
      (isIncluded(file.path) || (isSource(file.path) && hasInlineTests(context, file))) &&
      !isExcluded(file.path),
    loads: pathsFrom(
      root,
      LOADED.flatMap((key) => textsAt(test, key)),
    ),
    loadsAlso: likelySetUp(folder, "vitest", valuesOf(test, SET_UP)),
    substitutes: [test.alias, valueAt(config, "resolve", "alias")].flatMap((aliases) =>
      substitutesOf(root, aliases),
    ),
    commands,
  };
}

/** Whether a source file holds tests of its own, under `if (import.meta.vitest)`. */
export function hasInlineTests({ flow }: { flow: LocalFlow }, file: IndexedFile): boolean {
  return flow
    .code(file)
    .values()
    .some((value) => flow.memberAt(value)?.name === "vitest");
}

function substitutesOf(root: string, aliases: unknown): Substitute[] {
  const pairs = Array.isArray(aliases)
    ? aliases.map((alias) => [textAt(alias, "find"), textAt(alias, "replacement")])
    : Object.entries(tableAt(aliases));
  return pairs.flatMap(([name, target]) =>
    // A name that is not spelt out is a regular expression.
    pathsFrom(root, textsAt(target)).map((path) => {
      return { path, replaces: (specifier: string) => name === undefined || specifier === name };
    }),
  );
}
