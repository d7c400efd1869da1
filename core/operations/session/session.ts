import { RepociteError } from "../../base/errors.ts";
import { counted, formatCount } from "../../base/printable.ts";
import type { DiscoveryMode } from "../../discover/inventory.ts";
import type { Ports } from "../../ports.ts";
import { CorruptSegment } from "../../store/checked-file.ts";
import { loadHasher } from "../../store/hash.ts";
import { Indexer, type Refresh, type RefreshOptions } from "../../store/indexer.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { Background } from "./background.ts";
import { Batches } from "./batches.ts";
import type { Host } from "./host.ts";
import { type Lease, type LeaseOptions, SharedRefresh } from "./shared-refresh.ts";
import { type Query, WorkingCopy } from "./working-copy.ts";

/** A query is run again when the index turns out damaged, or a file changes under it, but not for ever. */
const QUERY_ATTEMPTS = 3;

export interface QueryOptions extends LeaseOptions {
  warn(message: string): void;
}

export interface Connection {
  ports: Ports;
  indexer: Indexer;
  refreshes: SharedRefresh;
  /** Why there is no cache although one was wanted. */
  cacheProblem?: string;
}

type Answer<T> = (snapshot: Snapshot) => Promise<T>;
/** Names the files that an answer needs parsed. A query without one needs them all. */
type Needs = (snapshot: Snapshot) => Promise<readonly IndexedFile[]>;

/** One open workspace: what every operation runs against. */
export class Session {
  readonly host: Host;
  readonly discovery: DiscoveryMode;
  readonly background = new Background(async () => (await (await this.connect()).indexer.current()).snapshot);
  readonly #batches = new Batches();
  #connection: Promise<Connection> | undefined;
  #working: WorkingCopy | undefined;

  constructor(host: Host, discovery: DiscoveryMode = "auto") {
    this.host = host;
    this.discovery = discovery;
  }

  connect(): Promise<Connection> {
    this.#connection ??= loadHasher().then((hasher) => {
      const connection = this.host.connect();
      const indexer = new Indexer(connection.ports, hasher);
      return { ...connection, indexer, refreshes: new SharedRefresh(indexer, this.discovery) };
    });
    return this.#connection;
  }

  /** Brings the index up to date, and lends the outcome to `use`. */
  async refresh<T>(
    options: QueryOptions,
    check: RefreshOptions["check"],
    use: (refresh: Refresh) => Promise<T>,
  ): Promise<T> {
    const connection = await this.connect();
    const { signal, onProgress } = options;
    const refresh = await connection.refreshes.run({ check, signal, onProgress });
    try {
      warnOfState(options, connection, refresh);
      return await use(refresh);
    } finally {
      refresh.snapshot.release();
      refresh.previous?.release();
    }
  }

  /** Answers from an index that matches the files, or with `refresh: false` from the one that is stored. */
  async query<T>(options: QueryOptions, refresh: boolean, answer: Answer<T>, needs?: Needs): Promise<T> {
    if (!refresh || this.host.isFixed) return this.#queryStored(options, answer, needs);
    const ask = () => this.#queryFresh(options, answer, needs);
    return needs ? this.#batches.other(ask) : ask();
  }

  async #queryFresh<T>(options: QueryOptions, answer: Answer<T>, needs: Needs | undefined): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const isLast = attempt === QUERY_ATTEMPTS;
      const running = { signal: options.signal, freshSince: Date.now() };
      const connection = await this.connect();
      const tolerance = {
        mayLag: options.served === true && attempt === 1,
        mayBePartial: needs !== undefined,
      };
      let lease = await connection.refreshes.lease(options, tolerance);
      if (!needs && !lease.lagging && this.#batches.mustWait(lease.snapshot.revision)) {
        lease.snapshot.release();
        await this.#batches.next(options.signal);
        lease = await connection.refreshes.lease(options, tolerance);
      }
      const { snapshot, lagging } = lease;
      try {
        const work = () => this.#answer(snapshot, running, answer, needs);
        const result = await (needs ? work() : this.#batches.linking(snapshot.revision, work));
        if (snapshot.outdated.size > 0 && !lagging && !isLast) continue;
        warnOfState(options, connection, lease);
        warnOfOutdated(options, snapshot);
        return result;
      } catch (error) {
        // What the previous snapshot refuses, such as a new file's path, the next may answer.
        if (isLast || options.signal?.aborted || !(lagging || isTransient(error))) throw error;
        if (error instanceof CorruptSegment) await connection.indexer.discardDamaged();
      } finally {
        snapshot.release();
      }
    }
  }

  /** Brings the index up to date ahead of the first query. A failure is left for that query to report. */
  async prepare(signal?: AbortSignal): Promise<void> {
    const options = { signal, warn() {} };
    const nothing = async () => [];
    // The text of a very large workspace comes first, so that searches are answered while it is parsed.
    const isPartial = await this.query(options, true, async (it) => it.isPartial, nothing).catch(() => false);
    if (isPartial) await this.query(options, true, nothing).catch(() => undefined);
  }

  /** Differs whenever a file or a repository's commit does. It costs one freshness check. */
  version(): Promise<string> {
    const versionOf = async ({ catalog, services }: Snapshot) =>
      services.hasher.hex(JSON.stringify([catalog.fingerprint, catalog.repos]));
    return this.query({ served: true, warn() {} }, true, versionOf, async () => []);
  }

  /** Lets go of the index. A later call opens it again. */
  async close(): Promise<void> {
    await this.background.stop();
    const connection = this.#connection;
    this.#connection = undefined;
    this.#working = undefined;
    await (await connection)?.refreshes.settle();
    await (await connection)?.indexer.close();
  }

  async #answer<T>(
    snapshot: Snapshot,
    query: Query,
    answer: Answer<T>,
    needs: Needs | undefined,
  ): Promise<T> {
    if (!usable(snapshot).isPartial) return this.#work(snapshot, query, answer);
    if (!needs) throw partlyParsed();
    const waiting = (await this.#work(snapshot, query, needs)).filter((file) => snapshot.awaitsParsing(file));
    if (waiting.length === 0) return this.#work(snapshot, query, answer);
    const extended = await (await this.connect()).indexer.withParsed(snapshot, waiting);
    try {
      return await this.#work(extended, query, answer);
    } finally {
      extended.release();
    }
  }

  /** Queries on one snapshot share what they work out, until that is too much to hold. */
  async #work<T>(snapshot: Snapshot, query: Query, answer: Answer<T>): Promise<T> {
    if (this.#working?.original !== snapshot || this.#working.isInterrupted)
      this.#working = new WorkingCopy(snapshot);
    const working = this.#working;
    try {
      return await working.run(query, () => answer(working.snapshot));
    } finally {
      if (working.isSpent && this.#working === working) this.#working = undefined;
    }
  }

  async #queryStored<T>(options: QueryOptions, answer: Answer<T>, needs: Needs | undefined): Promise<T> {
    const { snapshot, fault } = await (await this.connect()).indexer.current();
    if (!snapshot) throw noIndex(this.host, fault);
    try {
      for (const warning of snapshot.catalog.warnings) options.warn(warning);
      // A worker's requests may not look at each other's signals.
      const signal = this.host.isFixed ? undefined : options.signal;
      const result = await this.#answer(snapshot, { signal }, answer, needs);
      warnOfOutdated(options, snapshot);
      return result;
    } catch (error) {
      throw error instanceof CorruptSegment ? noIndex(this.host, "invalid-cache") : error;
    } finally {
      snapshot.release();
    }
  }
}

function usable(snapshot: Snapshot): Snapshot {
  const { discovery, warnings } = snapshot.catalog;
  if (discovery === "unavailable") throw new RepociteError("git-unavailable", warnings.join(" "));
  return snapshot;
}

function isTransient(error: unknown): boolean {
  return (
    error instanceof CorruptSegment || (error instanceof RepociteError && error.code === "source-changed")
  );
}

/** It names no flag, since every front end may show it. */
const INDEX_FIRST = "Index the workspace first, or let the query refresh it.";

function noIndex({ isFixed }: Host, fault: string | undefined): RepociteError {
  const cause = fault ? `The stored index cannot be used (${fault}).` : "This workspace has no index yet.";
  const remedy = isFixed ? "Upload the export again." : INDEX_FIRST;
  return new RepociteError("no-index", `${cause} ${remedy}`);
}

function partlyParsed(): RepociteError {
  const cause = "The stored index is only partly parsed, and this command needs all of it.";
  return new RepociteError("no-index", `${cause} ${INDEX_FIRST}`);
}

function warnOfState(options: QueryOptions, { cacheProblem }: Connection, lease: Lease): void {
  const { snapshot, storageError, lagging } = lease;
  const unstored = cacheProblem ?? storageError;
  if (unstored) options.warn(`The index could not be stored, so each run builds it again: ${unstored}`);
  for (const warning of snapshot.catalog.warnings) options.warn(warning);
  if (!lagging) return;
  const progress = `${formatCount(lagging.done)} of ${counted(lagging.total, "file")}`;
  options.warn(`A reindex is under way (${progress}), so this answer is from the previous index.`);
}

function warnOfOutdated(options: QueryOptions, { outdated }: Snapshot): void {
  const [first] = outdated;
  if (first === undefined) return;
  options.warn(`Left out ${counted(outdated.size, "file")} that changed after indexing, such as ${first}.`);
}
