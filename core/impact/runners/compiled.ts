// The build tools that run tests by their classes or all at once. They know a test by what it declares, not by its path.

import { folderOf, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { languagesOfFamily } from "../../base/languages.ts";
import { relativeTo } from "../../base/paths.ts";
import { readGradle } from "../../manifests/gradle.ts";
import { readMaven } from "../../manifests/maven.ts";
import { readSbt } from "../../manifests/sbt.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import { escapeRegex } from "./patterns.ts";
import type { Commands, Run, Runner, Suite } from "./runner.ts";

const JVM = languagesOfFamily("jvm");

function suitesAt(
  folders: readonly string[],
  runs: (folder: string, tests: readonly IndexedFile[]) => ReturnType<Commands>,
): Suite[] {
  return folders.map((folder) => ({ folder, takes: () => false, commands: (tests) => runs(folder, tests) }));
}

/** The names that select the tests of these files, or undefined if one of them cannot be selected by name. */
function classesOf(context: RunnerContext, tests: readonly IndexedFile[]): string[] | undefined {
  const names = tests.map((test) => context.typesIn(test));
  const isPlain = (own: string[]) => own.length > 0 && own.every((name) => /^[\p{L}\p{N}_.$]+$/u.test(name));
  return names.every(isPlain) ? [...new Set(names.flat())] : undefined;
}

export const maven: Runner = {
  name: "maven",
  runsAnyFile: true,
  languages: JVM,
  suites: (context) =>
    suitesAt(context.foldersWith("pom.xml"), async (module, all) => {
      // A module is built from the top of its reactor, along with the modules that it needs.
      let folder = module;
      let hasFailsafe = false;
      for (const pom of context.above(module, "pom.xml")) {
        const { modules = [], plugins = [] } = (await context.manifest(pom, readMaven)) ?? {};
        hasFailsafe ||= plugins.includes("maven-failsafe-plugin");
        if (modules.includes(relativeTo(folderOf(pom.path), folder))) folder = folderOf(pom.path);
      }
      const program = context.fileIn(folder, "mvnw") ? "./mvnw" : "mvn";
      const scope = folder === module ? [] : ["-pl", argument(folder, module), "-am"];
      const isIntegration = ({ path }: IndexedFile) =>
        hasFailsafe && /^IT[A-Z]|IT(?:Case)?\.\w+$/.test(nameOf(path));
      return Array.from(groupBy(all, isIntegration), ([integration, tests]): Run => {
        const nests = (test: IndexedFile) =>
          context.linked.snapshot
            .declarations(test)
            .some(({ kind, parent }) => kind === "class" && parent !== undefined);
        const nested = classesOf(context, tests.filter(nests))?.map((name) => `${name}$*`) ?? [];
        const names = classesOf(context, tests)?.concat(nested).join(",");
        const [goal, option, plugin] = integration
          ? ["verify", "it.test", "failsafe"]
          : ["test", "test", "surefire"];
        const lenient =
          scope.length > 0 ? [`-D${plugin}.failIfNoSpecifiedTests=false`, "-DfailIfNoTests=false"] : [];
        return {
          tests,
          folder,
          words: [program, goal, ...scope, ...(names ? [`-D${option}=${names}`, ...lenient] : [])],
        };
      });
    }),
};

export const gradle: Runner = {
  name: "gradle",
  runsAnyFile: true,
  languages: JVM,
  suites: (context) =>
    suitesAt(context.foldersWith(/^(?:build|settings)\.gradle(?:\.kts)?$/), async (holder, all) => {
      const [settings] = context.above(holder, "settings.gradle", "settings.gradle.kts");
      const folder = settings ? folderOf(settings.path) : holder;
      const [wrapper] = context.above(folder, "gradlew");
      const program = wrapper ? `./${relativeTo(folder, wrapper.path)}` : "gradle";
      const script = context.fileIn(holder, "build.gradle", "build.gradle.kts");
      const { isAndroid = false } = (await context.manifest(script, readGradle)) ?? {};
      // A project needs no script of its own, so its folder is the one that holds the source set.
      const placeOf = ({ path }: IndexedFile) =>
        /^(?:(.*?)\/)??src\/([^/]+)\//s.exec(relativeTo(holder, path)) ?? [];
      return Array.from(groupBy(all, (test) => placeOf(test)[0]).values(), (tests): Run => {
        const [, below = "", sourceSet = "test"] = tests[0] ? placeOf(tests[0]) : [];
        const project = [relativeTo(folder, holder), below]
          .filter((part) => part !== "" && part !== ".")
          .join("/");
        const { task, isFiltered } = gradleTask(sourceSet, isAndroid);
        const filters =
          (isFiltered && classesOf(context, tests)?.flatMap((name) => ["--tests", `${name}*`])) || [];
        const target = project ? ["-p", argument(".", project), task] : [`:${task}`];
        return { tests, folder, words: [program, ...target, ...filters] };
      });
    }),
};

function gradleTask(sourceSet: string, isAndroid: boolean): { task: string; isFiltered: boolean } {
  if (/^android(?:Instrumented|Device)?Test/.test(sourceSet))
    return { task: "connectedAndroidTest", isFiltered: false };
  if (sourceSet === "test") return { task: isAndroid ? "testDebugUnitTest" : "test", isFiltered: true };
  if (/^(?:jvm|integration|functional)Test$/.test(sourceSet)) return { task: sourceSet, isFiltered: true };
  return { task: "check", isFiltered: false };
}

export const sbt: Runner = {
  name: "sbt",
  runsAnyFile: true,
  languages: JVM,
  suites: (context) =>
    suitesAt(context.foldersWith("build.sbt"), async (holder, all) => {
      // A project's own `build.sbt` only adds settings to the outermost one.
      const build = context.above(holder, "build.sbt").at(-1);
      const folder = build ? folderOf(build.path) : holder;
      const { projects = [] } = (await context.manifest(build, readSbt)) ?? {};
      // The root project need not aggregate the others.
      const projectOf = ({ path }: IndexedFile) =>
        projects.find((it) => relativeTo(folder, path).startsWith(`${it.folder}/src/`))?.id;
      return Array.from(groupBy(all, projectOf), ([project, tests]): Run => {
        const task = ["testOnly", ...(classesOf(context, tests) ?? ["*"])].join(" ");
        return { tests, folder, words: ["sbt", project ? `${project}/${task}` : task] };
      });
    }),
};

export const dotnet: Runner = {
  name: "dotnet",
  runsAnyFile: true,
  languages: ["csharp"],
  suites: (context) =>
    context.named(/\.csproj$/).flatMap((project) =>
      suitesAt([folderOf(project.path)], (folder, tests) => {
        // A file may have several namespaces, so the last name alone is matched.
        const names = classesOf(context, tests)?.map(
          (name) => `FullyQualifiedName~${name.split(".").at(-1)}`,
        );
        const filter = names ? ["--filter", [...new Set(names)].join("|")] : [];
        return [{ tests, folder, words: ["dotnet", "test", argument(folder, project.path), ...filter] }];
      }),
    ),
};

export const swift: Runner = {
  name: "swift",
  runsAnyFile: true,
  languages: ["swift"],
  suites: (context) =>
    suitesAt(context.foldersWith("Package.swift"), (folder, tests) => {
      // Tests may be functions of their own or lie in extensions, so each is named by what is outermost.
      const names = tests.map((test) =>
        context.linked.snapshot
          .declarations(test)
          .map(({ name, container }) => container?.split(".")[0] ?? name),
      );
      const pattern = [...new Set(names.flat())].map(escapeRegex).join("|");
      const filter = names.every((own) => own.length > 0) ? ["--filter", `\\.(${pattern})\\b`] : [];
      return [{ tests, folder, words: ["swift", "test", ...filter] }];
    }),
};

/** Which program a source file ends up in is known only to the build, so all of CTest's tests are run. */
export const ctest: Runner = {
  name: "ctest",
  runsAnyFile: true,
  languages: languagesOfFamily("c"),
  async suites(context) {
    const folders: string[] = [];
    for (const folder of context.foldersWith("CMakeLists.txt")) {
      const [top, ...others] = context.above(folder, "CMakeLists.txt");
      if (others.length === 0 && /enable_testing|include ?\( ?CTest/i.test(await context.text(top)))
        folders.push(folder);
    }
    const before = [
      ["cmake", "-S", ".", "-B", "build"],
      ["cmake", "--build", "build"],
    ];
    const words = ["ctest", "--test-dir", "build", "--no-tests=error", "--output-on-failure"];
    return suitesAt(folders, (folder, tests) => [{ tests, folder, before, words }]);
  },
};
