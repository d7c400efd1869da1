/** The binder's objects, which refer to each other: a world has units, a unit has entities, and all hold values. */

import { type Family, hasTrait } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import {
  type Callable,
  type Definition,
  type Expr,
  type Extension,
  emptyDefinition,
  TOP_LEVEL,
} from "../../extract/code.ts";
import { type Declaration, type DeclarationKind, isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { ImportTable } from "../import-table.ts";
import type { Modules } from "../modules.ts";
import type { Module } from "../resolver.ts";
import type { PackageExporters } from "./exporters.ts";
import { FileIndex, type Placeless } from "./file-index.ts";
import { type Cell, type Deferred, Memo } from "./memo.ts";
import type { Hop, Origin, Site, Uncertainty } from "./types.ts";

/** The alternatives that an expression may be. An empty list means that nothing is known. */
export type Values = readonly Value[];

/** Type arguments and the like are worked out on use, which keeps their files unread. */
export type Lazy = Deferred<Value>;

/** What a type parameter, an untyped parameter or `self` stands for at one use. Undefined leaves it as it is. */
export type Substitution = (placeholder: Value) => Values | undefined;

interface Variants {
  /** A declaration that a name refers to, before `dereference` looks at its value. */
  named: {
    entity: Entity;
    via: readonly Hop[];
    pending: readonly Substitution[];
    /** The type it was looked up in, if a subtype could stand in for that. */
    receiver?: Entity | undefined;
    /** It is a member of what some callers pass. Others may pass anything. */
    isPartial?: true | undefined;
  };
  type: { entity: Entity };
  /** With an `origin` it was constructed there, so its type is exact and no override applies. */
  instance: {
    entity: Entity;
    typeArguments: readonly Lazy[];
    isSelf?: true;
    isPartial?: true;
    origin?: Origin;
  };
  super: { entity: Entity };
  function: { unit: Unit; callable: number; pending: readonly Substitution[]; entity?: Entity };
  /** A method of the language's own collections. `callback` is what it passes to a function it is given. */
  native: { result(argument: (position: number) => Values): Values; callback?: readonly Lazy[] };
  module: { module: Module; from: Unit; via: readonly Hop[] };
  /** Past the first `knownSteps` steps of the path it may be anything, even from the workspace. */
  external: {
    module: string;
    path: readonly string[];
    origin?: Origin;
    knownSteps?: number | undefined;
    typeArguments?: readonly Lazy[] | undefined;
  };
  object: { unit: Unit; expr: number; pending: readonly Substitution[] };
  list: { items: readonly Lazy[]; origin?: Origin };
  /** A map has keys of its own. With `eloquent` it is a query for models, a relation to one, or models that are loaded. */
  collection: { element: Lazy; key?: Lazy | undefined; eloquent?: "query" | "to-one" | "loaded" };
  typeParameter: { name: string; constraint: Lazy };
  /** A parameter with no declared type. */
  parameter: { unit: Unit; callable: number; position: number };
  string: { text: string };
  builtin: object;
}

export type ValueOf<Kind extends keyof Variants> = { kind: Kind; doubt?: Uncertainty } & Variants[Kind];
export type Value = { [Kind in keyof Variants]: ValueOf<Kind> }[keyof Variants];

/** An extension, with the type that it was found to extend. */
export interface BoundExtension {
  type: Entity;
  unit: Unit;
  extension: Extension;
}

/**
 * The two functions through which evaluation recurses. They are built from most files of this folder, so those
 * files call them through the world and do not import them.
 */
export interface Evaluator {
  /** What a compound expression means. Call `resolve`, which keeps the result. */
  meaningOf(unit: Unit, expr: Expr): Values;
  /** What `of.name` means in the code of `unit`. */
  memberOf(unit: Unit, of: Values, name: string): Values;
}

/** All that the binder has read of one snapshot. */
export class World {
  readonly snapshot: Snapshot;
  readonly modules: Modules;
  readonly imports: ImportTable;
  readonly packageExporters: PackageExporters;
  readonly evaluator: Evaluator;
  readonly memo = new Memo();
  readonly extensionCells = new Map<string, Cell<BoundExtension>>();
  readonly #units = new Map<number, Unit>();
  readonly #postings = new Map<string, readonly IndexedFile[]>();
  readonly #linked = new Map<string, ReadonlySet<string>>();
  readonly #methods = new Map<string, readonly Entity[]>();

  constructor(
    snapshot: Snapshot,
    modules: Modules,
    imports: ImportTable,
    packageExporters: PackageExporters,
    evaluator: Evaluator,
  ) {
    this.packageExporters = packageExporters;
    this.evaluator = evaluator;
    this.imports = imports;
    this.snapshot = snapshot;
    this.modules = modules;
  }

  unit(file: IndexedFile): Unit {
    return cached(this.#units, file.id, () => new Unit(this, file));
  }

  entity({ file, declaration }: Site): Entity | undefined {
    return this.unit(file).entity(declaration);
  }

  /** The files that have one of `TERMS`, in path order. */
  filesWith(term: string): readonly IndexedFile[] {
    return cached(this.#postings, term, () => {
      const ids = this.snapshot.structure.postings(term).files.toSorted((a, b) => a - b);
      return ids.map((id) => this.snapshot.file(id));
    });
  }

  /** The files that spell a name, less those that no import could lead from to what `home` declares, or back. */
  filesMentioning(name: string, home: Unit): readonly IndexedFile[] {
    const files = this.filesWith(TERMS.mention(name));
    const { repo, language } = home.file;
    // In other languages a qualified name needs no import.
    if (!hasTrait(language, "needsImports") && language !== "go") return files;
    const linked = () =>
      cached(this.#linked, repo, () => new Set(this.imports.reposLinkedTo(repo, this.snapshot)));
    return files.filter((file) => file.repo === repo || linked().has(file.repo));
  }

  /** Every method of this name in a family of languages. */
  methodsNamed(name: string, family: Family): readonly Entity[] {
    return cached(this.#methods, `${family} ${name}`, () =>
      this.filesWith(TERMS.method(name))
        .map((file) => this.unit(file))
        .filter((unit) => unit.family === family)
        .flatMap((unit) => unit.entitiesNamed(name))
        .filter(({ kind, unit, index }) => kind === "method" && !unit.isPastLimit(index)),
    );
  }
}

/** One file, with what has been worked out about it. */
export class Unit extends FileIndex {
  readonly world: World;
  readonly top: Site;
  readonly exportCells = new Map<string, Cell<Value>>();
  readonly nameCells = new Map<string, Cell<Value>>();
  /** By name, the methods that its code can reach. */
  readonly namesakes = new Map<string, readonly Entity[]>();
  readonly #entities = new Map<number, Entity>();
  #cells: (Cell<Value> | undefined)[] | undefined;

  constructor(world: World, file: IndexedFile) {
    super(world.snapshot, file);
    this.world = world;
    this.top = { file, declaration: TOP_LEVEL };
  }

  /** By expression. */
  get cells(): (Cell<Value> | undefined)[] {
    this.#cells ??= new Array(this.expressionCount);
    return this.#cells;
  }

  site(index: number): Site {
    return this.entity(index)?.site ?? this.top;
  }

  entity(index: number): Entity | undefined {
    let entity = this.#entities.get(index);
    const declaration = entity ? undefined : this.declarationAt(index);
    if (declaration) {
      entity = new Entity(this, index, declaration);
      this.#entities.set(index, entity);
    }
    return entity;
  }

  entitiesNamed(name: string): readonly Entity[] {
    return this.declarationsNamed(name).flatMap((index) => this.entity(index) ?? []);
  }
}

const NO_DEFINITION = emptyDefinition();

/** One declaration. There is one object for each, so they compare by identity. */
export class Entity {
  readonly unit: Unit;
  readonly index: number;
  readonly declaration: Placeless<Declaration>;
  readonly name: string;
  readonly kind: DeclarationKind;
  readonly site: Site;
  #definition: Definition | undefined;
  #cells: Map<string, Cell<Value>> | undefined;

  constructor(unit: Unit, index: number, declaration: Placeless<Declaration>) {
    this.unit = unit;
    this.index = index;
    this.declaration = declaration;
    this.name = declaration.name;
    this.kind = declaration.kind;
    this.site = { file: unit.file, declaration: index };
  }

  get definition(): Definition {
    this.#definition ??= this.unit.definitionAt(this.index) ?? NO_DEFINITION;
    return this.#definition;
  }

  /** Its parameters and result, if its value is a function. */
  get callable(): Placeless<Callable> | undefined {
    const value = this.unit.at(this.definition.value);
    return value.kind === "function" ? this.unit.callableAt(value.index) : undefined;
  }

  get parent(): Entity | undefined {
    return this.unit.entity(this.declaration.parent ?? TOP_LEVEL);
  }

  /** What is declared directly inside it. */
  get children(): Entity[] {
    return this.unit.membersOf(this.index).flatMap((index) => this.unit.entity(index) ?? []);
  }

  /** Whether it has members: a type or a declared namespace. */
  get isContainer(): boolean {
    return isType(this.kind) || this.kind === "module";
  }

  get isFunction(): boolean {
    return this.kind === "function" || this.kind === "method";
  }

  /** Whether it is a method that runs when it is read: a getter or a property. */
  get isAccessor(): boolean {
    return this.kind === "method" && this.unit.at(this.definition.value).kind === "call";
  }

  /** Works out one of its properties, once. */
  remember(key: string, compute: () => readonly Value[]): readonly Value[] {
    this.#cells ??= new Map();
    return this.unit.world.memo.keyed(this.#cells, key, compute);
  }
}
