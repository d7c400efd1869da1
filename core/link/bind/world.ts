import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { ImportTable } from "../import-table.ts";
import type { Modules } from "../modules.ts";
import type { Entity } from "./entity.ts";
import type { Addition } from "./extensions.ts";
import { type Cell, Memo } from "./memo.ts";
import type { Site } from "./types.ts";
import { Unit } from "./unit.ts";

/** All that the binder has read of one snapshot. */
export class World {
  readonly snapshot: Snapshot;
  readonly modules: Modules;
  readonly imports: ImportTable;
  readonly memo = new Memo();
  readonly additionCells = new Map<string, Cell<Addition>>();
  readonly #units = new Map<number, Unit>();
  readonly #postings = new Map<string, readonly IndexedFile[]>();
  readonly #methods = new Map<string, readonly Entity[]>();

  constructor(snapshot: Snapshot, modules: Modules, imports: ImportTable) {
    this.imports = imports;
    this.snapshot = snapshot;
    this.modules = modules;
  }

  unit(file: IndexedFile): Unit {
    return cached(this.#units, file.id, () => new Unit(this, file));
  }

  get filesRead(): IndexedFile[] {
    return Array.from(this.#units.values(), ({ file }) => file);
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

  /** Every method of this name in a family of languages. */
  methodsNamed(name: string, family: string): readonly Entity[] {
    return cached(this.#methods, `${family} ${name}`, () =>
      this.filesWith(TERMS.method(name))
        .map((file) => this.unit(file))
        .filter((unit) => unit.dialect.family === family)
        .flatMap((unit) => unit.entitiesNamed(name))
        .filter(({ kind, unit, index }) => kind === "method" && !unit.isSurplus(index)),
    );
  }
}
