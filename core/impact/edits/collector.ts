import { RepociteError } from "../../base/errors.ts";
import { isWithin } from "../../base/paths.ts";
import type { GitPort } from "../../ports.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Edits, Wanted } from "./edit.ts";
import { addPatch, type FilePatch } from "./patch.ts";
import { gitFailure, Repository } from "./repository.ts";
import { type Comparison, emptyTreeLike } from "./revisions.ts";
import {
  addAbsent,
  addUncompared,
  explainFailure,
  type Move,
  moveIn,
  movesOf,
  pointersInIndex,
} from "./submodules.ts";
import { unwatchedFiles, withUnwatched } from "./unwatched.ts";

/** Gathers the edits of comparisons, and follows each repository's pointers into its submodules. */
export class Collector {
  readonly found: Edits = { edits: [], boundaries: [], drifted: [] };
  /** The repositories that have turned out to be submodules. */
  readonly submodules = new Set<string>();
  readonly #snapshot: Snapshot;
  readonly #git: GitPort | undefined;
  readonly #wanted: Wanted;
  readonly #from: string;
  readonly #heads: Map<string, string | undefined>;

  /** `from` is the folder in which the command was typed. */
  constructor(snapshot: Snapshot, wanted: Wanted, from: string) {
    this.#from = from;
    this.#snapshot = snapshot;
    this.#git = snapshot.services.ports.git;
    this.#wanted = wanted;
    this.#heads = new Map(snapshot.catalog.repos.map(({ path, head }) => [path, head]));
  }

  async compare(repository: Repository, comparison: Comparison): Promise<void> {
    const { base, target } = comparison;
    const [patches, drift, { untracked, entries }] = await Promise.all([
      repository.diff(target === "staged" ? ["--cached", base] : [base, ...(target ? [target] : [])]),
      target ? repository.diff(target === "staged" ? [] : [target]) : [],
      repository.listing(),
    ]);
    const conflict = target === "staged" && entries.find(({ tag }) => /m/i.test(tag));
    if (conflict) throw inConflict(conflict.path);
    const pointers = pointersInIndex(entries);
    const isPointer = (patch: FilePatch) => pointers.has(patch.newPath ?? "") || moveIn(patch) !== undefined;
    const ofFiles = (all: FilePatch[]) =>
      all.filter((patch) => !moveIn(patch) && !(isPointer(patch) && patch.hunks.length === 0));
    const [unwatched, moves] = await Promise.all([
      unwatchedFiles(repository, entries),
      movesOf(repository, comparison, pointers, patches.filter(isPointer)),
    ]);

    if (target) {
      const differing = ofFiles(drift).flatMap(({ oldPath, newPath }) =>
        [oldPath ?? [], newPath ?? []].flat(),
      );
      for (const path of new Set([...differing, ...untracked, ...unwatched.map((file) => file.path)]))
        this.found.drifted.push(path);
    } else {
      for (const path of untracked.filter(this.#wanted)) this.found.edits.push({ path, status: "added" });
    }
    for (const patch of withUnwatched(ofFiles(patches), target ? [] : unwatched)) {
      if (!this.#isWanted(patch)) continue;
      const file = target ? undefined : this.#snapshot.fileAt(patch.newPath ?? "");
      // Git may have seen a later save than the index did.
      const isAhead = file !== undefined && !(await this.#snapshot.bytesOnDisk(file));
      const compared =
        patch.isBinary || isAhead ? await repository.asText({ ...patch, isBinary: true }, base) : patch;
      if (isAhead && !compared.isBinary && compared.hunks.length === 0 && patch.oldPath === patch.newPath)
        continue;
      await addPatch(this.#snapshot, compared, this.found, true);
    }
    for (const move of moves) await this.#follow(move, target);
  }

  /** Adds one file's part of a diff, whichever of its sides the working tree holds. */
  async add(patch: FilePatch): Promise<void> {
    if (!this.#isWanted(patch)) return;
    const move = moveIn(patch);
    if (!move) return addPatch(this.#snapshot, patch, this.found);
    const { from, to, isDirty } = move;
    if (to === undefined) return addAbsent(move, this.found);
    const submodule = this.#open(move.path);
    if (!submodule) return addUncompared(this.#snapshot, move, "There is no git to ask in it.", this.found);
    const base = from ?? emptyTreeLike(to);
    try {
      if (isDirty) await this.compare(submodule, { base, target: undefined });
      else for (const inner of await submodule.diff([base, to], 3)) await this.add(inner);
    } catch (error) {
      addUncompared(this.#snapshot, move, explainFailure(gitFailure(error).message), this.found);
    }
  }

  /** `parentTarget` is where the parent's comparison ends, which says where the submodule's does. */
  async #follow(move: Move, parentTarget: Comparison["target"]): Promise<void> {
    const { path, from, to } = move;
    const submodule = this.#open(path);
    const isWanted = this.#wanted(path);
    this.submodules.add(path);
    // The commit or staged state that was meant is then the submodule's own.
    if (submodule && parentTarget && isWithin(this.#from, path)) return;
    if (!submodule || to === undefined) {
      if (from !== to && isWanted) addAbsent(move, this.found);
      return;
    }
    const isStaged = parentTarget === "staged" && this.#heads.get(path) === to;
    const target = isStaged ? "staged" : parentTarget && to;
    try {
      await this.compare(submodule, { base: from ?? emptyTreeLike(to), target });
      if (target || from === to || !isWanted || (await submodule.contains(to))) return;
      const cause = "Its parent points to a commit that is not checked out. Run `git submodule update`.";
      addUncompared(this.#snapshot, move, cause, this.found);
    } catch (error) {
      const detail = explainFailure(gitFailure(error).message);
      if (target && from === to)
        this.found.boundaries.push({ path, reason: "repository-snapshot-mismatch", detail });
      else if (isWanted) addUncompared(this.#snapshot, move, detail, this.found);
    }
  }

  #open(path: string): Repository | undefined {
    return this.#git && this.#heads.has(path) ? new Repository(this.#snapshot, this.#git, path) : undefined;
  }

  #isWanted({ oldPath, newPath }: FilePatch): boolean {
    return [oldPath, newPath].some((path) => path !== undefined && this.#wanted(path));
  }
}

function inConflict(path: string): RepociteError {
  return new RepociteError(
    "repository-snapshot-mismatch",
    ({ argument }) =>
      `repository-snapshot-mismatch: ${path} is in conflict, so it has no staged state. Resolve it and run \`git add\`, or leave out ${argument("staged")}.`,
  );
}
