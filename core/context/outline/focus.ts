import { addTo } from "../../base/groups.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { ImportTable } from "../../link/import-table.ts";
import { search } from "../../search/ask.ts";
import type { Scope } from "../../search/scope.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { MAP_WEIGHTS } from "./weights.ts";

const HITS = 80;
/** The hit at this place counts half as much as the first. */
const HALVING_RANK = 8;

/** How much each file and declaration bears on a query. */
export interface Focus {
  isHit(file: IndexedFile): boolean;
  onFile(file: IndexedFile): number;
  onDeclaration(file: IndexedFile, declaration: Declaration): number;
}

export const NO_FOCUS: Focus = { isHit: () => false, onFile: () => 1, onDeclaration: () => 1 };

/** Undefined if nothing matches. `scope` should hold only code. */
export async function focusOn(
  snapshot: Snapshot,
  table: ImportTable,
  query: string,
  scope: Scope,
): Promise<Focus | undefined> {
  const { hits } = await search(snapshot, { query, scope, limit: HITS });
  if (hits.length === 0) return undefined;
  const hitsByPath = new Map<string, { line: number; weight: number }[]>();
  hits.forEach(
    ({ path, line }, rank) => void addTo(hitsByPath, path, { line, weight: 1 / (1 + rank / HALVING_RANK) }),
  );

  const relevance = new Map<number, number>();
  const raise = (id: number, value: number) => relevance.set(id, Math.max(value, relevance.get(id) ?? 0));
  for (const [path, [best]] of hitsByPath) {
    const file = snapshot.fileAt(path);
    if (!file || !best) continue;
    raise(file.id, best.weight);
    for (const imported of table.importsOf(file.id)) raise(imported, best.weight * MAP_WEIGHTS.relatedFile);
  }
  return {
    isHit: ({ path }) => hitsByPath.has(path),
    onFile: ({ id }) => (relevance.get(id) ?? 0) + MAP_WEIGHTS.unrelatedFile,
    onDeclaration({ path }, { start, end }) {
      const inFile = hitsByPath.get(path) ?? [];
      // A comment just above a declaration speaks of it.
      const isHit = inFile.some(({ line }) => start - 2 <= line && line <= end);
      return isHit || inFile.length === 0 ? 1 : MAP_WEIGHTS.unmatched;
    },
  };
}
