import { type Expr, type Reference, UNKNOWN, WHOLE_MODULE } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { autoImportName } from "../resolvers/javascript/nuxt.ts";
import { storesIn } from "./c/function-pointers.ts";
import { resolve } from "./evaluate.ts";
import { ancestorsOf, ownersOf } from "./hierarchy.ts";
import type { Entity, Unit } from "./model.ts";
import { overriddenBy, ownMethods } from "./overrides.ts";
import { magicSpellings } from "./php/magic-names.ts";
import { aliasedBy, throughAliases } from "./targets.ts";

/** Finds every name that a declaration goes by, and the files that use one of them. */
export class ReferenceSearch {
  /** The target, and the declarations whose uses are also its uses. */
  readonly #sought = new Set<Entity>();
  /** The types whose construction runs the target. */
  readonly #constructed = new Set<Entity>();
  readonly #names = new Set<string>();
  readonly #unread = new Set<Unit>();
  /** The files that offer a target as their default export, which each importer names for itself. */
  readonly #defaultExporters = new Set<Unit>();
  readonly #references = new Map<Unit, Reference[]>();
  readonly #name: string | undefined;

  /** All the targets must have the same name. */
  constructor(targets: readonly Entity[]) {
    this.#name = targets[0]?.name;
    for (const target of targets) {
      for (const base of overriddenBy(target)) this.#sought.add(base);
      this.#seek(target);
      for (const owner of ownersOf(target))
        if (owner.unit.dialect.constructors(owner.name).includes(target.name)) this.#seekConstruction(owner);
    }
  }

  /** Each file to check, with the references that may mean a target. */
  run(): [Unit, Reference[]][] {
    for (const unit of this.#unread) {
      this.#unread.delete(unit);
      this.#read(unit);
    }
    return [...this.#references];
  }

  #seek(entity: Entity): void {
    this.#sought.add(entity);
    this.#unread.add(entity.unit);
    for (const name of magicSpellings(entity)) this.#addName(name, entity.unit);
    // What a function declares can leave it only under another name.
    if (!entity.parent?.isFunction) this.#addName(entity.name, entity.unit);
    else if (entity.kind !== "function" && !entity.isContainer) this.#addName(entity.name, entity.unit);
  }

  #seekConstruction(type: Entity): void {
    if (this.#constructed.has(type)) return;
    this.#constructed.add(type);
    this.#seek(type);
  }

  #addName(name: string, offeredBy: Unit): void {
    const { world, dialect } = offeredBy;
    const isDefault = name === WHOLE_MODULE || (dialect.hasDefaults && name === "default");
    if (isDefault ? this.#defaultExporters.has(offeredBy) : this.#names.has(name)) return;
    if (isDefault) this.#defaultExporters.add(offeredBy);
    const implied = isDefault && autoImportName(offeredBy.file.path);
    if (implied) this.#addName(implied, offeredBy);
    for (const added of isDefault ? ["default", WHOLE_MODULE] : [name]) this.#names.add(added);
    this.#unread.add(offeredBy);
    for (const file of isDefault ? importersOf(offeredBy) : world.filesMentioning(name, offeredBy)) {
      const unit = world.unit(file);
      if (unit.family === offeredBy.family) this.#unread.add(unit);
    }
  }

  #read(unit: Unit): void {
    const own = [...this.#sought].flatMap((entity) => (entity.unit === unit ? entity.index : []));
    const {
      expressions: spells,
      references,
      definitions,
      entries,
      exports,
    } = unit.spellings(this.#names, own);
    this.#references.set(unit, references);
    const meansTarget = (expr: Expr) =>
      spells.has(expr) &&
      throughAliases(resolve(unit, expr)).some(({ value }) => this.#sought.has(value.entity));

    for (const [name, expr] of exports) if (meansTarget(expr)) this.#addName(name, unit);
    for (const [field, functions] of storesIn(unit))
      if (!this.#sought.has(field) && functions.some((it) => this.#sought.has(it))) this.#seek(field);
    for (const expr of entries) {
      const entry = unit.at(expr);
      if (entry.kind === "entry" && !this.#names.has(entry.name) && meansTarget(entry.of))
        this.#addName(entry.name, unit);
    }
    for (const index of definitions) {
      const entity = unit.entity(index);
      if (!entity || this.#sought.has(entity)) continue;
      if (meansTarget(aliasedBy(entity))) this.#seek(entity);
      else if (this.#inheritsConstructor(entity, spells)) this.#seekConstruction(entity);
    }
  }

  #inheritsConstructor(type: Entity, spells: ReadonlySet<Expr>): boolean {
    if (this.#constructed.size === 0) return false;
    const { unit, definition } = type;
    const isSpelt = definition.bases.some((expr) => {
      const base = unit.at(expr);
      return spells.has(base.kind === "instance" ? base.of : UNKNOWN);
    });
    const hasOwn = ownMethods(type).some(({ name }) => name === this.#name);
    return (
      isSpelt &&
      !hasOwn &&
      ancestorsOf(type).some((base) => base.kind === "instance" && this.#constructed.has(base.entity))
    );
  }
}

function importersOf({ world, file }: Unit): IndexedFile[] {
  return Array.from(world.imports.importersOf(file.id), (id) => world.snapshot.file(id));
}
