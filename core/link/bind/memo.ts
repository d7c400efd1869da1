import { type Dependency, dependOn, enter, leave } from "../../base/dependencies.ts";

/** Fixed limits, so that what is cut off does not depend on a runtime's stack or speed. */
const MAX_DEPTH = 200;
const MAX_STEPS = 200_000;

const NOTHING: readonly never[] = [];
const CUT = -1;

declare const BOUNDED: unique symbol;

/** A lazy result. Only a memo creates these, so one that depends on itself always terminates. */
export type Deferred<T> = (() => readonly T[]) & { readonly [BOUNDED]: true };

/** Wraps a result that is already known, which cannot recurse. */
export const precomputed = <T>(result: readonly T[]) => (() => result) as Deferred<T>;

/** One result to be worked out, which may depend on other cells and on itself. */
export class Cell<T = unknown> {
  readonly compute: () => readonly T[];
  result: readonly T[] | undefined;
  /** What `result` was worked out from. */
  dependency: Dependency | undefined;
  /** How deep working out `result` went. */
  height = 0;
  /** The cycles that `result` rests on, each known by the cell at which it was entered. */
  cycles: readonly Cell[] = NOTHING;
  /** The cycles it has been part of. */
  partOf: readonly Cell[] = NOTHING;
  /** How many cells of the cycle entered here are being worked out. */
  openMembers = 0;
  /** Its number in the order of visits, while it is being worked out. */
  visit = 0;
  /** A result that holds only until the cycle or the query that it came from is finished. */
  draft: { result: readonly T[]; oldest: number; depth: number; dependency?: Dependency } | undefined;

  constructor(compute: () => readonly T[]) {
    this.compute = compute;
  }
}

/**
 * Works out cells and keeps their results. A cell that needs itself, or lies too deep, reads as empty. A result
 * is reused only where working it out again would give the same, so the order of queries never shows.
 * Every recursion of the binder passes through a cell, which is what bounds it.
 */
export class Memo {
  #depth = 0;
  #steps = 0;
  #visits = 0;
  /** The earliest unfinished visit that the present cell has depended on, or `CUT`. */
  #oldest = Number.POSITIVE_INFINITY;
  #height = 0;
  #cycles: readonly Cell[] = NOTHING;
  /** What the cell that was last worked out depends on. */
  #latest: Dependency | undefined;
  readonly #drafts: Cell[] = [];

  read<T>(cell: Cell<T>): readonly T[] {
    if (cell.visit > 0) return this.#unfinished(cell.visit, NOTHING);
    if (cell.result && this.#holdsHere(cell)) {
      this.#restOn(cell.height, cell.cycles);
      dependOn(cell.dependency);
      return cell.result;
    }
    const { draft } = cell;
    if (draft && (draft.oldest !== CUT || this.#depth >= draft.depth)) {
      dependOn(draft.dependency);
      return this.#unfinished(draft.oldest, draft.result);
    }
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth >= MAX_DEPTH || ++this.#steps > MAX_STEPS) return this.#unfinished(CUT, NOTHING);
    return this.#work(cell);
  }

  /** A function that works out its result once. */
  lazy<T>(compute: () => readonly T[]): Deferred<T> {
    let cell: Cell<T> | undefined;
    return (() => {
      cell ??= new Cell(compute);
      return this.read(cell);
    }) as Deferred<T>;
  }

  /** One step of a recursion that has no result worth keeping. */
  step<T>(compute: () => readonly T[]): readonly T[] {
    return this.read(new Cell(compute));
  }

  /** Reads the cell that `cells` keeps for `key`. */
  keyed<Key, T>(cells: Map<Key, Cell<T>>, key: Key, compute: () => readonly T[]): readonly T[] {
    let cell = cells.get(key);
    if (!cell) {
      cell = new Cell(compute);
      cells.set(key, cell);
    }
    return this.read(cell);
  }

  #holdsHere({ height, cycles }: Cell): boolean {
    if (this.#depth + height > MAX_DEPTH) return false;
    for (const cycle of cycles) if (cycle.openMembers > 0) return false;
    return true;
  }

  #unfinished<T>(visit: number, result: readonly T[]): readonly T[] {
    this.#oldest = Math.min(this.#oldest, visit);
    return result;
  }

  #restOn(height: number, cycles: readonly Cell[]): void {
    if (this.#depth === 0) return;
    this.#height = Math.max(this.#height, height);
    this.#cycles = union(this.#cycles, cycles);
  }

  #work<T>(cell: Cell<T>): readonly T[] {
    const outerOldest = this.#oldest;
    const outerHeight = this.#height;
    const outerCycles = this.#cycles;
    const firstDraft = this.#drafts.length;
    const visit = ++this.#visits;
    this.#oldest = Number.POSITIVE_INFINITY;
    this.#height = 0;
    this.#cycles = NOTHING;

    const result = this.#compute(cell, visit);
    const dependency = this.#latest;
    const oldest = this.#oldest;
    const height = this.#height + 1;
    const cycles = oldest === visit ? [...this.#cycles, cell] : this.#cycles;
    if (oldest >= visit) {
      cell.result = result;
      cell.dependency = dependency;
      cell.height = height;
      cell.cycles = cycles;
      this.#dropDrafts(firstDraft, cell);
    } else if (this.#depth === 0) {
      this.#dropDrafts(firstDraft);
    } else {
      cell.draft = { result, oldest, depth: this.#depth, dependency };
      this.#drafts.push(cell);
    }

    this.#oldest = oldest < visit ? Math.min(outerOldest, oldest) : outerOldest;
    this.#height = outerHeight;
    this.#cycles = outerCycles;
    this.#restOn(height, cycles);
    return result;
  }

  #compute<T>(cell: Cell<T>, visit: number): readonly T[] {
    const { partOf } = cell;
    for (const cycle of partOf) cycle.openMembers++;
    cell.visit = visit;
    this.#depth++;
    enter();
    try {
      return cell.compute();
    } finally {
      this.#latest = leave();
      dependOn(this.#latest);
      this.#depth--;
      cell.visit = 0;
      for (const cycle of partOf) cycle.openMembers--;
    }
  }

  #dropDrafts(first: number, cycle?: Cell): void {
    if (this.#drafts.length === first) return;
    for (const member of this.#drafts.splice(first)) {
      member.draft = undefined;
      if (cycle) member.partOf = union(member.partOf, [cycle]);
    }
  }
}

function union(known: readonly Cell[], more: readonly Cell[]): readonly Cell[] {
  if (more.length === 0 || known === more) return known;
  return known.length === 0 ? more : [...new Set([...known, ...more])];
}
