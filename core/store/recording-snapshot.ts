import { untracked } from "../base/dependencies.ts";
import type { CodeFacts } from "../extract/code.ts";
import type { Declaration } from "../extract/facts.ts";
import type { OutwardUse } from "./inputs.ts";
import type { LayerName } from "./keys.ts";
import type { SegmentLayer } from "./layer.ts";
import { LOOKUPS, ReadLog, SNAPSHOT_LOOKUPS } from "./reads.ts";
import { type IndexedFile, type Places, Snapshot } from "./snapshot.ts";

type Lookups = typeof SNAPSHOT_LOOKUPS;
type ArgumentsOf<F> = F extends (snapshot: Snapshot, ...args: infer Args) => unknown ? Args : never;

/**
 * The snapshot that a build of derived data is given. It answers as `source` does, and logs each read. It has
 * memos of its own, so that nothing reaches the build from a cache without having been logged.
 */
export class RecordingSnapshot extends Snapshot {
  readonly log: ReadLog;
  readonly #source: Snapshot;

  constructor(source: Snapshot) {
    super(
      untracked(() => source.catalog),
      source.segments,
      source.services,
      source.outdated,
      source.revision,
      source.queries,
    );
    this.#source = source;
    this.log = new ReadLog(source);
  }

  override get source(): Snapshot {
    return this.#source;
  }

  override get files(): readonly IndexedFile[] {
    this.note("paths");
    return super.files;
  }

  override get repos(): readonly string[] {
    this.noteWhole();
    return super.repos;
  }

  override get keepsResults(): boolean {
    return false;
  }

  override lighten(): number {
    return this.source.lighten();
  }

  override unobserved(name: LayerName): SegmentLayer {
    return this.source.unobserved(name);
  }

  override fileAt(path: string): IndexedFile | undefined {
    this.note("path", path);
    return this.source.fileAt(path);
  }

  override filesMatching(pattern: RegExp | string): readonly IndexedFile[] {
    if (typeof pattern === "string") this.note("paths-with", pattern);
    else this.note("paths-matching", pattern.source, pattern.flags);
    return this.source.filesMatching(pattern);
  }

  override declarations(file: IndexedFile): readonly Declaration[] {
    this.noteContent(file.id);
    return this.source.declarations(file);
  }

  override code(file: IndexedFile): CodeFacts {
    this.noteContent(file.id);
    return this.source.code(file);
  }

  override byPlaces<T>(compute: (places: Places) => T): T {
    return this.memo(compute);
  }

  override noteWhole(): void {
    this.note("state");
  }

  note<Name extends keyof Lookups>(name: Name, ...args: ArgumentsOf<Lookups[Name]>): void {
    const answer = SNAPSHOT_LOOKUPS[name] as (snapshot: Snapshot, ...args: unknown[]) => unknown;
    this.log.note([name, ...args], () => answer(this.source, ...args));
  }

  protected override newOutwardUse(file: IndexedFile): OutwardUse {
    return this.log.noteOutward(file);
  }

  protected override noteContent(id: number): void {
    this.log.noteContent(this.file(id));
  }

  protected override noteCounts(files: readonly number[]): void {
    for (const id of files) this.noteContent(id);
  }

  protected override noteTerm(layer: LayerName, term: string): void {
    this.note("term", layer, term);
  }

  protected override notePrefix(layer: LayerName, prefix: string): void {
    this.note("terms", layer, prefix);
  }
}

/**
 * Declares a function of the workspace that is logged as one read, in place of all that it looks at. Derived data
 * then outlasts any change that leaves its answer the same. Its arguments and answer must be JSON, but the answer
 * may hold files.
 */
export function defineLookup<Args extends unknown[], Answer>(
  name: string,
  open: (snapshot: Snapshot) => Promise<(...args: Args) => Answer>,
): typeof open {
  LOOKUPS.set(name, (snapshot) => snapshot.memo(open));
  return async (snapshot) => {
    if (!(snapshot instanceof RecordingSnapshot)) return snapshot.memo(open);
    const answerFor = await snapshot.source.memo(open);
    return (...args) => {
      const answer = answerFor(...args);
      snapshot.log.note([name, ...args], () => answer);
      return answer;
    };
  };
}
