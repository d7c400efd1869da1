import type { GraphNode } from "../../api/graph.ts";
import type { Language } from "../../base/languages.ts";
import type { Expr } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";

/** In this folder, "table" also stands for a collection of a document database. */
export type TableKind = "table" | "collection";

/** Reads one of a class's options: `field`, `Inner.field`, `setter=`, `method()` or `@Decorator`. */
export type OptionReader = (name: string) => string | undefined;

/** How classes stand for tables. */
export interface ClassRule {
  /** Matches an ancestor, as `module.Name` or, inside the workspace, `path#Name`. */
  base?: RegExp;
  /** Options that make a class a model whatever its base. */
  markers?: string[];
  /** So does a line inside it that has the first word and not the second. */
  words?: [present: string, absent: string];
  /** Whether a class without fields is only a mixin. */
  needsFields?: boolean;
  /** Options that name the table, the strongest first. */
  names: string[];
  /** Options of a class that has no table. */
  abstract?: string[];
  /** Whether a subclass of a model shares its table: always, or with one of these options. */
  shares?: true | string[];
  /** The fields that `defaultName` reads. */
  adjusts?: string[];
  defaultName(className: string, path: string, options: OptionReader): string;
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
  /** The entry of its first argument that holds the name. */
  entry?: string;
  /** By default the first argument. One that is not a string is undefined. */
  nameOf?(strings: (string | undefined)[]): string | undefined;
}

/** An ORM or a database driver, as data over the facts that every language gives. */
export interface Mapper {
  name: string;
  kind: TableKind;
  languages: readonly Language[];
  /** It applies in the repositories whose code or manifests hold one of these words. */
  keywords: string[];

  classes?: ClassRule;
  calls?: CallRule[];
  /** A property of this generic type is a table of the property's name. */
  property?: string;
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
  /** Generic types that query the model that is their first type argument. */
  repositories?: RegExp;
  /** A member of anything stands for the model that gives this name, as in `prisma.user`. */
  member?: { nameOf(model: Model): string; basis: "proven" | "possible" };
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
  /** The declaration that it is, or lies in. */
  declaration: number;
  /** The expression that it is, unless it is the declaration itself. */
  expr?: Expr | undefined;
  defines: boolean;
  /** The rule that found it, which the binder has to confirm. */
  call?: CallRule;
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
