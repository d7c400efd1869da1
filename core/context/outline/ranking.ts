import { addTo } from "../../base/groups.ts";
import { type Declaration, isType } from "../../extract/facts.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { Modules } from "../../link/modules.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type Focus, NO_FOCUS } from "./focus.ts";
import { Usage } from "./usage.ts";
import { MAP_WEIGHTS } from "./weights.ts";

export interface Entry {
  file: IndexedFile;
  declaration: Declaration;
  /** The declaration that it lies in, which must be shown with it. */
  holder?: Declaration | undefined;
  score: number;
}

/** Ranks the declarations that are worth a line in the map. */
export class Ranking {
  readonly #snapshot: Snapshot;
  readonly #table: ImportTable;
  readonly #modules: Modules;
  readonly #focus: Focus;
  readonly #usage: Usage;

  constructor(snapshot: Snapshot, table: ImportTable, modules: Modules, focus: Focus) {
    this.#snapshot = snapshot;
    this.#table = table;
    this.#modules = modules;
    this.#focus = focus;
    this.#usage = new Usage(snapshot, table, modules);
  }

  /** The best first, from the `fileCount` most promising files. Tests appear if they match the query or are all there is. */
  entries(files: readonly IndexedFile[], fileCount: number): Entry[] {
    const isSource = (file: IndexedFile) => this.#usage.roleOf(file) === "source";
    const wanted = files.filter((file) => isSource(file) || this.#focus.isHit(file));
    const promising = (wanted.length > 0 ? wanted : files).map((file) => {
      const { size } = this.#snapshot.contentOf(file);
      // Files of one package use each other without imports, so imports alone would pass over them.
      const company = Math.log1p(this.#modules.packageOf(file).length - 1) * Math.log1p(size / 1000);
      const weight = this.#focus.onFile(file) * (isSource(file) ? 1 : MAP_WEIGHTS.sideHit);
      return {
        file,
        weight,
        score: weight * (this.#table.centrality(file.id) + company / 20 + size / 1e7),
      };
    });
    const chosen = this.#levelled(promising).slice(0, fileCount);
    return this.#levelled(chosen.flatMap(({ file, weight }) => this.#entriesOf(file, weight)));
  }

  #entriesOf(file: IndexedFile, relevance: number): Entry[] {
    const declarations = this.#snapshot.declarations(file);
    const standing = MAP_WEIGHTS.anyFile + this.#table.centrality(file.id);
    const fileWeight =
      relevance * standing * (this.#snapshot.contentOf(file).size / 1000) ** MAP_WEIGHTS.fileSize;
    const usesOf = this.#usage.of(file);
    const worth = (declaration: Declaration) => {
      const { kind, exported, start, end } = declaration;
      const isVariable = kind === "variable" || kind === "constant";
      const weight = (isVariable ? MAP_WEIGHTS.variable : 1) * (exported ? 1 : MAP_WEIGHTS.unexported);
      const focus = this.#focus.onDeclaration(file, declaration);
      return (
        focus *
        weight *
        (Math.log1p(usesOf(declaration)) ** MAP_WEIGHTS.contrast +
          MAP_WEIGHTS.length * Math.log(end - start + 2))
      );
    };

    const entries = new Map<string, Entry>();
    for (const declaration of declarations) {
      const { name, kind, parent, container } = declaration;
      const holder = parent === undefined ? undefined : declarations[parent];
      const key = container ? `${container}.${name}` : name;
      if (isLocal(declaration, declarations) || kind === "field" || entries.has(key)) continue;
      // A common member name is mentioned for many reasons, so a member never outranks its type.
      const ceiling = entries.get(container ?? "");
      const own = fileWeight * worth(declaration);
      const isMember = container !== undefined && holder?.kind !== "module";
      const score = isMember
        ? MAP_WEIGHTS.member * Math.min(own, ceiling?.score ?? own * MAP_WEIGHTS.member)
        : own;
      entries.set(key, { file, declaration, holder: holder?.kind === "module" ? undefined : holder, score });
    }
    const ranked = [...entries.values()].sort((a, b) => b.score - a.score);
    return ranked.map((entry, place) => ({
      ...entry,
      score: entry.score / (1 + place * MAP_WEIGHTS.crowding),
    }));
  }

  /** Sorted, the best first. Without a query, each repository is weighed partly against its own best. */
  #levelled<T extends { file: IndexedFile; score: number }>(items: readonly T[]): T[] {
    const byRepo = new Map<string, T[]>();
    for (const item of items) addTo(byRepo, this.#focus === NO_FOCUS ? item.file.repo : "", item);
    const levelled = [...byRepo.values()].flatMap((group) => {
      const best = group.reduce((most, { score }) => Math.max(most, score), Number.MIN_VALUE);
      return group.map((item) => ({ ...item, score: item.score / best ** MAP_WEIGHTS.levelling }));
    });
    return levelled.sort((a, b) => b.score - a.score || a.file.id - b.file.id);
  }
}

function isLocal({ parent }: Declaration, declarations: readonly Declaration[]): boolean {
  for (let holder = declarations[parent ?? -1]; holder; holder = declarations[holder.parent ?? -1]) {
    if (!isType(holder.kind) && holder.kind !== "module") return true;
  }
  return false;
}
