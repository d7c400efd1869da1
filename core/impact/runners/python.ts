import { folderOf, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { relativeTo } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import type { Commands, Run, Runner } from "./runner.ts";

const PYTHON = ["python"] as const;
const PROJECT_FILES =
  /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|\.?pytest\.(?:ini|toml)|Pipfile|manage\.py)$/;

export const projectFolders = (context: RunnerContext) => [
  ...new Set([...context.repos, ...context.foldersWith(PROJECT_FILES)]),
];
export const isDiscovered = ({ path }: IndexedFile) => /^test.*\.py$/s.test(nameOf(path));

/** Whether a file has tests that only pytest runs, and whether it has a class that may be a `TestCase`. */
function formsIn(
  context: RunnerContext,
  file: IndexedFile,
): { hasPlainTests: boolean; hasSubclass: boolean } {
  const { snapshot, binder } = context.linked;
  const { definitions } = binder.code(file);
  const forms = { hasPlainTests: false, hasSubclass: false };
  for (const [index, { name, kind, parent }] of snapshot.declarations(file).entries()) {
    if (parent !== undefined) continue;
    if (definitions[index]?.bases.length) forms.hasSubclass = true;
    else if (kind === "function") forms.hasPlainTests ||= name.startsWith("test");
    else if (kind === "class") forms.hasPlainTests ||= name.startsWith("Test") && !/Mixin|Base/.test(name);
  }
  return forms;
}

/** Whether unittest would run all that a file holds. */
export function isForUnittest(context: RunnerContext, file: IndexedFile): boolean {
  const { hasPlainTests, hasSubclass } = formsIn(context, file);
  return isDiscovered(file) && !context.imports(file, /^pytest$/) && hasSubclass && !hasPlainTests;
}

function isForDjango(context: RunnerContext, file: IndexedFile): boolean {
  if (!isDiscovered(file) || context.imports(file, /^pytest$/)) return false;
  const { hasPlainTests, hasSubclass } = formsIn(context, file);
  return hasSubclass || !hasPlainTests;
}

/** Runs tests by their dotted names from `top`. A name that has a dot of its own has no such spelling. */
function byModule(folder: string, top: string, words: readonly string[]) {
  return (all: readonly IndexedFile[]): Run[] => {
    const nameFor = ({ path }: IndexedFile) => relativeTo(top, path).replace(/(?:\/__init__)?\.py$/, "");
    const tests = all.filter((test) => !/^-|\./.test(nameFor(test)));
    return [{ tests, folder, words: [...words, ...tests.map((test) => nameFor(test).replaceAll("/", "."))] }];
  };
}

export const django: Runner = {
  name: "django",
  languages: PYTHON,
  suites: (context) =>
    context
      .named(/^(?:manage|runtests)\.py$/)
      .filter((script) => context.imports(script, /^django\b/))
      .map(({ path }) => {
        const top = folderOf(path);
        const isManage = nameOf(path) === "manage.py";
        const folder = !isManage && /^tests?$/.test(nameOf(top)) ? folderOf(top) : top;
        const words = ["python", argument(folder, path), ...(isManage ? ["test"] : [])];
        const takes = (file: IndexedFile) => isForDjango(context, file);
        return { folder: top, takes, commands: byModule(folder, top, words) };
      }),
};

export const unittest: Runner = {
  name: "unittest",
  languages: PYTHON,
  suites: (context) =>
    context.memo(projectFolders).map((folder) => {
      const commands: Commands = (tests) =>
        Array.from(groupBy(tests, (test) => discoveryRoot(context, folder, test))).flatMap(([top, group]) => {
          const words = ["python", "-m", "unittest"];
          // Discovery puts the top folder on the path, and the project's folder is there as the working directory.
          const start = top === folder ? words : ["env", `PYTHONPATH=${relativeTo(folder, top)}`, ...words];
          return byModule(folder, top, start)(group);
        });
      return { folder, takes: isDiscovered, isDefault: true, commands };
    }),
};

/** The nearest folder above a test that is not a package. */
function discoveryRoot(context: RunnerContext, project: string, { path }: IndexedFile): string {
  const folders = context.foldersUpFrom(folderOf(path));
  return folders.find((folder) => folder === project || !context.fileIn(folder, "__init__.py")) ?? project;
}
