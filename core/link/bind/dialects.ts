import type { Language } from "../../base/languages.ts";

/** The few rules of binding that differ between languages. */
export interface Dialect {
  /** Languages of one family can call each other's methods. */
  family: string;
  /** The members that run when a type is called or constructed. */
  constructors(type: string): readonly string[];
  /** Where members can be added to a type from outside its declaration. */
  extensions: "file" | "folder" | "workspace";
  /** Whether a bare name can mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** Whether a bare name can mean what another file of the package declares. */
  sharesPackage?: boolean;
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
  /** Whether functions can share a name, and if so whether a call must give every parameter. */
  overloads?: "exact" | "defaults";
  /** Whether a field and a method of one name are two members. */
  separatesMethods?: boolean;
  /** Whether several declarations of one name make one type. */
  reopensTypes?: boolean;
  /** Whether methods can be added to types from outside the workspace. */
  extendsForeignTypes?: boolean;
  /** Whether the package is all that might be loaded, so that what a file asks for comes first. */
  autoloads?: boolean;
}

const javascript: Dialect = {
  family: "javascript",
  constructors: () => ["constructor"],
  extensions: "file",
  hasDefaults: true,
  starTakes: (name) => name !== "default",
  structural: "names",
};

const python: Dialect = {
  family: "python",
  constructors: () => ["__init__", "__new__"],
  extensions: "file",
  starTakes: (name) => !name.startsWith("_"),
  lastStarWins: true,
  structural: "names",
  iteratesKeys: true,
};

const go: Dialect = {
  family: "go",
  constructors: () => [],
  extensions: "folder",
  sharesPackage: true,
  packagesNameThemselves: true,
  structural: "signatures",
  embeds: true,
  converts: true,
  externalsAreClosed: true,
};

function classBased(family: string, constructorName?: string, implicitSelf = true): Dialect {
  const constructors = (type: string) => [constructorName ?? type];
  return { family, constructors, extensions: "workspace", implicitSelf, sharesPackage: true };
}

const DIALECTS: ReadonlyMap<string, Dialect> = new Map(
  Object.entries({
    javascript,
    typescript: javascript,
    tsx: javascript,
    vue: javascript,
    svelte: javascript,
    python,
    go,
    java: { ...classBased("jvm"), overloads: "exact", separatesMethods: true },
    kotlin: {
      ...classBased("jvm"),
      overloads: "defaults",
      separatesMethods: true,
      extendsForeignTypes: true,
    },
    csharp: { ...classBased("csharp"), overloads: "defaults", reopensTypes: true, extendsForeignTypes: true },
    c: classBased("c"),
    cpp: { ...classBased("c"), overloads: "defaults" },
    php: { ...classBased("php", "__construct", false), separatesMethods: true },
    ruby: { ...classBased("ruby", "initialize"), reopensTypes: true, autoloads: true },
    rust: { ...classBased("rust", "", false), constructors: () => [], separatesMethods: true },
    swift: {
      ...classBased("swift", "init"),
      overloads: "defaults",
      separatesMethods: true,
      extendsForeignTypes: true,
    },
  }),
);

export function dialectOf(language: Language): Dialect {
  return DIALECTS.get(language) ?? classBased(language);
}
