import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, type Reference, UNKNOWN, usedBy, WHOLE_MODULE } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { autoImportName } from "../resolvers/javascript/nuxt.ts";
import { storesIn } from "./c/function-pointers.ts";
import { resolve } from "./evaluate.ts";
import { ancestorsOf, ownersOf } from "./hierarchy.ts";
import type { Entity, Unit } from "./model.ts";
import { overriddenBy, ownMethods } from "./overrides.ts";
import { magicSpellings } from "./php/magic-names.ts";
import { aliasedBy, indirectCallee, throughAliases } from "./targets.ts";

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
  readonly #spellings = new Map<Unit, Uint8Array>();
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
    return Array.from(this.#spellings, ([unit, spells]) => {
      const references = unit.code.references.filter((reference) => {
        const used = usedBy(unit.code, reference);
        return spells[used] || spells[indirectCallee(unit, used)];
      });
      return [unit, references];
    });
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
    for (const file of isDefault ? importersOf(offeredBy) : world.filesWith(TERMS.mention(name))) {
      const unit = world.unit(file);
      if (unit.family === offeredBy.family) this.#unread.add(unit);
    }
  }

  #read(unit: Unit): void {
    const spells = spellings(unit, this.#names, this.#sought);
    this.#spellings.set(unit, spells);
    const { exports, definitions } = unit.code;
    const meansTarget = (expr: Expr) =>
      spells[expr] && throughAliases(resolve(unit, expr)).some(({ value }) => this.#sought.has(value.entity));

    for (const [name, expr] of exports) if (meansTarget(expr)) this.#addName(name, unit);
    for (const [field, functions] of storesIn(unit))
      if (!this.#sought.has(field) && functions.some((it) => this.#sought.has(it))) this.#seek(field);
    for (const expr of lookupsOf(unit).entries) {
      const entry = unit.at(expr);
      if (entry.kind === "entry" && !this.#names.has(entry.name) && meansTarget(entry.of))
        this.#addName(entry.name, unit);
    }
    for (const [index, { value, bases }] of definitions.entries()) {
      const entity = spells[value] || bases.length > 0 ? unit.entity(index) : undefined;
      if (!entity || this.#sought.has(entity)) continue;
      if (meansTarget(aliasedBy(entity))) this.#seek(entity);
      else if (this.#inheritsConstructor(entity, spells)) this.#seekConstruction(entity);
    }
  }

  #inheritsConstructor(type: Entity, spells: Uint8Array): boolean {
    if (this.#constructed.size === 0) return false;
    const { unit, definition } = type;
    const isSpelt = definition.bases.some((expr) => {
      const base = unit.at(expr);
      return spells[base.kind === "instance" ? base.of : UNKNOWN];
    });
    const hasOwn = ownMethods(type).some(({ name }) => name === this.#name);
    return (
      isSpelt &&
      !hasOwn &&
      ancestorsOf(type).some((base) => base.kind === "instance" && this.#constructed.has(base.entity))
    );
  }
}

/** What a search looks up in a file. It is kept, since a trace searches the same files for many names. */
interface Lookups {
  byName: Map<string, Expr[]>;
  byDeclaration: Map<number, Expr[]>;
  imports: Expr[];
  /** For each expression, the local names and choices that stand for it. */
  users: Map<Expr, Expr[]>;
  entries: Expr[];
}

const lookups = new WeakMap<Unit, Lookups>();
const lookupsOf = (unit: Unit) => cached(lookups, unit, () => buildLookups(unit));

function buildLookups(unit: Unit): Lookups {
  const found: Lookups = {
    byName: new Map(),
    byDeclaration: new Map(),
    imports: [],
    users: new Map(),
    entries: [],
  };
  for (const [expr, expression] of unit.code.expressions.entries()) {
    const { kind } = expression;
    const parts = kind === "either" ? expression.items : kind === "bound" ? [expression.of] : undefined;
    for (const part of parts ?? []) addTo(found.users, part, expr);
    // A store hands back what its selector returns.
    const selector =
      kind === "call" && unit.dialect.hasDefaults && unit.at(expression.items.at(-1) ?? UNKNOWN);
    if (selector && selector.kind === "function")
      addTo(found.users, unit.code.callables[selector.index]?.returns ?? UNKNOWN, expr);
    const isName = kind === "member" || kind === "free" || kind === "bound" || kind === "fixture";
    if (isName) addTo(found.byName, expression.name, expr);
    else if (kind === "import") found.imports.push(expr);
    else if (kind === "declaration") addTo(found.byDeclaration, expression.index, expr);
    else if (kind === "object") for (const item of expression.items) found.entries.push(item);
  }
  for (const { assigned } of unit.code.definitions) for (const entry of assigned) found.entries.push(entry);
  return found;
}

/** Marks the expressions that end in one of the names or declarations, directly or through a local name. */
function spellings(unit: Unit, names: ReadonlySet<string>, sought: ReadonlySet<Entity>): Uint8Array {
  const { byName, byDeclaration, imports, users } = lookupsOf(unit);
  const marks = new Uint8Array(unit.code.expressions.length);
  const marked = [
    ...[...names].flatMap((name) => byName.get(name) ?? []),
    ...[...sought].flatMap((entity) => (entity.unit === unit && byDeclaration.get(entity.index)) || []),
    ...(names.has(WHOLE_MODULE) ? imports : []),
  ];
  for (const expr of marked) {
    if (marks[expr]) continue;
    marks[expr] = 1;
    for (const user of users.get(expr) ?? []) marked.push(user);
  }
  return marks;
}

function importersOf({ world, file }: Unit): IndexedFile[] {
  return Array.from(world.imports.importersOf(file.id), (id) => world.snapshot.file(id));
}
