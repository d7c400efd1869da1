import { folderOf, inFolder } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { childrenOf, readXml } from "../../base/xml.ts";
import { readComposer } from "../../manifests/composer.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument, withPaths } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import { pathsFrom } from "./packages.ts";
import { globs } from "./patterns.ts";
import type { Commands, Runner, Suite } from "./runner.ts";

/** PHP refuses a very large regular expression. */
const CLASSES_PER_FILTER = 300;
const CONFIGS = ["phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist"];

/** Whether every version that a Composer constraint allows is at least this one. */
function isAtLeast(constraint: string | undefined, major: number, minor: number): boolean {
  return (constraint ?? "").split(/\|+/).every((option) => {
    const [, first = "0", second = "0"] = /(\d+)(?:\.(\d+))?/.exec(option) ?? [];
    return Number(first) > major || (Number(first) === major && Number(second) >= minor);
  });
}

/** Selects the tests that the configuration collects by their classes, and runs each other one by itself. */
function classCommands(
  context: RunnerContext,
  folder: string,
  program: string,
  isCollected: (test: IndexedFile) => boolean,
): Commands {
  const classesIn = (test: IndexedFile) => context.typesIn(test).map((name) => name.split(".").at(-1));
  return (all) => {
    let count = 0;
    const groups = groupBy(all, (test) =>
      all.length > 1 && isCollected(test) && classesIn(test).length > 0
        ? Math.floor(count++ / CLASSES_PER_FILTER)
        : test.path,
    );
    return Array.from(groups, ([key, tests]) => {
      const selection =
        typeof key === "string"
          ? [argument(folder, key)]
          : ["--filter", `/\\b(${[...new Set(tests.flatMap(classesIn))].join("|")})::/`];
      return { tests, folder, words: [program, ...selection] };
    });
  };
}

export const phpunit: Runner = {
  name: "phpunit",
  runsAnyFile: true,
  languages: ["php"],
  async suites(context) {
    const suites: Suite[] = [];
    for (const folder of new Set(
      [...CONFIGS, "composer.json"].flatMap((name) => context.foldersWith(name)),
    )) {
      const configFile = context.fileIn(folder, ...CONFIGS);
      const [manifest] = context.above(folder, "composer.json");
      const composer = await context.manifest(manifest, readComposer);
      const version = (wanted: string) =>
        composer?.dependencies.findLast(({ name }) => name === wanted)?.version;
      const pest = version("pestphp/pest");
      if (!configFile && !pest && !version("phpunit/phpunit")) continue;
      const root = (await context.parsed(configFile, readXml))?.root;
      const listed = [root, ...childrenOf(root, "testsuites")].flatMap((parent) =>
        childrenOf(parent, "testsuite"),
      );
      const patterns = listed
        .flatMap((suite) => childrenOf(suite))
        .flatMap(({ name, text, attributes }) => {
          const path = text.trim().replace(/\/$/, "");
          if (name === "directory")
            return `${path}/**/${attributes.prefix ?? ""}*${attributes.suffix ?? "Test.php"}`;
          return name === "file" ? path : [];
        });
      const excludes = listed.some((suite) => childrenOf(suite, "exclude").length > 0);
      const isListed = globs(folder, patterns.length > 0 ? patterns : ["**/*Test.php"]);

      const binaries = composer?.binaries ?? inFolder(folderOf(manifest?.path ?? "."), "vendor/bin");
      const program = manifest ? argument(folder, `${binaries}/${pest ? "pest" : "phpunit"}`) : "phpunit";
      // Before 10.4, PHPUnit runs the first path that it is given and passes over the others in silence.
      const takesMany = pest ? isAtLeast(pest, 3, 0) : isAtLeast(version("phpunit/phpunit"), 10, 4);
      const isFilterable = !pest && patterns.length > 0 && !root?.attributes.defaultTestSuite && !excludes;
      const byClass = classCommands(context, folder, program, (test) => isFilterable && isListed(test.path));
      const loaded = [
        root?.attributes.bootstrap ?? [],
        pest ? ["tests/Pest.php", "tests/Helpers.php", "tests/Expectations.php"] : [],
      ].flat();
      suites.push({
        folder,
        takes: ({ path }) => isListed(path),
        loads: [...pathsFrom(folder, loaded), ...(composer?.developmentFiles ?? [])],
        isDefault: !configFile,
        commands: takesMany ? withPaths(folder, [program]) : byClass,
      });
    }
    return suites;
  },
};
