import type { Language } from "./base/languages.ts";

/**
 * Everything the core knows of the world. Paths are relative to the workspace root, with `/` separators;
 * the root itself is `.`.
 */
export interface Ports {
  files: FilesPort;
  wasm: WasmPort;
  /** Where the index is kept. Without it, the index lasts as long as the workspace object. */
  cache?: CachePort;
  /** Without it, files are found by walking the folder. */
  git?: GitPort;
  /** Without it, all indexing runs on the calling thread. */
  workers?: WorkersPort;
  /** Whether the process ends after one command, so that nothing is worth keeping in memory for the next. */
  isShortLived?: boolean;
  /** Without it, every freshness check lists the files and asks for their times. */
  watch?: WatchPort;
  /** Used only when a query or the settings name a model. */
  embeddings?: EmbeddingsPort;
  /** Takes the place of reading files where the index came with its sources, as an export does. */
  sources?: SourcesPort;
}

export interface SourcesPort {
  /** The decoded and masked text of the file that was indexed with this hash and language. */
  read(file: { hash: string; language: Language }): Promise<string>;
}

export type EntryKind = "file" | "directory" | "symlink" | "other";

export interface FileStat {
  kind: EntryKind;
  size: number;
  /** The latest time, in epoch milliseconds, at which the content may have changed. */
  changedAt: number;
  /** Differs whenever the content may differ. Include the change time, since tools can restore mtime. */
  stamp: string;
  /** Whether the file has other names, as hard links give it. */
  isLinked?: boolean;
}

/** Tells which entries of some folders were touched. It must never miss one, nor tell of it late. */
export interface WatchPort {
  /** The paths that were written, made or removed since the last call. Undefined if that is not known. */
  touched(): Promise<string[] | undefined>;
  /** Starts to watch folders, but not those below them. False if it cannot, and then it watches none. */
  add(folders: readonly string[]): boolean;
  keepOnly(folders: ReadonlySet<string>): void;
}

/** Read-only access to the workspace. No function follows a symlink, in any part of a path. */
export interface FilesPort {
  list(directory: string): Promise<{ name: string; kind: EntryKind }[]>;
  /** Takes a batch, because one promise per file costs more than the system calls do. */
  stat(paths: readonly string[]): Promise<(FileStat | "missing" | "unreadable")[]>;
  /** Rejects when the file is gone or cannot be read. The caller owns the bytes. `seen` is what `stat` just gave for it. */
  read(path: string, seen?: FileStat): Promise<Uint8Array>;
  /**
   * A quicker look at a file of a known size, only to confirm that it is unchanged: the next call overwrites the
   * bytes, and its folders are not checked again. Undefined if it cannot be read or has another size.
   */
  peek?(path: string, size: number): Uint8Array | undefined;
}

export interface GitResult {
  /** Undefined when git could not be started at all. */
  exitCode: number | undefined;
  stdout: string;
  /** The same, not decoded. Only `cat-file` gives it. */
  bytes?: Uint8Array;
  stderr: string;
}

export interface GitPort {
  /** Whether the root is a subfolder of a repository. Known without running git. */
  insideRepository: boolean;
  /** The commit that a repository has checked out, if that can be told without running git. */
  head?(directory: string): string | undefined;
  /** Differs whenever what git lists in a repository may, other than by a change in its working tree. */
  stamp?(directory: string): string;
  /** Runs a read-only git command in a folder, unaffected by programs or formats that any config names. */
  run(directory: string, args: readonly string[]): Promise<GitResult>;
}

/** A stored blob that stays readable after it is replaced or removed. */
export interface OpenBlob {
  size: number;
  read(from: number, to: number): Uint8Array;
  close(): void;
}

/** A flat store of named blobs that belongs to one workspace. Any function may reject. */
export interface CachePort {
  /** Names the workspace that the store serves, so that an index copied from elsewhere is not trusted. */
  owner: string;
  /** Whether the store lay unused for longer than the user allows, so that its index is to be built again. */
  expired?: boolean;
  /** Whether the store may travel with the workspace's folder, so that it must hold nothing of other workspaces. */
  isInWorkspace?: boolean;
  /** The stores of the repository's other worktrees, the most recently used first. They are only read. */
  siblings?(): CachePort[];
  open(name: string): Promise<OpenBlob | undefined>;
  /** Atomic: a reader sees the whole old blob or the whole new one. */
  write(name: string, bytes: Uint8Array): Promise<void>;
  list(): Promise<{ name: string; size: number; writtenAt: number }[]>;
  remove(name: string): Promise<void>;
  /** The path of a blob, where blobs are files that the user can open. */
  locate?(name: string): string;
}

export interface WasmPort {
  /** A binary from the package's `dist/wasm` by file name. Hosts that forbid compiling return a module. */
  load(file: string): Promise<Uint8Array | WebAssembly.Module>;
}

/** The two ends of a message channel, in the shape that browsers and comlink use. */
export interface MessageEndpoint {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
}

export interface WorkerHandle {
  endpoint: MessageEndpoint;
  /** Resolves when the worker has died or was terminated. */
  ended: Promise<void>;
  terminate(): void;
}

export interface WorkersPort {
  /** How many workers are worth running at once. */
  count: number;
  /** With fewer bytes than this to read, the calling thread does all the work, and nothing else meanwhile. */
  leastBytes?: number;
  /** Starts a thread that calls `serveIndexJobs`. */
  spawn(): WorkerHandle;
}

export interface EmbeddingModel {
  /** Differs whenever the vectors may, as when a model is replaced under its old name. */
  version: string;
  /** What the model was trained to find before a query, and before a passage. */
  prefixes?: { query: string; passage: string };
  /** One vector for each text, in order, all of one length. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<number[][]>;
}

/** Who named a model: the local user, a caller over MCP or HTTP, or the workspace's own settings. */
export type ModelOrigin = "user" | "remote" | "settings";

export interface EmbeddingsPort {
  /** Rejects, with advice for the user, when the model cannot be used. */
  open(model: string, signal?: AbortSignal, origin?: ModelOrigin): Promise<EmbeddingModel>;
}
