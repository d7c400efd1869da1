import { folderOf, follow } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { isTable, listAt, type Table, tableAt, textAt, textsAt } from "../../manifests/data.ts";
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
import { merged, patternsOr, settingsIn, valuesOf } from "./settings.ts";
import { argument, type Survey, withPaths } from "./survey.ts";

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
  isNamedBy: (survey, file) => survey.imports(file, /^@jest\/globals$/),
  async suites(survey) {
    const suites = await wrappedSuites(survey);
    const others = /^jest[.-][\w.-]{1,40}\.(?:[cm]?[jt]s|json)$/;
    const found = await configurationsOf(survey, "jest", /^jest\.config\.(?:[cm]?[jt]s|json)$/, others);
    for (const { folder, file, isUsual, isDefault = false, environment, rest } of found) {
      if (file && !isUsual && rest.length === 0 && !/config[^/]*$|\.json$/.test(file.path)) continue;
      const settings = file
        ? await settingsIn(survey, file)
        : tableAt((await packageAt(survey, folder))?.fields, "jest");
      const named = file && !isUsual ? ["--config", argument(folder, file.path)] : [];
      const words = [...environment, ...launcher(survey, folder, "jest"), ...named, "--runTestsByPath"];
      const commands = withPaths(folder, words);
      const root = rootOf(file ? folderOf(file.path) : folder, settings);
      // A project that is named by its path has a configuration of its own, which is found like any other.
      const projects = listAt(settings, "projects");
      const parts = projects.length > 0 ? projects.filter(isTable) : [{ ...settings, rootDir: "." }];
      const loads = file ? [file.path] : [];
      for (const part of parts) {
        const own = rootOf(root, part);
        const preset = survey.linked.snapshot.fileAt(
          follow(own, fromRoot(textAt(part, "preset") ?? ".")) ?? "",
        );
        const suite = suiteOf(own, tableAt(merged(await settingsIn(survey, preset), part)), commands);
        const shared = pathsFrom(root, textsAt(settings, "globalSetup").map(fromRoot));
        suites.push({ ...suite, isDefault, loads: [...loads, ...shared, ...(suite.loads ?? [])] });
      }
      if (parts.length < projects.length)
        suites.push({ ...suiteOf(root, {}, commands), isDefault: true, loads });
    }
    return suites;
  },
};

async function wrappedSuites(survey: Survey): Promise<Suite[]> {
  return (await packagesOf(survey)).flatMap((where) => {
    const { folder, fields } = where;
    const wrapper = WRAPPERS.find((name) => startsOf(where, name).some(({ rest }) => rest[0] === "test"));
    if (!wrapper) return [];
    const settings = { roots: ["src"], setupFilesAfterEnv: ["src/setupTests"], ...tableAt(fields, "jest") };
    const words = [...launcher(survey, folder, wrapper), "test", "--watchAll=false", "--runTestsByPath"];
    return suiteOf(folder, settings, withPaths(folder, words));
  });
}

const fromRoot = (path: string) => path.replace(ROOT, "./");

function rootOf(folder: string, settings: Table): string {
  return follow(folder, fromRoot(textAt(settings, "rootDir") ?? ".")) ?? folder;
}

function suiteOf(folder: string, settings: Table, commands: Commands): Suite {
  // Jest matches these against absolute paths, in which the workspace's root stands for all above it.
  const regexes = (key: string): Matcher[] =>
    textsAt(settings, key).flatMap((source) => {
      const matches = regexMatcher(
        source.replaceAll("<rootDir>", folder === "." ? "^" : `^/${escapeRegex(folder)}`),
      );
      return matches ? (path: string) => matches(`/${path}`) : [];
    });
  const byRegex = regexes("testRegex");
  const byGlob = globs(
    folder,
    patternsOr(settings.testMatch, byRegex.length > 0 ? [] : TEST_MATCH).map((glob) =>
      glob.replace(/^(!?)<rootDir>\//, "$1"),
    ),
  );
  const ignored = [...regexes("testPathIgnorePatterns"), ...regexes("modulePathIgnorePatterns")];
  const roots = pathsFrom(folder, patternsOr(settings.roots, ["."]).map(fromRoot));
  const transformers = Object.values(tableAt(settings, "transform")).flatMap((used) =>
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
      [...LOADED.flatMap((key) => textsAt(settings, key)), ...transformers].map(fromRoot),
    ),
    substitutes: Object.entries(tableAt(settings, "moduleNameMapper")).flatMap(([source, targets]) => {
      const replaces = regexMatcher(source) ?? (() => true);
      return pathsFrom(folder, textsAt(targets).map(fromRoot)).map((path) => ({ path, replaces }));
    }),
    loadsAlso: likelySetUp(folder, "jest", valuesOf(settings, SET_UP)),
    mocksAll: Object.hasOwn(settings, "automock") && settings.automock !== false,
    commands,
  };
}
