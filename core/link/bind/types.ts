import type { CodeFacts, Expr, Extension, Reference, ReferenceRelation } from "../../extract/code.ts";
import type { ModuleFacts } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";

/** A declaration, by its index in `Snapshot.declarations(file)`, or a file's own code as `TOP_LEVEL`. */
export interface Site {
  file: IndexedFile;
  declaration: number;
}

/** An import or re-export that a name passed through. */
export interface Hop {
  file: IndexedFile;
  line: number;
}

/** Why a binding is only possible. */
export type Uncertainty =
  /** The receiver's type is unknown, and a method has the name. */
  | "name-only"
  /** It overrides or implements the method that was called. */
  | "dispatch"
  /** The type has the methods of the interface without naming it. */
  | "structural"
  /** It is only the fallback for a function that is passed in. */
  | "fallback"
  | "several-targets"
  | "ambiguous-star-export";

/** One use of a declaration. Overloads are separate declarations, so a call binds to each. */
export interface Binding {
  /** The innermost declaration around the use. */
  from: Site;
  to: Site;
  relation: ReferenceRelation;
  /** In `from.file`. */
  line: number;
  /** Absent where the source says nothing, as for a type that fits an interface. */
  reference?: Reference;
  basis: "proven" | "possible";
  doubt?: Uncertainty | undefined;
  /** The user's own import first, then each re-export on the way to the definition. */
  via: readonly Hop[];
}

export type GapReason =
  | "unresolved-module"
  | "several-targets"
  | "ambiguous-star-export"
  /** The module was found, but offers no such name. */
  | "missing-export"
  /** A module object is passed on whole, so any of its exports may be used. */
  | "namespace-escapes"
  | "namespace-indexed";

/** A place where the binder cannot tell what is used. */
export interface Gap {
  from: Site;
  line: number;
  reason: GapReason;
  /** The specifier or name at fault. */
  name: string;
  /** The files that may be meant. */
  candidates: readonly IndexedFile[];
}

/** An expression of a file. */
export interface Origin {
  file: IndexedFile;
  expr: Expr;
}

/** What an expression may hold at run time. */
export type AbstractValue =
  /** A class, interface, enum or declared namespace itself. */
  | { kind: "type"; site: Site }
  /** `origin` is the call that made it, where that is known: it tells two objects of one type apart. */
  | { kind: "instance"; site: Site; origin?: Origin | undefined }
  /** `callable` indexes `CodeFacts.callables`. An inline function has no `site`. */
  | { kind: "function"; file: IndexedFile; callable: number; site?: Site | undefined }
  | { kind: "module"; files: readonly IndexedFile[] }
  /**
   * Something from outside the workspace. `path` leads to it from `module`, which is "" for a global, and "()"
   * stands for a call, a construction or a value of that type: `express.Router()` is "express" with
   * ["Router", "()"]. A default import adds nothing to the path. `origin` is the last call on the way.
   */
  | { kind: "external"; module: string; path: readonly string[]; origin?: Origin | undefined }
  /** A template has `{}` for each hole. */
  | { kind: "string"; text: string }
  /** The `object` or `list` expression that wrote it. */
  | { kind: "object" | "list"; origin: Origin }
  /** A parameter with no declared type. Its callers say what it holds. */
  | { kind: "parameter"; file: IndexedFile; callable: number; position: number }
  | { kind: "collection" | "builtin" };

/** Leaves out the `name-only` bindings of a use that fits more than `most` methods. */
export interface GuessLimit {
  most: number;
  /** It may be told of one use several times. */
  onOmitted(
    use: { file: IndexedFile; line: number; relation: ReferenceRelation; name: string },
    count: number,
  ): void;
}

/** Binds names to declarations on demand. No answer depends on what was asked before. */
export interface Binder {
  /** Lets go of all that it has worked out. Later answers are equal to earlier ones, but not the same objects. */
  forget(): void;

  code(file: IndexedFile): CodeFacts;
  module(file: IndexedFile): ModuleFacts;

  /** The references that stand directly in a declaration, unbound. */
  references(file: IndexedFile, declaration: number): readonly Reference[];
  /** What a file uses, in source order; or only what one declaration uses, without those inside it. */
  outgoing(file: IndexedFile, declaration?: number, limit?: GuessLimit): Binding[];
  /**
   * The bindings of `outgoing` that lead to a declaration, by file and line. Reads only likely files. Overloads
   * that are too many to tell apart all give one and the same list.
   */
  incoming(file: IndexedFile, declaration: number): readonly Binding[];

  /** Those of `incoming` that extend or implement a type by naming it, which cost much less to find. */
  subtypings(type: Site): readonly Binding[];

  /** What one reference of a file leads to. It makes no guess from a method's name alone. */
  bind(file: IndexedFile, reference: Reference): Binding[];

  /** The values that an expression may have, through variables, imports and calls. Empty when unknown. */
  evaluate(file: IndexedFile, expr: Expr): readonly AbstractValue[];
  /** The declarations that a name or member expression names: any aliases, then what they stand for. */
  named(file: IndexedFile, expr: Expr): Site[];
  /** The declarations that a member of a value would name. */
  member(file: IndexedFile, holder: Expr, name: string): Site[];
  /** The same as `named`, with how sure each is. */
  meanings(file: IndexedFile, expr: Expr): { site: Site; basis: Binding["basis"] }[];

  /** The members of a name in the class that a Razor file is. */
  templateMember(file: IndexedFile, name: string): Site[];

  /** What adds a member to a type from outside the type's declaration, if anything does. */
  extensionOf(member: Site): Extension | undefined;
  /** All that a type inherits from, nearest first, as instances. External bases are among them. */
  ancestors(type: Site): readonly AbstractValue[];
  /** The methods that override or implement a method. */
  overrides(method: Site): Site[];
  /** The methods that a method overrides or implements. */
  overridden(method: Site): Site[];

  /** False if the build keeps the code of one file from using anything in another. */
  canUse(from: IndexedFile, to: IndexedFile): boolean;

  /** What could not be bound in a file, and why, by line. */
  gaps(file: IndexedFile): Gap[];
}
