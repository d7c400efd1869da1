import { untracked } from "../../base/dependencies.ts";
import { roleOf } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { type Family, familyOf } from "../../base/languages.ts";
import {
  type Callable,
  type CodeFacts,
  type Definition,
  type Expr,
  type Expression,
  type Extension,
  type Reference,
  TOP_LEVEL,
  usedBy,
} from "../../extract/code.ts";
import { type Declaration, type Import, qualifiedName } from "../../extract/facts.ts";
import { typeNamesIn } from "../../extract/outward.ts";
import { type Spellings, spellingsIn } from "../../extract/spellings.ts";
import type { OutwardUse } from "../../store/inputs.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type Dialect, dialectOf } from "./dialects.ts";

const NO_EXPRESSION: Expression = { kind: "unknown" };
/** Past this many declarations of one qualified name, each use of the name would cost too much. */
const MAX_NAMESAKES = 64;

/** A declaration or function without its place, which an edit elsewhere in its file would change. */
export type Placeless<T> = Omit<T, "line" | "column" | "start" | "end" | "signatureEnd" | "locals">;

/**
 * Look-ups in the facts of one file. Each part is decoded and indexed when it is first needed.
 *
 * Whoever reads `code` or `declarations` depends on the whole file. The other look-ups start at a declaration or a
 * name, or go on from there, so what was worked out from them outlasts an edit elsewhere in the file.
 */
export class FileIndex {
  readonly file: IndexedFile;
  readonly folder: string;
  readonly family: Family;
  readonly dialect: Dialect;
  readonly #snapshot: Snapshot;
  readonly #use: OutwardUse;
  #loadedCode: CodeFacts | undefined;
  #loadedDeclarations: readonly Declaration[] | undefined;
  #imports: readonly Import[] | undefined;
  #isTest: boolean | undefined;
  #extensionOf: Map<number, Extension> | undefined;
  #extensionsByName: Map<string, Extension[]> | undefined;
  #byName: Map<string | undefined, number[]> | undefined;
  #largeGroups: Map<number, readonly number[]> | undefined;
  #byOwner: Map<number, Reference[]> | undefined;

  constructor(snapshot: Snapshot, file: IndexedFile) {
    this.#snapshot = snapshot;
    this.#use = snapshot.outward(file);
    this.file = file;
    this.folder = folderOf(file.path);
    this.family = familyOf(file.language);
    this.dialect = dialectOf(file.language);
  }

  get code(): CodeFacts {
    this.#snapshot.contentOf(this.file);
    return this.#code;
  }

  get declarations(): readonly Declaration[] {
    return this.#snapshot.declarations(this.file);
  }

  /** What holds for the whole file, and what belongs to an expression. */
  get outward(): Pick<CodeFacts, "opened" | "forwarded" | "extensions" | "holes" | "written" | "parts"> {
    return this.#code;
  }

  /** Only an import that an expression names may be asked for its line. */
  get imports(): readonly Import[] {
    this.#imports ??= untracked(() => this.#snapshot.source.module(this.file).imports);
    return this.#imports;
  }

  get expressionCount(): number {
    return this.#code.expressions.length;
  }

  get isTest(): boolean {
    this.#isTest ??= roleOf(this.file.path) === "test";
    return this.#isTest;
  }

  at(expr: Expr): Expression {
    return this.#code.expressions[expr] ?? NO_EXPRESSION;
  }

  callableAt(index: number): Placeless<Callable> | undefined {
    return this.#code.callables[index];
  }

  declarationAt(index: number): Placeless<Declaration> | undefined {
    if (index !== TOP_LEVEL) this.#use.enter(`declaration ${index}`);
    return this.#declarations[index];
  }

  definitionAt(index: number): Definition | undefined {
    this.#use.enter(`definition ${index}`);
    return this.#code.definitions[index];
  }

  /** The declarations directly inside one. */
  membersOf(parent: number): number[] {
    this.#use.enter(`members ${parent}`);
    const declarations = this.#declarations;
    const members: number[] = [];
    // All that lies inside a declaration follows it directly.
    for (let index = parent + 1; (declarations[index]?.parent ?? TOP_LEVEL) >= parent; index++)
      if (declarations[index]?.parent === parent) members.push(index);
    return members;
  }

  declarationsNamed(name: string): readonly number[] {
    this.#use.enter(`name ${name}`);
    const declarations = this.#declarations;
    this.#byName ??= groupBy(declarations.keys(), (index) => declarations[index]?.name);
    return this.#byName.get(name) ?? [];
  }

  exported(name: string): Expr | undefined {
    this.#use.enter(`name ${name}`);
    return this.#code.exports.get(name);
  }

  /** Where the file spells one of the names, or refers to one of its own declarations. */
  spellings(names: ReadonlySet<string>, declarations: readonly number[]): Spellings {
    const { file } = this;
    if (declarations.length > 0) return spellingsIn(this.code, file.language, names, declarations);
    // Each name is a use of its own, or an edit that adds any call would count for every search.
    for (const name of names) this.#snapshot.outward(file, `uses ${name}`);
    return spellingsIn(this.#code, file.language, names);
  }

  usedBy(reference: Reference): Expr {
    return usedBy(this.#code, reference);
  }

  lineOf({ line }: Reference): number {
    this.#snapshot.contentOf(this.file);
    return line;
  }

  /** The declarations that share this one's qualified name, if they are too many to bind one by one. */
  largeGroupOf(index: number): readonly number[] | undefined {
    const declarations = this.#declarations;
    if (this.declarationsNamed(declarations[index]?.name ?? "").length <= MAX_NAMESAKES) return undefined;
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
    const { references } = this.code;
    this.#byOwner ??= groupBy(references, (reference) => reference.owner);
    return this.#byOwner.get(owner) ?? [];
  }

  /** Whether a name stands where only a type can, so that no field or method hides it. */
  namesType(expr: Expr): boolean {
    if (!this.dialect.implicitSelf) return false;
    return typeNamesIn(this.#code).has(expr);
  }

  extensionsNamed(name: string): readonly Extension[] {
    this.#extensionsByName ??= groupBy(this.#code.extensions, (extension) => extension.name);
    return this.#extensionsByName.get(name) ?? [];
  }

  /** The extension that a declaration is a member of, if any. */
  extensionOf(index: number): Extension | undefined {
    this.#extensionOf ??= new Map(
      this.#code.extensions.flatMap((extension) => extension.members.map((member) => [member, extension])),
    );
    return this.#extensionOf.get(index);
  }

  get #code(): CodeFacts {
    this.#loadedCode ??= untracked(() => this.#snapshot.source.code(this.file));
    return this.#loadedCode;
  }

  get #declarations(): readonly Declaration[] {
    this.#loadedDeclarations ??= untracked(() => this.#snapshot.source.declarations(this.file));
    return this.#loadedDeclarations;
  }
}
