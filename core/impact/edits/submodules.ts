import { isWithin } from "../../base/paths.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Edits } from "./edit.ts";
import type { FilePatch } from "./patch.ts";
import { type IndexEntry, type Repository, SUBMODULE_MODE } from "./repository.ts";
import type { Comparison } from "./revisions.ts";

const POINTER = /^[-+]Subproject commit ([0-9a-f]{7,64}|HEAD)(?:-dirty)?$/;

/** A submodule, and the commit that its parent points to on each side of a change. */
export interface Move {
  path: string;
  from: string | undefined;
  to: string | undefined;
}

/** A diff shows a submodule as a file of one line. */
export function moveIn({ oldPath, newPath, hunks }: FilePatch): (Move & { isDirty: boolean }) | undefined {
  const lines = hunks.length === 1 ? (hunks[0]?.lines ?? []) : [];
  if (lines.length === 0 || !lines.every((line) => POINTER.test(line))) return undefined;
  const side = (sign: string) => POINTER.exec(lines.find((line) => line[0] === sign) ?? "")?.[1];
  const isDirty = lines.some((line) => line.endsWith("-dirty"));
  return { path: newPath ?? oldPath ?? "", from: side("-"), to: side("+"), isDirty };
}

export function pointersInIndex(entries: readonly IndexEntry[]): Map<string, string> {
  return new Map(entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path, id }) => [path, id]));
}

/** Every submodule that a repository has now or on either side of a comparison, moved or not. */
export async function movesOf(
  repository: Repository,
  { base, target }: Comparison,
  staged: ReadonlyMap<string, string>,
  patches: readonly FilePatch[],
): Promise<Move[]> {
  const named = patches.flatMap(({ oldPath, newPath }) => [oldPath ?? [], newPath ?? []].flat());
  const paths = [...new Set([...staged.keys(), ...named])];
  const [before, after] = await Promise.all([
    repository.pointersIn(base, paths),
    target === undefined || target === "staged" ? staged : repository.pointersIn(target, paths),
  ]);
  return paths.map((path) => ({ path, from: before.get(path), to: after.get(path) }));
}

/** A submodule that moved, and whose files are not here to look at. */
export function addAbsent({ path, from, to }: Move, found: Edits): void {
  const status = from === undefined ? "added" : to === undefined ? "deleted" : "modified";
  const detail =
    status === "deleted"
      ? "The submodule was removed, so what used it is not known."
      : "The submodule changed, but none of it is indexed. `git submodule update --init` checks it out.";
  found.edits.push({ path, status });
  found.boundaries.push({ path, reason: "unindexed-file", detail });
}

/** A submodule whose two commits cannot be compared counts as changed throughout. */
export function addUncompared(snapshot: Snapshot, move: Move, cause: string, found: Edits): void {
  const { path } = move;
  const files = snapshot.files.filter((file) => isWithin(file.path, path));
  if (files.length === 0) {
    addAbsent(move, found);
    return;
  }
  for (const file of files) found.edits.push({ path: file.path, status: "modified" });
  const detail = `All of the submodule counts as changed. ${cause}`;
  found.boundaries.push({ path, reason: "repository-not-compared", detail });
}

/** Git's failure in a submodule, with what to do if it lacks a commit that its parent points to. */
export function explainFailure(message: string): string {
  return /bad (?:object|revision)|unknown revision/.test(message)
    ? "It lacks a commit that its parent points to. Run `git fetch` in it, with `--unshallow` if it is shallow."
    : message;
}
