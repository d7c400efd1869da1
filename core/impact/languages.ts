// All that `impact` knows about each language. What belongs to one runner or library stays with the code that reads it.

import { isParsed, type Language, languageRole, type ParsedLanguage } from "../base/languages.ts";

export interface LanguageRules {
  /** Whether its files hold code that the binder can follow. A schema or a document does not. */
  hasCode?: true;
  /** Whether its files are run by their paths and run other programs, so that what the binder follows is never all. */
  isScript?: true;

  /** Whether code can only run if a chain of imports leads to it. */
  runsOnlyIfImported?: true;
  /** Whether loading a file only declares names, which every other file can then use. */
  hasGlobalNames?: true;
  /** Whether an import that binds no name is there for what the module does when it loads. */
  importsForEffects?: true;
  /** Whether an import's specifier is a path, and not a dotted name. */
  importsPaths?: true;
  /** Whether the files of a package and their tests load as one, and each `init` function runs then. */
  loadsWholePackages?: true;
  /** Whether a program can only be started through a function named `main`. */
  needsMain?: true;

  /** Whether any object with a method of the right name will do. */
  isDuckTyped?: true;
  /** Whether naming a type can be enough to get a value of it: by declaring a variable, or by injection. */
  makesValuesByType?: true;
  /** Whether programs and frameworks find a class by its name while they run. */
  findsClassesByName?: true;
  /** The words beside which a string may name a class without its module. */
  classNameWords?: readonly string[];
  /** The words of the calls that take a method's name as a string. */
  callsByName?: readonly string[];
  /** Whether a word by itself can be a call. */
  hasBareCalls?: true;
  /** Whether `:name` can name a method. */
  hasSymbols?: true;
  /** Whether its templates see only the values that they are handed, and no function or constant of a module. */
  isolatesTemplates?: true;
  /** Whether other languages call its functions by name, through a foreign function interface. */
  isNative?: true;
  /** The languages that can call its code unseen by the binder. Most are not parsed. */
  unparsedCallers?: readonly Language[];

  /** The words of the calls that list a folder, beside those that all languages share. */
  listingWords?: readonly string[];

  hasHashComments?: true;
  /** Whether it is documented in strings of three quotes, in which backticks are markup. */
  hasDocstrings?: true;

  /** Whether an annotation makes a test of a function in any file. */
  annotatesTests?: true;
  /** Whether a function is never a test by its name alone. */
  ignoresTestNames?: true;
  /** The names of tests, and of the functions that run around them, where the language's own tool fixes them. */
  fixedTestNames?: { file: string; case: RegExp; hook: RegExp };
  /** Whether a test file may have a `main` that runs its tests. */
  testsHaveMain?: true;
  /** Whether tests in a class that others inherit run only as a part of those. */
  sharesTestsByInheritance?: true;

  /** The paths in a project that a framework loads before any test runs. */
  loadedAtStart?: RegExp;
  /**
   * Set where code is imported as a rule, so that frameworks call only what is decorated or never imported. These are
   * the paths at which they look for modules.
   */
  discoveredAt?: RegExp;
  /** The files that mark a framework which calls methods by computed names, as for a job, a policy or a listener. */
  applicationMarks?: readonly string[];
}

const NO_CODE: LanguageRules = {};

const javascript: LanguageRules = {
  hasCode: true,
  runsOnlyIfImported: true,
  importsForEffects: true,
  importsPaths: true,
  isDuckTyped: true,
  unparsedCallers: ["coffeescript"],
  ignoresTestNames: true,
};

const typed: LanguageRules = { hasCode: true, makesValuesByType: true };
const managed: LanguageRules = { ...typed, findsClassesByName: true, annotatesTests: true };
const native: LanguageRules = { ...typed, needsMain: true, isNative: true, testsHaveMain: true };
const jvm: LanguageRules = { ...managed, needsMain: true, unparsedCallers: ["groovy", "clojure"] };
const c: LanguageRules = {
  ...native,
  importsPaths: true,
  unparsedCallers: ["cython", "assembly", "zig", "fortran"],
};

const ruby: LanguageRules = {
  hasCode: true,
  hasGlobalNames: true,
  importsPaths: true,
  isDuckTyped: true,
  findsClassesByName: true,
  classNameWords: ["class_name", "constantize", "const_get"],
  callsByName: ["send"],
  hasBareCalls: true,
  hasSymbols: true,
  listingWords: ["dir"],
  hasHashComments: true,
  sharesTestsByInheritance: true,
  loadedAtStart: /^(?:config\/(?!routes)|db\/(?:schema|seeds))/,
  applicationMarks: ["config/application.rb"],
};

const php: LanguageRules = {
  ...managed,
  hasGlobalNames: true,
  callsByName: ["method_exists", "call_user_func", "call_user_func_array"],
  hasHashComments: true,
  sharesTestsByInheritance: true,
  loadedAtStart: /^(?:(?:app\/)?[cC]onfig|bootstrap)\//,
  applicationMarks: ["artisan", "bin/console"],
};

const RULES: Record<ParsedLanguage, LanguageRules> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  vue: javascript,
  svelte: javascript,
  astro: javascript,
  css: { importsForEffects: true, importsPaths: true },
  notebook: { hasCode: true, runsOnlyIfImported: true, isDuckTyped: true, ignoresTestNames: true },
  ejs: { hasCode: true, isDuckTyped: true, ignoresTestNames: true },
  python: {
    hasCode: true,
    runsOnlyIfImported: true,
    isDuckTyped: true,
    findsClassesByName: true,
    callsByName: ["getattr", "globals"],
    isolatesTemplates: true,
    unparsedCallers: ["cython"],
    hasHashComments: true,
    hasDocstrings: true,
    loadedAtStart: /(?:^|\/)(?:\w{0,40}settings\w{0,40}(?:\/\w+)?|apps|sitecustomize)\.py$/,
    discoveredAt: /(?:^|\/)(?:(?:admin|models|signals|tasks)\.py$|(?:templatetags|management)\/)/,
  },
  ruby,
  erb: ruby,
  haml: ruby,
  php,
  blade: php,
  go: {
    ...typed,
    runsOnlyIfImported: true,
    importsForEffects: true,
    importsPaths: true,
    loadsWholePackages: true,
    needsMain: true,
    fixedTestNames: {
      file: "_test.go",
      case: /^(?!TestMain$)(?:Test|Example|Benchmark|Fuzz)(?![a-z])/,
      hook: /^(?:TestMain|init)$/,
    },
  },
  rust: { ...native, annotatesTests: true, ignoresTestNames: true, loadedAtStart: /^build\.rs$/ },
  dart: {
    hasCode: true,
    runsOnlyIfImported: true,
    importsPaths: true,
    needsMain: true,
    ignoresTestNames: true,
  },
  elixir: {
    hasCode: true,
    hasGlobalNames: true,
    callsByName: ["apply"],
    hasSymbols: true,
    hasHashComments: true,
    ignoresTestNames: true,
    unparsedCallers: ["erlang"],
  },
  lua: { hasCode: true, importsForEffects: true, isDuckTyped: true },
  terraform: { hasCode: true, hasHashComments: true, ignoresTestNames: true },
  java: jvm,
  kotlin: jvm,
  scala: jvm,
  csharp: { ...managed, unparsedCallers: ["fsharp", "vb", "powershell"] },
  cshtml: managed,
  razor: managed,
  swift: { ...typed, annotatesTests: true, unparsedCallers: ["objc"] },
  c,
  cpp: c,
  objc: {
    ...typed,
    importsPaths: true,
    isNative: true,
    findsClassesByName: true,
    unparsedCallers: ["swift"],
  },
  shell: { isScript: true, importsPaths: true, hasHashComments: true, ignoresTestNames: true },
  sql: NO_CODE,
  prisma: NO_CODE,
  graphql: NO_CODE,
  protobuf: NO_CODE,
  markdown: NO_CODE,
  restructuredtext: NO_CODE,
};

/** No rule applies to a language that is not parsed. */
export function rulesOf(language: Language): LanguageRules {
  return isParsed(language) ? RULES[language] : NO_CODE;
}

/** Whether the files of a language are programs of which no trace can tell all that they use. */
export function isOpaque(language: Language): boolean {
  return languageRole(language) === "unsupported" || !!rulesOf(language).isScript;
}
