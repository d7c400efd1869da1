import { roleOf } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import {
  type CodeFacts,
  type Expr,
  type Expression,
  type Extension,
  type Reference,
  TOP_LEVEL,
} from "../../extract/code.ts";
import { type Declaration, type Import, qualifiedName } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Dialect, dialectOf } from "./dialects.ts";
import { Entity } from "./entity.ts";
import type { Cell } from "./memo.ts";
import type { Site } from "./types.ts";
import { NONE, type Value } from "./values.ts";
import type { World } from "./world.ts";

const NO_EXPRESSION: Expression = { kind: "unknown" };
/** Past this many declarations of one qualified name, each use of the name would cost too much. */
const MAX_NAMESAKES = 64;

/** One file as the binder sees it. Each part of its facts is decoded when first needed. */
export class Unit {
  readonly world: World;
  readonly file: IndexedFile;
  readonly folder: string;
  readonly dialect: Dialect;
  readonly top: Site;
  readonly exportCells = new Map<string, Cell<Value>>();
  readonly nameCells = new Map<string, Cell<Value>>();
  /** The methods within its reach, by name. */
  readonly namesakes = new Map<string, readonly Entity[]>();
  #cells: (Cell<Value> | undefined)[] | undefined;
  #code: CodeFacts | undefined;
  #isTest: boolean | undefined;
  #byName: Map<string, number[]> | undefined;
  #extensionOf: Map<number, Extension> | undefined;
  #extensionsByName: Map<string, Extension[]> | undefined;
  #crowds: Map<number, readonly number[]> | undefined;
  #byOwner: Map<number, Reference[]> | undefined;
  #typeNames: Set<Expr> | undefined;
  readonly #entities = new Map<number, Entity>();

  constructor(world: World, file: IndexedFile) {
    this.world = world;
    this.file = file;
    this.folder = folderOf(file.path);
    this.dialect = dialectOf(file.language);
    this.top = { file, declaration: TOP_LEVEL };
  }

  get code(): CodeFacts {
    this.#code ??= this.world.snapshot.code(this.file);
    return this.#code;
  }

  /** By expression. */
  get cells(): (Cell<Value> | undefined)[] {
    this.#cells ??= new Array(this.code.expressions.length);
    return this.#cells;
  }

  get declarations(): readonly Declaration[] {
    return this.world.snapshot.declarations(this.file);
  }

  get imports(): readonly Import[] {
    return this.world.modules.factsOf(this.file).imports;
  }

  get isTest(): boolean {
    this.#isTest ??= roleOf(this.file.path) === "test";
    return this.#isTest;
  }

  at(expr: Expr): Expression {
    return this.code.expressions[expr] ?? NO_EXPRESSION;
  }

  site(index: number): Site {
    return this.entity(index)?.site ?? this.top;
  }

  entity(index: number): Entity | undefined {
    let entity = this.#entities.get(index);
    const declaration = entity ? undefined : this.declarations[index];
    if (declaration) {
      entity = new Entity(this, index, declaration);
      this.#entities.set(index, entity);
    }
    return entity;
  }

  entitiesNamed(name: string): readonly Entity[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const [index, declaration] of this.declarations.entries())
        addTo(this.#byName, declaration.name, index);
    }
    const indexes = this.#byName.get(name);
    return indexes
      ? indexes.map((index) => this.entity(index)).filter((entity) => entity !== undefined)
      : NONE;
  }

  /** All the declarations of one's qualified name, if they are too many to bind one by one. */
  crowdOf(index: number): readonly number[] | undefined {
    const { declarations } = this;
    if (declarations.length <= MAX_NAMESAKES) return undefined;
    if (!this.#crowds) {
      const groups = groupBy(declarations.keys(), (at) => qualifiedName(declarations[at] as Declaration));
      const crowds = [...groups.values()].filter(({ length }) => length > MAX_NAMESAKES);
      this.#crowds = new Map(crowds.flatMap((crowd) => crowd.map((member) => [member, crowd])));
    }
    return this.#crowds.get(index);
  }

  /** Whether a declaration comes so late in its crowd that no look-up of a member finds it. */
  isSurplus(index: number): boolean {
    return index >= (this.crowdOf(index)?.[MAX_NAMESAKES] ?? Number.POSITIVE_INFINITY);
  }

  /** The references that stand directly in a declaration. */
  referencesOf(owner: number): readonly Reference[] {
    if (!this.#byOwner) {
      this.#byOwner = new Map();
      for (const reference of this.code.references) addTo(this.#byOwner, reference.owner, reference);
    }
    return this.#byOwner.get(owner) ?? NONE;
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
    return this.#extensionsByName.get(name) ?? NONE;
  }

  /** The extension that a declaration is a member of, if any. */
  extensionOf(index: number): Extension | undefined {
    this.#extensionOf ??= new Map(
      this.code.extensions.flatMap((extension) => extension.members.map((member) => [member, extension])),
    );
    return this.#extensionOf.get(index);
  }
}
