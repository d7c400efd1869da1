import { folderOf, follow } from "../../base/folders.ts";
import { globMatcher } from "../../base/glob.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import { type Table, textsAt } from "../../manifests/data.ts";
import { readPython } from "../../manifests/python.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { withPathsOrFolders } from "./arguments.ts";
import { exportedValue } from "./config.ts";
import type { RunnerContext } from "./context.ts";
import { atAnyDepth, globs } from "./patterns.ts";
import { isDiscovered, isForUnittest, projectFolders } from "./python.ts";
import type { Runner, Suite } from "./runner.ts";

const PYTEST_NAMES = ["test_*.py", "*_test.py"];
/** In the order in which pytest looks for them. */
const PYTEST_FILES = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
];

/** pytest takes these for parts of a test's name. */
const PART_OF_NAME = /\[|::/;
const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "Pipfile"];

export const pytest: Runner = {
  name: "pytest",
  runsAnyFile: true,
  languages: ["python"],
  async suites(context) {
    const { snapshot } = context.linked;
    const projects = new Set(context.memo(projectFolders));
    const projectsAbove = (folder: string) =>
      context.foldersUpFrom(folder).filter((above) => projects.has(above));
    const byProject = (files: IndexedFile[]) =>
      groupBy(files, ({ path }) => projectsAbove(folderOf(path))[0]);
    const naming = byProject(
      Array.from(snapshot.structure.postings(TERMS.export("pytest_plugins")).files, (id) =>
        snapshot.file(id),
      ),
    );
    const requiring = byProject(context.named(/requirements[\w.-]{0,40}\.(?:txt|in)$/));
    const known = new Map<string, Promise<Table | undefined>>();

    const suites: Suite[] = [];
    for (const folder of projects) {
      // As pytest does, a folder without a configuration goes by those above it.
      let config: Table | undefined;
      for (const above of projectsAbove(folder))
        config ??= await cached(known, above, () => pytestConfig(context, above));
      let isUsed = !!(
        config ?? context.fileIn(folder, "conftest.py", "tests/conftest.py", "test/conftest.py")
      );
      for (const file of [
        ...MANIFESTS.map((name) => context.fileIn(folder, name)),
        ...(requiring.get(folder) ?? []),
      ]) {
        isUsed ||= /\bpytest\b/.test(await context.text(file));
      }
      const patterns = wordsAt(config, "python_files");
      const hasName = globs(".", (patterns.length > 0 ? patterns : PYTEST_NAMES).map(atAnyDepth));
      const cases = wordsAt(config, "python_functions").flatMap(
        (name) => globMatcher(/[*?[]/.test(name) ? name : `${name}*`) ?? [],
      );
      const named = (naming.get(folder) ?? []).flatMap((file) => pluginsNamedBy(context, file));
      const loads = [...(await pluginPaths(context, folder, config)), ...named.map(({ path }) => path)];
      const suite = {
        folder,
        loads,
        commands: withPathsOrFolders(folder, ["python", "-m", "pytest"], PART_OF_NAME),
      };
      suites.push({
        ...suite,
        takes: (file) => hasName(file.path) && (isUsed || !isForUnittest(context, file)),
        isCaseName: (name) => cases.some((matches) => matches(name)),
        isDefault: !isUsed,
      });
      // It runs any file that it is given, so it is also the runner of a `tests.py`.
      if (isUsed) suites.push({ ...suite, takes: isDiscovered, isDefault: true });
    }
    return suites;
  },
};

function wordsAt(config: Table | undefined, key: string): string[] {
  return textsAt(config, key).flatMap((text) => text.split(/\s+/).filter(Boolean));
}

/** Those of `-p` options, and of the project's own entry points. */
async function pluginPaths(
  context: RunnerContext,
  folder: string,
  config: Table | undefined,
): Promise<string[]> {
  const manifest = await context.manifest(context.fileIn(folder, "pyproject.toml"), readPython);
  const names = [
    ...wordsAt(config, "addopts").flatMap((word, at, all) =>
      all[at - 1] === "-p" ? word : (/^-p(.+)/.exec(word)?.[1] ?? []),
    ),
    ...(manifest?.pytestPlugins ?? []),
  ];
  return names.flatMap((name) => pathsOfModule(folder, name, wordsAt(config, "pythonpath")));
}

async function pytestConfig(context: RunnerContext, folder: string): Promise<Table | undefined> {
  for (const name of PYTEST_FILES) {
    const manifest = await context.manifest(context.fileIn(folder, name), readPython);
    if (manifest?.pytest) return manifest.pytest;
  }
  return undefined;
}

/** Where a dotted name may lead, without the extension. */
function pathsOfModule(folder: string, name: string, roots: readonly string[] = []): string[] {
  const path = name.replaceAll(".", "/");
  return ["", "src/", ...roots.map((root) => `${root}/`)].map((root) => follow(folder, root + path) ?? "");
}

/** The plugins that a `conftest.py` or a test names in `pytest_plugins`. */
function pluginsNamedBy(context: RunnerContext, file: IndexedFile): IndexedFile[] {
  return textsAt(exportedValue(context, file, "pytest_plugins")).flatMap((specifier) => {
    const found = context.resolve(file, specifier);
    if (found.length > 0) return found;
    const path = specifier.replaceAll(".", "/");
    return context.above(folderOf(file.path), `${path}.py`, `${path}/__init__.py`).slice(0, 1);
  });
}
