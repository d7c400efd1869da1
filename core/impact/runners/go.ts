import { folderOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { relativeTo } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RunnerContext } from "./context.ts";
import type { Run, Runner } from "./runner.ts";

const GO_CASE = /^(?:Test|Example|Fuzz)(?![a-z])/;
/** The constraints that the toolchain decides, and `-tags` does not. */
const SET_BY_TOOLCHAIN =
  /^(?:go1\..*|goexperiment\..*|cgo|gc|gccgo|race|msan|asan|unix|aix|android|darwin|dragonfly|\w+bsd|hurd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|zos|386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)$/;
/** Libraries whose tests are started by one `Test` function, which may be in another file. */
const REGISTERS_TESTS = /ginkgo|check\.v1|testify\/suite/;
const MAX_PATTERN_LENGTH = 20_000;

export const go: Runner = {
  name: "go",
  languages: ["go"],
  suites: (context) =>
    Array.from(new Set([...context.repos, ...context.foldersWith("go.mod")]), (folder) => ({
      folder,
      takes: ({ path }) =>
        path.endsWith("_test.go") &&
        !/(?:^|\/)testdata\//.test(path) &&
        !/(?:^|\/)[_.]/.test(relativeTo(folder, path)),
      commands: (tests) => runsOf(context, folder, tests),
    })),
};

async function runsOf(context: RunnerContext, folder: string, all: readonly IndexedFile[]): Promise<Run[]> {
  const byTags = new Map<string, IndexedFile[]>();
  for (const test of all) addTo(byTags, tagsOf(await context.text(test)), test);
  byTags.delete("ignore");
  return Array.from(byTags, ([tags, tests]) => {
    const packages = new Set(
      tests.map(({ path }) => `./${relativeTo(folder, folderOf(path))}`.replace(/^\.\/\.$/, ".")),
    );
    const words = [
      "go",
      "test",
      ...(tags ? [`-tags=${tags}`] : []),
      ...filterOf(context, tests),
      ...packages,
    ];
    return { tests, folder, words };
  });
}

/** The tags without which a file is left out in silence. Of several alternatives, the first is taken. */
function tagsOf(text: string): string {
  const [, constraint = ""] = /^\/\/go:build (.*)/m.exec(text) ?? [];
  const terms =
    constraint
      .replace(/!\([^()]*\)/g, "")
      .split("||")[0]
      ?.match(/!?[\w.]+/g) ?? [];
  return terms.filter((term) => !term.startsWith("!") && !SET_BY_TOOLCHAIN.test(term)).join(",");
}

/** Go runs packages, so files are chosen by the names of their tests, if each file's tests have names of their own. */
function filterOf(context: RunnerContext, tests: readonly IndexedFile[]): string[] {
  const names = new Set<string>();
  for (const test of tests) {
    const cases = context.linked.snapshot
      .declarations(test)
      .filter(({ name }) => GO_CASE.test(name) && name !== "TestMain");
    const functions = cases.filter(({ kind }) => kind === "function");
    const isPlain = !context.imports(test, REGISTERS_TESTS) && !cases.some(({ kind }) => kind === "method");
    if (!isPlain || functions.length === 0 || context.linked.snapshot.problem(test)) return [];
    for (const { name } of functions) names.add(name);
  }
  const pattern = `^(${[...names].join("|")})$`;
  return pattern.length > MAX_PATTERN_LENGTH ? [] : ["-run", pattern];
}
