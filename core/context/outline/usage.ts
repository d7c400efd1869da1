import { type FileRole, roleOf } from "../../base/file-role.ts";
import { relativeTo } from "../../base/paths.ts";
import type { Declaration } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { Modules } from "../../link/modules.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { MAP_WEIGHTS } from "./weights.ts";

/**
 * Estimates how widely a declaration is used, from the files that mention its name and can reach its file.
 * Binding every mention would be exact, but would read the whole workspace.
 */
export class Usage {
  readonly #snapshot: Snapshot;
  readonly #table: ImportTable;
  readonly #modules: Modules;
  readonly #roles: (FileRole | undefined)[] = [];
  readonly #postings = new Map<string, readonly number[]>();

  constructor(snapshot: Snapshot, table: ImportTable, modules: Modules) {
    this.#snapshot = snapshot;
    this.#table = table;
    this.#modules = modules;
  }

  roleOf({ id, path, repo }: IndexedFile): FileRole {
    const role = this.#roles[id] ?? roleOf(relativeTo(repo, path));
    this.#roles[id] = role;
    return role;
  }

  /** Gives the weighted number of files that use each declaration of `file`. */
  of(file: IndexedFile): (declaration: Declaration) => number {
    const importers = new Set(this.#table.importersOf(file.id));
    const near = new Set([...importers, ...this.#modules.packageOf(file).map(({ id }) => id)]);
    const isBehindBarrel = (user: number) =>
      this.#table.importsOf(user).some((imported) => near.has(imported));

    return ({ name }) => {
      const declaring = [...this.#filesWith(TERMS.method(name)), ...this.#filesWith(TERMS.export(name))];
      // A file that imports this one and offers the name is most likely passing it on.
      const namesakes = declaring.filter((id) => !importers.has(id) && this.#isSource(id)).length;
      const mentions = this.#filesWith(TERMS.mention(name));
      let uses = 0;
      for (const id of mentions) {
        if (id === file.id) continue;
        const user = this.#snapshot.file(id);
        const weight = this.#isSource(id) ? 1 : MAP_WEIGHTS.sideUser;
        if (near.has(id)) uses += weight / Math.sqrt(Math.max(1, namesakes));
        else if (isBehindBarrel(id)) uses += (weight * MAP_WEIGHTS.indirectUser) / Math.max(1, namesakes);
        else if (namesakes === 1 && user.language === file.language && user.repo === file.repo) {
          uses += weight * MAP_WEIGHTS.unlinkedUser;
        }
      }
      return uses;
    };
  }

  #isSource(id: number): boolean {
    return this.roleOf(this.#snapshot.file(id)) === "source";
  }

  #filesWith(term: string): readonly number[] {
    const files =
      this.#postings.get(term) ?? this.#snapshot.structure.postings(term).files.toSorted((a, b) => a - b);
    this.#postings.set(term, files);
    return files;
  }
}
