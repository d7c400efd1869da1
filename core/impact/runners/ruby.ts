import { GLOB_SYNTAX } from "../../base/glob.ts";
import { withPaths, withPathsOrFolders } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import { parseOptions, pathsFrom } from "./packages.ts";
import { globs } from "./patterns.ts";
import type { Matcher, Runner, Suite } from "./runner.ts";

const RSPEC_VALUED = /^(?:-[rIPf]|--(?:require|pattern|default-path|format))$/;
/** Minitest reads the arguments too, so they are taken away first. */
const REQUIRE_EACH = "ARGV.shift(ARGV.size).each { |path| require File.expand_path(path) }";

const HELPERS = ["spec_helper", "rails_helper", "test_helper", "helper"];

const projectFolders = (context: RunnerContext) => [
  ...new Set([...context.repos, ...context.foldersWith(/^(?:Gemfile|\.rspec)$|\.gemspec$/)]),
];
const bundled = (context: RunnerContext, folder: string) =>
  context.above(folder, "Gemfile").length > 0 ? ["bundle", "exec"] : [];

/** What is loaded with no `require` of its own: factories, Rails' fixtures, and the folders that a helper loads by a glob. */
function loadedBelow(context: RunnerContext, folder: string, top: string): Matcher {
  const { modules } = context.linked;
  const helpers = HELPERS.flatMap((name) => context.fileIn(folder, `${top}/${name}.rb`) ?? []);
  const globbed = helpers
    .filter((helper) => modules.factsOf(helper).imports.some(({ kind }) => kind === "computed"))
    .flatMap((helper) => context.flow.code(helper).values())
    .flatMap((value) => context.flow.literalAt(value)?.split("/") ?? [])
    .filter((name) => /^\w+$/.test(name));
  const patterns = [
    ...[...new Set(globbed)].map((name) => `${top}/${name}/**/*.rb`),
    "{,spec/,test/}{factories,fabricators}{.rb,/**/*.rb}",
    ...(context.fileIn(folder, "bin/rails", "config/application.rb") ? [`${top}/fixtures/**/*.yml`] : []),
    `!${top}/fixtures/{files,*cassettes}/**`,
    `!${top}/{dummy,internal,fixtures}/**/*.rb`,
    "!**/*_{spec,test}.rb",
  ];
  return globs(folder, patterns);
}

export const rspec: Runner = {
  name: "rspec",
  languages: ["ruby"],
  async suites(context) {
    const suites: Suite[] = [];
    for (const folder of context.memo(projectFolders)) {
      const file = context.fileIn(folder, ".rspec");
      const words = (await context.text(file)).replace(/^#.*/gm, "").split(/\s+/).filter(Boolean);
      const spaced = words.flatMap(
        (word) => /^(-[rI])(.+)/.exec(word)?.slice(1) ?? word.replace(/["']/g, ""),
      );
      const options = parseOptions(spaced, RSPEC_VALUED);
      const patterns = options
        .values(/^(?:-P|--pattern)$/)
        .flatMap((list) => (list.includes("{") ? list : list.split(",")));
      const top = options.values(/^--default-path$/)[0] ?? "spec";
      const hasName = globs(folder, [
        "**/*_spec.rb",
        ...patterns.flatMap((pattern) => [pattern, `${top}/${pattern}`]),
      ]);
      const loadPath = [top, "lib", ".", ...options.values(/^-I$/)];
      const required = options
        .values(/^(?:-r|--require)$/)
        .flatMap((name) => loadPath.map((start) => `${start}/${name}`));
      suites.push({
        folder,
        takes: ({ path }) => hasName(path),
        loads: pathsFrom(folder, required),
        ...(context.fileIn(
          folder,
          "Gemfile",
          ".rspec",
          `${top}/spec_helper.rb`,
          `${top}/rails_helper.rb`,
        ) && {
          loadsAlso: loadedBelow(context, folder, top),
        }),
        isDefault: !file && !context.fileIn(folder, "spec/spec_helper.rb"),
        commands: withPathsOrFolders(folder, [...bundled(context, folder), "rspec"], /\n/),
      });
    }
    return suites;
  },
};

export const minitest: Runner = {
  name: "minitest",
  isNamedBy: (context, file) => context.importsThroughHelpers(file, /^minitest\/(?:autorun|spec)$/),
  languages: ["ruby"],
  suites: (context) =>
    context.memo(projectFolders).map((folder) => {
      const plain = [...bundled(context, folder), "ruby", "-Ilib", "-Itest", "-Ispec", "-e", REQUIRE_EACH];
      const hasName = globs(folder, [
        "**/*_test.rb",
        "{,**/test/**/,**/tests/**/}test_*.rb",
        "!**/test_helper{,s}.rb",
      ]);
      const isRails = context.fileIn(folder, "bin/rails") !== undefined;
      return {
        folder,
        takes: (file) =>
          hasName(file.path) || (file.path.endsWith("_spec.rb") && !!minitest.isNamedBy?.(context, file)),
        ...(context.fileIn(folder, "Gemfile", "test/test_helper.rb", "test/helper.rb") && {
          loadsAlso: loadedBelow(context, folder, "test"),
        }),
        isDefault: !context.fileIn(folder, "test/test_helper.rb", "test/helper.rb"),
        commands: isRails
          ? withPathsOrFolders(folder, ["bin/rails", "test"], GLOB_SYNTAX)
          : withPaths(folder, plain),
      };
    }),
};
