import { cached } from "../base/remember.ts";
import type { Catalog } from "./catalog.ts";
import type { LayerName } from "./keys.ts";
import type { Layer } from "./layer.ts";
import { inPathOrder, LOOKUPS, ReadLog, SNAPSHOT_LOOKUPS } from "./reads.ts";
import { type IndexedFile, Snapshot } from "./snapshot.ts";

type Lookups = typeof SNAPSHOT_LOOKUPS;
type ArgumentsOf<F> = F extends (snapshot: Snapshot, ...args: infer Args) => unknown ? Args : never;

/**
 * The snapshot that a build of derived data is given. It answers as `source` does, and logs each read. It has
 * memos of its own, so that nothing reaches the build from a cache without having been logged.
 */
export class RecordingSnapshot extends Snapshot {
  readonly source: Snapshot;
  readonly log: ReadLog;
  readonly #layers = new Map<LayerName, Layer>();

  constructor(source: Snapshot) {
    super(source.catalog, source.segments, source.services, source.outdated, source.files);
    this.source = source;
    this.log = new ReadLog(source);
  }

  override get catalog(): Catalog {
    this.note("state");
    return super.catalog;
  }

  override get files(): readonly IndexedFile[] {
    this.note("paths");
    return super.files;
  }

  override get text(): Layer {
    return cached(this.#layers, "text", () => this.#recording("text"));
  }

  override get structure(): Layer {
    return cached(this.#layers, "structure", () => this.#recording("structure"));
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

  override read(file: IndexedFile): Promise<string | undefined> {
    return this.source.read(this.#noteContent(file.id));
  }

  override bytes(file: IndexedFile): Promise<Uint8Array | undefined> {
    return this.source.bytes(this.#noteContent(file.id));
  }

  /** `state` stands for the whole workspace, and is the safe choice for what has no lookup of its own. */
  note<Name extends keyof Lookups>(name: Name, ...args: ArgumentsOf<Lookups[Name]>): void {
    const answer = SNAPSHOT_LOOKUPS[name] as (snapshot: Snapshot, ...args: unknown[]) => unknown;
    this.log.note([name, ...args], () => answer(this.source, ...args));
  }

  #noteContent(id: number): IndexedFile {
    const file = this.file(id);
    this.log.noteContent(file.path);
    return file;
  }

  /** Facts are read through the structure layer, so they are logged here. */
  #recording(name: LayerName): Layer {
    const layer = this.source[name];
    const whole = () => {
      this.note("state");
      return layer;
    };
    return {
      has: (id) => layer.has(this.#noteContent(id).id),
      problem: (id) => layer.problem(this.#noteContent(id).id),
      record: (id, part) => layer.record(this.#noteContent(id).id, part),
      postings: (term) => {
        const postings = layer.postings(term);
        this.log.note(["term", name, term], () => inPathOrder(this.source, postings.files));
        return postings.observedBy((id) => this.#noteContent(id));
      },
      termsStartingWith: (prefix) => {
        this.note("terms", name, prefix);
        return layer.termsStartingWith(prefix);
      },
      get fileCount() {
        return whole().fileCount;
      },
      get averageLength() {
        return whole().averageLength;
      },
      get lengths() {
        return whole().lengths;
      },
    };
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
