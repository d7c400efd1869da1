// The runners that drive a browser.

import { folderOf, follow, nameOf } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isWithin, relativeTo } from "../../base/paths.ts";
import { isTable, listAt, tableAt, textAt, textsAt } from "../../manifests/data.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument, withPaths } from "./arguments.ts";
import { configIn, patternsOr } from "./config.ts";
import type { RunnerContext } from "./context.ts";
import { configurationsOf, launcher, pathsFrom } from "./packages.ts";
import { atAnyDepth, escapeRegex, globs } from "./patterns.ts";
import type { Commands, Runner, Suite } from "./runner.ts";

const PLAYWRIGHT = /^(?:@playwright\/(?:test|experimental-ct-\w+)|playwright\/test)$/;
const PLAYWRIGHT_NAMES = ["**/*.@(spec|test).?(c|m)[jt]s?(x)"];
const SET_UP_NAMES = ["**/*{setup,teardown}.?(c|m)[jt]s"];

export const playwright: Runner = {
  name: "playwright",
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, PLAYWRIGHT),
  async suites(context) {
    const suites: Suite[] = [];
    const others = /^playwright[.-][\w.-]{0,40}config[\w.-]{0,40}\.[cm]?[jt]s$/;
    const found = await configurationsOf(context, "playwright", /^playwright\.config\.[cm]?[jt]s$/, others);
    for (const { folder, file, named } of found) {
      const config = await configIn(context, file);
      const root = file ? folderOf(file.path) : folder;
      const words = [...launcher(context, folder, "playwright"), "test", ...named];
      // Each argument is a regular expression for the absolute path.
      const commands = withPaths(
        folder,
        words,
        (_, path) => `[/]${escapeRegex(relativeTo(root, path).replace(/^(?:\.\.\/)+/, ""))}$`,
      );
      const loaded = [...textsAt(config, "globalSetup"), ...textsAt(config, "globalTeardown")];
      const loads = [...(file ? [file.path] : []), ...pathsFrom(root, loaded)];
      const projects = listAt(config, "projects").filter(isTable);
      for (const project of projects.length > 0 ? projects : [{}]) {
        const own = { ...config, ...project };
        const below = follow(root, textAt(own, "testDir") ?? ".") ?? root;
        // A pattern that is not spelt out is a regular expression, most often that of a set-up project.
        const usual = Object.hasOwn(own, "testMatch")
          ? [...PLAYWRIGHT_NAMES, ...SET_UP_NAMES]
          : PLAYWRIGHT_NAMES;
        const isMatch = globs(".", patternsOr(own.testMatch, usual).map(atAnyDepth));
        const isIgnored = globs(".", textsAt(own, "testIgnore").map(atAnyDepth));
        const takes = (test: IndexedFile) =>
          isMatch(test.path) &&
          !isIgnored(test.path) &&
          (below !== root || context.importsThroughHelpers(test, PLAYWRIGHT));
        suites.push({ folder: below, takes, loads, commands, isDefault: !file });
      }
    }
    return suites;
  },
};

const CYPRESS_SPECS = { e2e: "cypress/e2e/**/*.cy.{js,jsx,ts,tsx}", component: "**/*.cy.{js,jsx,ts,tsx}" };

export const cypress: Runner = {
  name: "cypress",
  languages: JAVASCRIPT,
  isNamedBy: (_, { path }) => /\.cy\.\w+$/.test(path),
  async suites(context) {
    const suites: Suite[] = [];
    for (const file of context.named(/^cypress\.(?:config\.[cm]?[jt]s|json)$/)) {
      const folder = folderOf(file.path);
      const config = await configIn(context, file);
      const isOlder = nameOf(file.path) === "cypress.json";
      for (const [kind, usual] of Object.entries(CYPRESS_SPECS)) {
        if (kind === "component" && !Object.hasOwn(config, kind)) continue;
        const own = isOlder ? config : tableAt(config, kind);
        const older = `${textAt(own, "integrationFolder") ?? "cypress/integration"}/**`;
        const isSpec = globs(folder, patternsOr(own.specPattern, [isOlder ? older : usual]));
        const isLeft = globs(folder, textsAt(own, "excludeSpecPattern").map(atAnyDepth));
        const isEndToEnd = (path: string) =>
          kind === "component" && isWithin(relativeTo(folder, path), "cypress/e2e");
        const support = textAt(own, "supportFile") ?? `cypress/support/${isOlder ? "index" : kind}`;
        suites.push({
          folder,
          takes: ({ path }) => isSpec(path) && !isLeft(path) && !isEndToEnd(path),
          loads: [file.path, ...pathsFrom(folder, [support])],
          commands: cypressCommands(context, folder, kind),
        });
      }
    }
    return suites;
  },
};

function cypressCommands(context: RunnerContext, folder: string, kind: string): Commands {
  return (tests) => {
    // The option is a list of globs with commas between them, and `?` matches whatever would upset that.
    const specs = tests.map(({ path }) => argument(folder, path).replace(/[,*[\]{}()\\]/g, "?"));
    const words = [
      ...launcher(context, folder, "cypress"),
      "run",
      ...(kind === "component" ? ["--component"] : []),
    ];
    return [{ tests, folder, words: [...words, "--spec", specs.join(",")] }];
  };
}
