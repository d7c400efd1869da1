import { folderOf, follow } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { isTable, listAt, type Table, tableAt, textAt, textsAt } from "../../manifests/data.ts";
import { withPaths } from "./arguments.ts";
import { configIn, merged, patternsOr, valuesOf } from "./config.ts";
import type { RunnerContext } from "./context.ts";
import {
  configurationsOf,
  launcher,
  likelySetUp,
  packageAt,
  packagesOf,
  pathsFrom,
  startsOf,
} from "./packages.ts";
import { escapeRegex, globs } from "./patterns.ts";
import { regexMatcher } from "./regex.ts";
import type { Commands, Matcher, Runner, Suite } from "./runner.ts";

const TEST_MATCH = ["**/__tests__/**/*.?([mc])[jt]s?(x)", "**/?(*.)+(spec|test).?([mc])[jt]s?(x)"];
const SET_UP = ["setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown"];
const LOADED = [
  ...SET_UP,
  "testEnvironment",
  "snapshotSerializers",
  "resolver",
  "runner",
  "testRunner",
  "preset",
];
const ROOT = /^<rootDir>\/?/;
/** Tools that start Jest with a configuration of their own. */
const WRAPPERS = ["react-scripts", "craco", "react-app-rewired"];

export const jest: Runner = {
  name: "jest",
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, /^@jest\/globals$/),
  async suites(context) {
    const suites = await wrappedSuites(context);
    const others = /^jest[.-][\w.-]{1,40}\.(?:[cm]?[jt]s|json)$/;
    const found = await configurationsOf(context, "jest", /^jest\.config\.(?:[cm]?[jt]s|json)$/, others);
    for (const { folder, file, named, isUsual, isDefault = false, environment, rest } of found) {
      if (file && !isUsual && rest.length === 0 && !/config[^/]*$|\.json$/.test(file.path)) continue;
      const config = file
        ? await configIn(context, file)
        : tableAt((await packageAt(context, folder))?.fields, "jest");
      const words = [...environment, ...launcher(context, folder, "jest"), ...named, "--runTestsByPath"];
      const commands = withPaths(folder, words);
      const root = rootOf(file ? folderOf(file.path) : folder, config);
      // A project that is named by its path has a configuration of its own, which is found like any other.
      const projects = listAt(config, "projects");
      const parts = projects.length > 0 ? projects.filter(isTable) : [{ ...config, rootDir: "." }];
      const loads = file ? [file.path] : [];
      for (const part of parts) {
        const own = rootOf(root, part);
        const preset = context.fileAt(own, fromRoot(textAt(part, "preset") ?? "."));
        const suite = suiteOf(own, tableAt(merged(await configIn(context, preset), part)), commands);
        const shared = pathsFrom(root, textsAt(config, "globalSetup").map(fromRoot));
        suites.push({ ...suite, isDefault, loads: [...loads, ...shared, ...(suite.loads ?? [])] });
      }
      if (parts.length < projects.length)
        suites.push({ ...suiteOf(root, {}, commands), isDefault: true, loads });
    }
    return suites;
  },
};

async function wrappedSuites(context: RunnerContext): Promise<Suite[]> {
  return (await packagesOf(context)).flatMap((where) => {
    const { folder, fields } = where;
    const wrapper = WRAPPERS.find((name) => startsOf(where, name).some(({ rest }) => rest[0] === "test"));
    if (!wrapper) return [];
    const config = { roots: ["src"], setupFilesAfterEnv: ["src/setupTests"], ...tableAt(fields, "jest") };
    const words = [...launcher(context, folder, wrapper), "test", "--watchAll=false", "--runTestsByPath"];
    return suiteOf(folder, config, withPaths(folder, words));
  });
}

const fromRoot = (path: string) => path.replace(ROOT, "./");

function rootOf(folder: string, config: Table): string {
  return follow(folder, fromRoot(textAt(config, "rootDir") ?? ".")) ?? folder;
}

function suiteOf(folder: string, config: Table, commands: Commands): Suite {
  // Jest matches these against absolute paths, in which the workspace's root stands for all above it.
  const regexes = (key: string): Matcher[] =>
    textsAt(config, key).flatMap((source) => {
      const matches = regexMatcher(
        source.replaceAll("<rootDir>", folder === "." ? "^" : `^/${escapeRegex(folder)}`),
      );
      return matches ? (path: string) => matches(`/${path}`) : [];
    });
  const byRegex = regexes("testRegex");
  const byGlob = globs(
    folder,
    patternsOr(config.testMatch, byRegex.length > 0 ? [] : TEST_MATCH).map((glob) =>
      glob.replace(/^(!?)<rootDir>\//, "$1"),
    ),
  );
  const ignored = [...regexes("testPathIgnorePatterns"), ...regexes("modulePathIgnorePatterns")];
  const roots = pathsFrom(folder, patternsOr(config.roots, ["."]).map(fromRoot));
  const transformers = Object.values(tableAt(config, "transform")).flatMap((used) =>
    textsAt(used).slice(0, 1),
  );
  return {
    folder,
    takes: ({ path }) =>
      roots.some((root) => isWithin(path, root)) &&
      (byGlob(path) || byRegex.some((matches) => matches(path))) &&
      !ignored.some((matches) => matches(path)),
    loads: pathsFrom(
      folder,
      [...LOADED.flatMap((key) => textsAt(config, key)), ...transformers].map(fromRoot),
    ),
    substitutes: Object.entries(tableAt(config, "moduleNameMapper")).flatMap(([source, targets]) => {
      const replaces = regexMatcher(source) ?? (() => true);
      return pathsFrom(folder, textsAt(targets).map(fromRoot)).map((path) => ({ path, replaces }));
    }),
    loadsAlso: likelySetUp(folder, "jest", valuesOf(config, SET_UP)),
    mocksAll: Object.hasOwn(config, "automock") && config.automock !== false,
    commands,
  };
}
