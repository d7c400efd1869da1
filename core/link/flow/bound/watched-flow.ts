import type { IndexedFile } from "../../../store/snapshot.ts";
import type { Origin } from "../../bind/index.ts";
import type { Call, FileFlow } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import { Flow } from "../flow.ts";
import { idOf } from "../local-flow.ts";
import { Recursion } from "../recursion.ts";

const MAX_NESTING = { depth: 48, steps: 20_000 };

/** Something that a value depends on, and that is not fixed yet. */
export type Variable =
  | ({ kind: "parameters" } & FunctionId)
  | { kind: "row"; table: string; rows: Origin[] }
  | { kind: "self"; type: Origin };

interface Shared {
  flow: Flow;
  nesting: Recursion;
  /** What the running `watch` has met. */
  met: Map<string, Variable> | undefined;
}

/**
 * What the cases of one flow have in common. They use its indexes, and each remembers its own trails together with the
 * variables on them, so that a remembered answer still tells `watch` what it depends on.
 */
export abstract class WatchedFlow extends Flow {
  readonly #shared: Shared;
  readonly #trails = new Map<string, { origins: Origin[]; met: Map<string, Variable> }>();

  constructor(flow: Flow) {
    super(flow.snapshot, flow.binder, flow.importTable, flow.configured);
    this.#shared =
      flow instanceof WatchedFlow
        ? flow.#shared
        : { flow, nesting: new Recursion(MAX_NESTING.depth, MAX_NESTING.steps), met: undefined };
  }

  /** The variables that a reading depends on. */
  watch(read: () => unknown): Variable[] {
    return [...this.#watch(read).values()];
  }

  override code(file: IndexedFile): FileFlow {
    return this.#shared.flow.code(file);
  }

  override callers(file: IndexedFile, callable: number): Call[] {
    return this.#shared.flow.callers(file, callable);
  }

  override variesBySubclass(value: Origin): boolean {
    return this.#shared.flow.variesBySubclass(value);
  }

  override membersOf(...type: Parameters<Flow["membersOf"]>) {
    return this.#shared.flow.membersOf(...type);
  }

  override origins(start: Origin | undefined): Origin[] {
    if (!start) return [];
    let trail = this.#trails.get(idOf(start));
    if (!trail) {
      // A value that leads to itself finds nothing there.
      const found = { origins: [] as Origin[], met: new Map<string, Variable>() };
      this.#trails.set(idOf(start), found);
      found.met = this.#watch(() => {
        found.origins = this.#shared.nesting.step(() => this.originsUntil(start, () => false));
      });
      trail = found;
    }
    for (const [key, variable] of trail.met) this.dependOn(key, variable);
    return trail.origins;
  }

  protected get nesting(): Recursion {
    return this.#shared.nesting;
  }

  protected dependOn(key: string, variable: Variable): void {
    this.#shared.met?.set(key, variable);
  }

  #watch(read: () => unknown): Map<string, Variable> {
    const [outer, met] = [this.#shared.met, new Map<string, Variable>()];
    this.#shared.met = met;
    try {
      read();
    } finally {
      this.#shared.met = outer;
    }
    return met;
  }
}
