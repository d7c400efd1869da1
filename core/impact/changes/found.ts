import type { ImpactChange } from "../../api/index.ts";
import { isFirst } from "../../base/groups.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Operation } from "../../system/http/index.ts";
import type { Use } from "../reach/use.ts";
import type { Seed } from "../reach/walk.ts";
import type { Boundary } from "../unseen/boundary.ts";
import { LIMITS } from "../weights.ts";

/** The changes that were read from the edits, and where each enters the code. */
export class Found {
  readonly changes: ImpactChange[] = [];
  readonly seeds: Seed[] = [];
  readonly operations: { change: ImpactChange; operation: Operation }[] = [];
  readonly boundaries: Boundary[] = [];
  /** Whether so many files changed that each cannot have searches of its own. */
  readonly isSweeping: boolean;
  readonly #searches = new Set<string>();
  #columns = 0;

  constructor(edits: number) {
    this.isSweeping = edits > LIMITS.filesSearchedFor;
  }

  /** Counts a search for the uses of a column, and tells whether it may still be made. */
  maySearchColumn(): boolean {
    return ++this.#columns <= LIMITS.columns;
  }

  /** Whether a search for users is made for the first time. Another change gains nothing from the same seeds. */
  isFirst(search: string): boolean {
    return isFirst(this.#searches, search);
  }

  add(change: ImpactChange, uses: Iterable<Use> = []): void {
    this.changes.push(change);
    this.seed(change, uses);
  }

  seed(change: ImpactChange, uses: Iterable<Use>): void {
    for (const use of uses) this.seeds.push({ change, use });
  }
}

export function changedAt(user: Site, line: number): Use {
  return { user, line, relation: "changed", chance: 1 };
}
