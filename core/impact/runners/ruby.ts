import { GLOB_SYNTAX } from "../../base/glob.ts";
import { withPaths, withPathsOrFolders } from "./arguments.ts";
import { parseOptions, pathsFrom } from "./packages.ts";
import { globs } from "./patterns.ts";
import type { Matcher, Runner, Suite } from "./runner.ts";
import type { Survey } from "./survey.ts";

const RSPEC_VALUED = /^(?:-[rIPf]|--(?:require|pattern|default-path|format))$/;
/** Minitest reads the arguments too, so they are taken away first. */
const REQUIRE_EACH = "ARGV.shift(ARGV.size).each { |path| require File.expand_path(path) }";

const HELPERS = ["spec_helper", "rails_helper", "test_helper", "helper"];

const projectFolders = (survey: Survey) => [
  ...new Set([...survey.repos, ...survey.foldersWith(/^(?:Gemfile|\.rspec)$|\.gemspec$/)]),
];
const bundled = (survey: Survey, folder: string) =>
  survey.above(folder, "Gemfile").length > 0 ? ["bundle", "exec"] : [];

/** What is loaded with no `require` of its own: factories, Rails' fixtures, and the folders that a helper loads by a glob. */
function loadedBelow(survey: Survey, folder: string, top: string): Matcher {
  const { modules } = survey.linked;
  const helpers = HELPERS.flatMap((name) => survey.fileIn(folder, `${top}/${name}.rb`) ?? []);
  const globbed = helpers
    .filter((helper) => modules.factsOf(helper).imports.some(({ kind }) => kind === "computed"))
    .flatMap((helper) => survey.flow.code(helper).values())
    .flatMap((value) => survey.flow.literalAt(value)?.split("/") ?? [])
    .filter((name) => /^\w+$/.test(name));
  const patterns = [
    ...[...new Set(globbed)].map((name) => `${top}/${name}/**/*.rb`),
    "{,spec/,test/}{factories,fabricators}{.rb,/**/*.rb}",
    ...(survey.fileIn(folder, "bin/rails", "config/application.rb") ? [`${top}/fixtures/**/*.yml`] : []),
    `!${top}/fixtures/{files,*cassettes}/**`,
    `!${top}/{dummy,internal,fixtures}/**/*.rb`,
    "!**/*_{spec,test}.rb",
  ];
  return globs(folder, patterns);
}

export const rspec: Runner = {
  name: "rspec",
  languages: ["ruby"],
  async suites(survey) {
    const suites: Suite[] = [];
    for (const folder of survey.memo(projectFolders)) {
      const file = survey.fileIn(folder, ".rspec");
      const words = (await survey.text(file)).replace(/^#.*/gm, "").split(/\s+/).filter(Boolean);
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
        ...(survey.fileIn(folder, "Gemfile", ".rspec", `${top}/spec_helper.rb`, `${top}/rails_helper.rb`) && {
          loadsAlso: loadedBelow(survey, folder, top),
        }),
        isDefault: !file && !survey.fileIn(folder, "spec/spec_helper.rb"),
        commands: withPathsOrFolders(folder, [...bundled(survey, folder), "rspec"], /\n/),
      });
    }
    return suites;
  },
};

export const minitest: Runner = {
  name: "minitest",
  isNamedBy: (survey, file) => survey.importsThroughHelpers(file, /^minitest\/(?:autorun|spec)$/),
  languages: ["ruby"],
  suites: (survey) =>
    survey.memo(projectFolders).map((folder) => {
      const plain = [...bundled(survey, folder), "ruby", "-Ilib", "-Itest", "-Ispec", "-e", REQUIRE_EACH];
      const hasName = globs(folder, [
        "**/*_test.rb",
        "{,**/test/**/,**/tests/**/}test_*.rb",
        "!**/test_helper{,s}.rb",
      ]);
      const isRails = survey.fileIn(folder, "bin/rails") !== undefined;
      return {
        folder,
        takes: (file) =>
          hasName(file.path) || (file.path.endsWith("_spec.rb") && !!minitest.isNamedBy?.(survey, file)),
        ...(survey.fileIn(folder, "Gemfile", "test/test_helper.rb", "test/helper.rb") && {
          loadsAlso: loadedBelow(survey, folder, "test"),
        }),
        isDefault: !survey.fileIn(folder, "test/test_helper.rb", "test/helper.rb"),
        commands: isRails
          ? withPathsOrFolders(folder, ["bin/rails", "test"], GLOB_SYNTAX)
          : withPaths(folder, plain),
      };
    }),
};
