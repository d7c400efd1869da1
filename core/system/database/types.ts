import type { GraphNode } from "../../api/graph.ts";
import type { Language } from "../../base/languages.ts";
import type { Expr } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/** In this folder, "table" also stands for a collection of a document database. */
export type TableKind = "table" | "collection";

/**
 * Reads one of a class's options: `field`, `Inner.field`, `setter=`, `method()`, `@Decorator` or `@Decorator:key`.
 * A flag that is set gives "true".
 */
export type OptionReader = (name: string) => string | undefined;

export interface ClassPlace {
  snapshot: Snapshot;
  file: IndexedFile;
  /** The classes and modules around the class. */
  container?: string | undefined;
}

/** How classes stand for tables. */
export interface ClassRule {
  /** Matches an ancestor, as `module.Name` or, inside the workspace, `path#Name`. */
  base?: RegExp;
  /** Options that make a class a model whatever its base. */
  markers?: string[];
  /** Whether a subclass of a class with a marker is a model too. */
  inheritsMarkers?: boolean;
  /** A class is a model if this module makes one of its fields, even if its base is from an unknown library. */
  fieldsFrom?: RegExp;
  /** So does a line inside it that has the first word and none of the others. */
  words?: [present: string, ...absent: string[]];
  /** Whether a class without fields is only a mixin. */
  needsFields?: boolean;
  /** Options that name the table, the strongest first. */
  names: string[];
  /** Options of a class that has no table. */
  abstract?: string[];
  /** Whether a subclass of a model shares its table: always, if that is named, or with one of these options. */
  shares?: true | "named" | string[];
  /** Matches the name of a class that only serves as a base, though nothing marks it as one. */
  baseNames?: RegExp;
  /** The fields that `defaultName` reads. */
  adjusts?: string[];
  /** Whether the class's container may put a prefix before the default name. */
  prefixed?: boolean;
  defaultName(className: string, place: ClassPlace, options: OptionReader): string | undefined;
}

/** The calls that relate a model to one row, or to many rows, of another. */
export interface RelationRule {
  one: string[];
  many: string[];
  /** The relation has the name of the call's first argument, or of the method or field that holds the call. */
  namedBy: "argument" | "method" | "field";
  /** Whether the other model gets a relation back. */
  reverse?: boolean;
}

/** A call that names a table. */
export interface CallRule {
  /** The function's or method's own names. */
  names: string[];
  /** Matches `receiver.name`, where the name alone says too little. */
  callee?: RegExp;
  /** A word in lower case that a file with such a call must have, where the names are common ones. */
  word?: string;
  /** Matches the package that the function must come from. */
  module?: RegExp;
  /** With this many arguments it defines the table. Otherwise it only opens it. */
  definesWith?: number;
  /** Whether its first argument is the name by which code asks for the model. */
  namesModel?: boolean;
  /** The entry of its first argument that holds the name. */
  entry?: string;
  /** By default the first argument. One that is not a string is undefined. `option` takes an argument's position and a key. */
  nameOf?(
    strings: (string | undefined)[],
    option: (at: number, key: string) => string | undefined,
  ): string | undefined;
}

/** An ORM or a database driver, as data over the facts that every language gives. */
export interface Mapper {
  name: string;
  kind: TableKind;
  languages: readonly Language[];
  /** It applies in the repositories whose code or manifests hold one of these words. */
  keywords: string[];
  /** Generated files that only repeat what others say. */
  skips?: RegExp;

  classes?: ClassRule;
  calls?: CallRule[];
  /** A property of this generic type holds the rows of a class, whose table `entities.ts` works out. */
  property?: string;
  /** The framework's own models, by their class names. `module` matches where such a class comes from. */
  library?: { module: RegExp; tables: ReadonlyMap<string, string> };
  /** The language whose `model` declarations are tables. */
  schema?: Language;
  /** An object with these entries, in a declaration of this type or in a list under this key, defines a table. */
  objects?: { name: string; beside: string; type: string; list: string };
  /** Any member of something with such a name is a table, as in `db.users`. `methods` finds the files. */
  attributes?: { of: RegExp; methods: string[] };

  /** Methods of a model, of its queries or, for writes, of its rows. */
  reads?: RegExp;
  writes?: RegExp;
  /** Whether a row is a plain object, whose methods never reach the database. */
  plainRows?: boolean;
  /** Calls that are given the model or a row, as `receiver.name`. `passes` only builds a query. */
  takes?: { reads?: RegExp; writes?: RegExp; passes?: RegExp };
  /** Methods that run a query and give its rows, beside those that all mappers share. */
  loads?: RegExp;
  /** Generic types that are queries for the model that is their type argument. */
  queries?: RegExp;
  /** Whether a repository's methods need no body, since their names say what they do. */
  derivesQueries?: boolean;
  /** Beside a model's class, a query may start from `self` inside it, or from any row. */
  queriesOn?: "self" | "rows";
  hasScopes?: boolean;
  relations?: RelationRule;
  /** Whether a value of no known type is possibly a row of the model that it is named after. */
  guessesRows?: boolean;
  /** Mixins work on the rows of the model that includes them. So do the subclasses of these, and a view's methods. */
  companions?: { managers?: RegExp; forms?: RegExp; views?: ReadonlyMap<string, ModelValue["form"]> };
  /** A member stands for the model that gives this name, as in `prisma.user`: surely so if `of` matches its holder. */
  member?: { nameOf(model: Model): string; of?: RegExp };
  /** Whether queries in strings may name the class in place of its table. */
  queriesClasses?: boolean;
}

/** Something in code that stands for a table. */
export interface Model {
  mapper: Mapper;
  /** The table's name. */
  name: string;
  file: IndexedFile;
  line: number;
  /** Its name in code, if it has one. */
  symbol?: string;
  /** Other names by which code reaches it. */
  aliases?: string[];
  /** The class whose rows it holds, if it is not that class itself. */
  entity?: Origin | undefined;
  /** The declaration that it is, or lies in. */
  declaration: number;
  /** The expression that it is, unless it is the declaration itself. */
  expr?: Expr | undefined;
  defines: boolean;
  /** It is one of the framework's own classes, which this file uses. */
  isLibrary?: boolean;
  /** The rule that found it, which the binder has to confirm. */
  call?: CallRule;
}

/** What a value is to a model. `rows` are loaded already, and `self` is a row or, in a class method, the class. */
export interface ModelValue {
  model: Model;
  form: "class" | "repository" | "query" | "rows" | "row" | "self";
  basis: "proven" | "possible";
  /** It is a query only by its name, which a list of rows would have too. */
  mayBeList?: true;
}

/** One place that defines or uses a table. */
export interface TableReference {
  kind: TableKind;
  name: string;
  /** `opens` makes no edge, and `alters` is a definition that is not the one to cite. */
  act: "defines" | "alters" | "opens" | "reads" | "writes";
  from: GraphNode;
  file: IndexedFile;
  line: number;
  basis: "proven" | "possible";
}
