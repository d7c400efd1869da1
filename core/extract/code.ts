/**
 * What a file's code says, in a form that is the same for every language. Types are expressions too: an
 * annotation `: Foo` is "an instance of what `Foo` names". Local variables are gone by now, each use replaced
 * by the expression that the variable held.
 */
export interface CodeFacts {
  expressions: Expression[];
  /** One for each declaration, at the same index. */
  definitions: Definition[];
  callables: Callable[];
  extensions: Extension[];
  references: Reference[];
  namings: Naming[];
  /** What other files can take from this one. */
  exports: Map<string, Expr>;
  /** Modules and types whose members this file can use by their bare names. */
  opened: Expr[];
  /** Modules whose exports this file passes on as its own. */
  forwarded: Expr[];
  /** For a `string` that is a template or a sum, what fills each `{}`. For some elements, the key in `a[key]`. */
  holes: Map<Expr, Expr[]>;
  /** For a declared type or an assigned member, the values that were written for it. The binder goes by the type. */
  written: Map<Expr, Expr[]>;
  /**
   * What the binder has no use for: the items and entries of a Go literal or a Python dict, the key of a call such as
   * `a[key]()` or of a PHP entry such as `A::class => b`, the type arguments of a C# or Kotlin call, and the decorators of a
   * TypeScript parameter.
   */
  parts: Map<Expr, Expr[]>;
}

/** An index into `CodeFacts.expressions`. */
export type Expr = number;

/** A value that is not known. Null counts as this, since it is only a placeholder for a later value. */
export const UNKNOWN: Expr = 0;
/** A number, boolean or other value of the language itself, which no workspace type describes. */
export const BUILTIN: Expr = 1;

/** The position of the `parameter` that stands for a lambda's receiver. */
export const RECEIVER_POSITION = 255;

/** The index of no declaration: the file's own top level. */
export const TOP_LEVEL = -1;

/** The export that is the module itself, as after `module.exports = f`. */
export const WHOLE_MODULE = "=";
/** The name by which a template means itself, where it is an instance of a class that no code spells out. */
export const OWN_TEMPLATE = "(template)";
/** The member that calling an object runs. */
export const CALL_MEMBER = "()";
/** The member that is what a C++ pointer, smart or plain, points to. */
export const ARROW = "->";
/** What a test case calls where its syntax is no plain call, as in `"adds" in { ... }`. */
export const TEST_CASE = "(test)";
/** The name given to a spread entry or a rest parameter. */
export const SPREAD = "...";
/** The entry that marks a branch for the HTTP methods that a handler does not name. */
export const OTHER_METHODS = "(other methods)";

export type Expression =
  | { kind: "unknown" | "builtin" }
  /** A short literal. A template has `{}` for each hole. */
  | { kind: "string"; name: string }
  /** A name that nothing in the file binds, used inside declaration `index`. */
  | { kind: "free"; name: string; index: number }
  /** A name that the file binds to `of`. A member of the types around declaration `index` comes first. */
  | { kind: "bound"; name: string; of: Expr; index: number }
  /** What a test runner passes for a parameter of this name of declaration `index`. */
  | { kind: "fixture"; name: string; index: number }
  | { kind: "member"; of: Expr; name: string }
  | { kind: "call" | "new"; of: Expr; items: Expr[] }
  /** A keyword argument or an object's entry. */
  | { kind: "entry"; name: string; of: Expr }
  /** An object of entries, a list or tuple, or a value that may be any of the items. */
  | { kind: "object" | "list" | "either"; items: Expr[] }
  /** A value of the type `of`, with its type arguments. */
  | { kind: "instance"; of: Expr; items: Expr[] }
  /** Any number of values `of`; a map has its key as the one item. */
  | { kind: "collection"; of: Expr; items: Expr[] }
  /** What indexing a collection gives, its key, or what a loop over it gives. */
  | { kind: "element" | "key" | "iteration"; of: Expr }
  /** A tuple's item, or the type that a call expects of an argument. */
  | { kind: "item" | "argument"; of: Expr; position: number }
  /** The receiver inside the type `of`, or the same seen as its base types. */
  | { kind: "self" | "super"; of: Expr }
  /** `of` is its constraint. */
  | { kind: "typeParameter"; name: string; of: Expr }
  /** An entry of `ModuleFacts.imports`, `Facts.declarations` or `callables`. */
  | { kind: "import" | "declaration" | "function"; index: number }
  /** A parameter of callable `index` that has no declared type. */
  | { kind: "parameter"; index: number; position: number };

export interface Definition {
  /** A variable's value or type, a function's `function` expression, what an alias stands for, or a trait's self-type. */
  value: Expr;
  /** The types whose members it inherits, as `instance` expressions. */
  bases: Expr[];
  typeParameters: string[];
  decorators: Expr[];
  /**
   * `entry` expressions for members that are given a value without being declared, as by `self.x = y`. The
   * constructor of a C# attribute has one for each default, for its `base` or `this` call and for each assignment.
   */
  assigned: Expr[];
  /** A sum of `MODIFIERS`. */
  modifiers: number;
}

/** The keywords of Java, Kotlin and C# that decide whether a framework uses a class or a method. */
export const MODIFIERS = { public: 1, abstract: 2, static: 4, override: 8, partial: 16 } as const;

export type Modifier = keyof typeof MODIFIERS;

/** A function, method, inline function or function type. */
export interface Callable {
  /** Without the receiver. */
  parameters: { name: string; type: Expr }[];
  /** How many arguments a call must give. It is 0 where a language's rules do not count them. */
  required: number;
  /** What an extension function of C# or Kotlin extends, or what `this` is in a lambda. It is made before the body. */
  receiver: Expr;
  /** The declared result, or else what the body returns. */
  returns: Expr;
  /** The type that its context expects, such as an `argument`. Parameters with no declared type take theirs from it. */
  expected: Expr;
  /** The names of its parameters and local variables, which hide others of their spelling. */
  locals: string[];
  start: number;
  end: number;
}

/** Members and bases given to a type from outside its declaration: Go methods, `impl` blocks, extensions. */
export interface Extension {
  name: string;
  type: Expr;
  bases: Expr[];
  /** Declaration indexes. */
  members: number[];
}

export const REFERENCE_RELATIONS = ["references", "calls", "extends", "implements"] as const;

export type ReferenceRelation = (typeof REFERENCE_RELATIONS)[number];

export interface Reference {
  relation: ReferenceRelation;
  /** For `calls`, the `call` or `new` expression. */
  target: Expr;
  line: number;
  /** Of the name: 1-based, in UTF-16 units. It is 0 where the source does not spell the name. */
  column: number;
  /** The index of the innermost declaration around it, or `TOP_LEVEL`. */
  owner: number;
}

/** The name or member that a reference spells. For a call, that is what is called. */
export function usedBy({ expressions }: CodeFacts, { relation, target }: Reference): Expr {
  const call = expressions[target];
  return relation === "calls" && (call?.kind === "call" || call?.kind === "new") ? call.of : target;
}

export const NAMING_ROLES = ["import", "export", "read", "definition"] as const;

/** A name that makes no edge, but that a rename must change: in an import or export, as a qualifier, or in a later clause. */
export interface Naming {
  role: (typeof NAMING_ROLES)[number];
  name: string;
  target: Expr;
  line: number;
  column: number;
}

export function emptyCode(): CodeFacts {
  return {
    expressions: [{ kind: "unknown" }, { kind: "builtin" }],
    definitions: [],
    callables: [],
    extensions: [],
    references: [],
    namings: [],
    exports: new Map(),
    opened: [],
    forwarded: [],
    holes: new Map(),
    written: new Map(),
    parts: new Map(),
  };
}

export function emptyDefinition(): Definition {
  return { value: UNKNOWN, bases: [], typeParameters: [], decorators: [], assigned: [], modifiers: 0 };
}
