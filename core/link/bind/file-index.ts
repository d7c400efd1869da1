import { roleOf } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { type Family, familyOf } from "../../base/languages.ts";
import type { CodeFacts, Expr, Expression, Extension, Reference } from "../../extract/code.ts";
import { type Declaration, qualifiedName } from "../../extract/facts.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type Dialect, dialectOf } from "./dialects.ts";

const NO_EXPRESSION: Expression = { kind: "unknown" };
/** Past this many declarations of one qualified name, each use of the name would cost too much. */
const MAX_NAMESAKES = 64;

/** Look-ups in the facts of one file. Each part is decoded and indexed when it is first needed. */
export class FileIndex {
  readonly file: IndexedFile;
  readonly folder: string;
  readonly family: Family;
  readonly dialect: Dialect;
  readonly #snapshot: Snapshot;
  #code: CodeFacts | undefined;
  #isTest: boolean | undefined;
  #extensionOf: Map<number, Extension> | undefined;
  #extensionsByName: Map<string, Extension[]> | undefined;
  #largeGroups: Map<number, readonly number[]> | undefined;
  #byOwner: Map<number, Reference[]> | undefined;
  #typeNames: Set<Expr> | undefined;

  constructor(snapshot: Snapshot, file: IndexedFile) {
    this.#snapshot = snapshot;
    this.file = file;
    this.folder = folderOf(file.path);
    this.family = familyOf(file.language);
    this.dialect = dialectOf(file.language);
  }

  get code(): CodeFacts {
    this.#code ??= this.#snapshot.code(this.file);
    return this.#code;
  }

  get declarations(): readonly Declaration[] {
    return this.#snapshot.declarations(this.file);
  }

  get isTest(): boolean {
    this.#isTest ??= roleOf(this.file.path) === "test";
    return this.#isTest;
  }

  at(expr: Expr): Expression {
    return this.code.expressions[expr] ?? NO_EXPRESSION;
  }

  /** The declarations that share this one's qualified name, if they are too many to bind one by one. */
  largeGroupOf(index: number): readonly number[] | undefined {
    const { declarations } = this;
    if (declarations.length <= MAX_NAMESAKES) return undefined;
    if (!this.#largeGroups) {
      const groups = groupBy(declarations.keys(), (at) => qualifiedName(declarations[at] as Declaration));
      const large = [...groups.values()].filter(({ length }) => length > MAX_NAMESAKES);
      this.#largeGroups = new Map(large.flatMap((group) => group.map((member) => [member, group])));
    }
    return this.#largeGroups.get(index);
  }

  /** Whether a declaration comes so late in its large group that no look-up of a member finds it. */
  isPastLimit(index: number): boolean {
    return index >= (this.largeGroupOf(index)?.[MAX_NAMESAKES] ?? Number.POSITIVE_INFINITY);
  }

  /** The references that stand directly in a declaration. */
  referencesOf(owner: number): readonly Reference[] {
    this.#byOwner ??= groupBy(this.code.references, (reference) => reference.owner);
    return this.#byOwner.get(owner) ?? [];
  }

  /** Whether a name stands where only a type can, so that no field or method hides it. */
  namesType(expr: Expr): boolean {
    if (!this.dialect.implicitSelf) return false;
    this.#typeNames ??= new Set(
      this.code.expressions.flatMap((use) => (use.kind === "instance" || use.kind === "new" ? use.of : [])),
    );
    return this.#typeNames.has(expr);
  }

  extensionsNamed(name: string): readonly Extension[] {
    this.#extensionsByName ??= groupBy(this.code.extensions, (extension) => extension.name);
    return this.#extensionsByName.get(name) ?? [];
  }

  /** The extension that a declaration is a member of, if any. */
  extensionOf(index: number): Extension | undefined {
    this.#extensionOf ??= new Map(
      this.code.extensions.flatMap((extension) => extension.members.map((member) => [member, extension])),
    );
    return this.#extensionOf.get(index);
  }
}
