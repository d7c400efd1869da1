import { isParsed, type Language, type ParsedLanguage } from "../../base/languages.ts";

/** The few rules of binding that differ between languages. */
export interface Dialect {
  /** The members that run when a type is called or constructed. */
  constructors(type: string): readonly string[];
  /** Where members can be added to a type from outside its declaration. */
  extensions: "file" | "folder" | "workspace";
  /** Whether a bare name can mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** Whether a package is imported under the name it gives itself, which its path may not show. */
  packagesNameThemselves?: boolean;
  /** Whether modules have default exports. */
  hasDefaults?: boolean;
  /** Whether `import *` takes this name. Unless said otherwise it takes all. */
  starTakes?(name: string): boolean;
  /** Whether the last of several `import *` wins. Otherwise a name that two offer is ambiguous. */
  lastStarWins?: boolean;
  /** What a type must share with an interface to satisfy it without naming it. */
  structural?: "names" | "signatures";
  /** Whether bases are only embedded: the nearest member wins, and nothing is overridden. */
  embeds?: boolean;
  /** Whether calling a type converts a value, and constructs none. */
  converts?: boolean;
  /** Whether every part of an external value is external too. */
  externalsAreClosed?: boolean;
  /** Whether a loop over a map gives its keys, and not its entries. */
  iteratesKeys?: boolean;
  /** Whether an untyped parameter takes its type from callers in any file, and not only from those in its own. */
  infersFromCallers?: boolean;
  /** Whether functions can share a name, and if so whether a call must give every parameter. */
  overloads?: "exact" | "defaults";
  /** Whether the types of a call's receiver and arguments choose among overloads and extension functions. */
  matchesTypes?: boolean;
  /** Whether a lambda can have a receiver, and fills the last parameter when it follows a call. */
  impliesReceivers?: boolean;
  /** Whether a field and a method of one name are two members. */
  separatesMethods?: boolean;
  /** Whether several declarations of one name make one type. */
  reopensTypes?: boolean;
  /** Whether methods can be added to types from outside the workspace. */
  extendsForeignTypes?: boolean;
  /** Whether the files of a package are parts of one library: they share its imports, and its extensions need one. */
  hasLibraries?: boolean;
  /** Whether a bare name that nothing binds is often a field of a library's base class. */
  inheritsFields?: boolean;
  /** Whether a type and an object may share a name, and calling a value runs its `apply`. */
  hasCompanions?: boolean;
  /** Whether any file of the package may be loaded on demand, so that names which a file imports come first. */
  autoloads?: boolean;
  /** Whether an extension method lies in a class of its own, and sees no member of the type that it extends. */
  extensionsAreStatic?: boolean;
  /** Whether an import pastes the text of a file, with its private declarations. */
  includesText?: boolean;
  /** Whether a method that is defined outside its class is also declared inside it. */
  hasPrototypes?: boolean;
}

const javascript: Dialect = {
  constructors: () => ["constructor"],
  extensions: "file",
  hasDefaults: true,
  starTakes: (name) => name !== "default",
  structural: "names",
};

const python: Dialect = {
  constructors: () => ["__init__", "__new__"],
  extensions: "file",
  starTakes: (name) => !name.startsWith("_"),
  lastStarWins: true,
  structural: "names",
  iteratesKeys: true,
  infersFromCallers: true,
};

const go: Dialect = {
  constructors: () => [],
  extensions: "folder",
  packagesNameThemselves: true,
  structural: "signatures",
  embeds: true,
  converts: true,
  externalsAreClosed: true,
};

/** Without `constructorName`, a constructor has the name of its type. */
function classBased(constructorName?: string): Dialect {
  return { constructors: (type) => [constructorName ?? type], extensions: "workspace", implicitSelf: true };
}

const ruby: Dialect = { ...classBased("initialize"), reopensTypes: true, autoloads: true };

const php: Dialect = { constructors: () => ["__construct"], extensions: "workspace", separatesMethods: true };

const csharp: Dialect = {
  ...classBased(),
  overloads: "defaults",
  reopensTypes: true,
  extendsForeignTypes: true,
  extensionsAreStatic: true,
  matchesTypes: true,
};

const kotlin: Dialect = {
  ...classBased(),
  overloads: "defaults",
  separatesMethods: true,
  extendsForeignTypes: true,
  matchesTypes: true,
  impliesReceivers: true,
};

const c: Dialect = { ...classBased(), includesText: true, hasPrototypes: true };

/** For files that have no code to bind, such as schemas, documents and imported data. */
const noCode: Dialect = { constructors: () => [], extensions: "file" };

const DIALECTS: Record<ParsedLanguage, Dialect> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  vue: javascript,
  svelte: javascript,
  astro: javascript,
  css: noCode,
  notebook: python,
  ejs: javascript,
  python,
  go,
  elixir: { constructors: () => [], extensions: "file", overloads: "exact", separatesMethods: true },
  lua: {
    constructors: () => ["__call", "__init", "_init", "initialize"],
    extensions: "workspace",
    autoloads: true,
  },
  terraform: { constructors: () => [], extensions: "file" },
  java: { ...classBased(), overloads: "exact", separatesMethods: true },
  scala: {
    ...classBased("apply"),
    overloads: "defaults",
    extendsForeignTypes: true,
    extensionsAreStatic: true,
    hasCompanions: true,
  },
  dart: {
    ...classBased(),
    starTakes: (name) => !name.startsWith("_"),
    separatesMethods: true,
    extendsForeignTypes: true,
    hasLibraries: true,
    inheritsFields: true,
  },
  kotlin,
  csharp,
  cshtml: csharp,
  razor: csharp,
  c,
  cpp: { ...c, overloads: "defaults" },
  objc: { ...c, overloads: "defaults", extendsForeignTypes: true },
  shell: { constructors: () => [], extensions: "file" },
  php,
  blade: php,
  ruby,
  erb: ruby,
  haml: ruby,
  rust: { constructors: () => [], extensions: "workspace", separatesMethods: true },
  swift: { ...classBased("init"), overloads: "defaults", separatesMethods: true, extendsForeignTypes: true },
  sql: noCode,
  prisma: noCode,
  graphql: noCode,
  protobuf: noCode,
  markdown: noCode,
  restructuredtext: noCode,
};

export function dialectOf(language: Language): Dialect {
  return isParsed(language) ? DIALECTS[language] : noCode;
}
