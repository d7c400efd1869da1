import { JAVASCRIPT } from "../../base/languages.ts";
import { tableAt, textsAt } from "../../manifests/data.ts";
import { withPaths } from "./arguments.ts";
import { configIn, merged } from "./config.ts";
import { configurationsOf, launcher, packageAt, parseOptions, pathsFrom, startsOf } from "./packages.ts";
import { globs } from "./patterns.ts";
import type { Runner, Suite } from "./runner.ts";

const MOCHA_VALUED =
  /^(?:-[rRugfstnOj]|--(?:require|file|config|ui|timeout|slow|reporter(?:-options?)?|grep|fgrep|extension|ignore|exclude|spec|loader|import|node-option|jobs|retries|globals?|watch-files))$/;
/** The options that decide how tests are loaded and run, and not which. */
const MOCHA_KEPT =
  /^(?:-[rutn]|--(?:require|file|ui|timeout|loader|import|node-option|exit|delay|globals?))$/;

export const mocha: Runner = {
  name: "mocha",
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, /^mocha$/),
  async suites(context) {
    const suites: Suite[] = [];
    const found = await configurationsOf(context, "mocha", /^\.mocharc\.\w+$/, /^\.mocharc\.[\w-]+\.\w+$/);
    for (const { folder, file, named, isUsual, isDefault = false, ...first } of found) {
      const where = await packageAt(context, folder);
      const config = merged(tableAt(where?.fields, "mocha"), await configIn(context, file));
      const older = (await context.text(context.fileIn(folder, "test/mocha.opts")))
        .split(/\s+/)
        .filter(Boolean);
      const scripts = isUsual
        ? startsOf(where, "mocha").filter(({ rest }) => !rest.includes("--config"))
        : [];
      for (const { environment, rest } of scripts.length > 0 ? scripts : [first]) {
        const options = parseOptions([...older, ...rest], MOCHA_VALUED);
        const given = (name: string, option: RegExp) => [...textsAt(config, name), ...options.values(option)];
        const specs = [...given("spec", /^--spec$/), ...options.operands];
        const isRecursive =
          Object.hasOwn(tableAt(config), "recursive") || options.words(/^--recursive$/).length > 0;
        const inFolder = (spec: string) => `${spec.replace(/\/$/, "")}/${isRecursive ? "**/*" : "*"}`;
        const isSpec = globs(
          folder,
          (specs.length > 0 ? specs : ["test"]).flatMap((spec) => [spec, inFolder(spec)]),
        );
        const isIgnored = globs(folder, given("ignore", /^--(?:ignore|exclude)$/));
        const loaded = [...given("require", /^(?:-r|--require|--import)$/), ...given("file", /^--file$/)];
        const words = [
          ...environment,
          ...launcher(context, folder, "mocha"),
          ...named,
          ...options.words(MOCHA_KEPT),
        ];
        const suite = { folder, loads: pathsFrom(folder, loaded), commands: withPaths(folder, words) };
        suites.push(
          { ...suite, isDefault, takes: ({ path }) => isSpec(path) && !isIgnored(path) },
          // Mocha runs whatever file it is given.
          { ...suite, isDefault: true, takes: ({ path }) => /[._-](?:test|spec)\.\w+$/.test(path) },
        );
      }
    }
    return suites;
  },
};
