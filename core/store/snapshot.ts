import { BoundedCache } from "../base/bounded-cache.ts";
import { Dependency, dependOn, untracked } from "../base/dependencies.ts";
import { isParsedCode, languageRole } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import { decodeText } from "../discover/decode.ts";
import { readSource } from "../discover/source.ts";
import { type CodeFacts, emptyCode, TOP_LEVEL } from "../extract/code.ts";
import { decodeCode, decodeDeclarations, decodeModule, FACT_PARTS } from "../extract/encoding.ts";
import type { Declaration, ModuleFacts, StructureProblem } from "../extract/facts.ts";
import type { Entrance, FileFacts } from "../extract/outward.ts";
import type { Ports } from "../ports.ts";
import type { Catalog } from "./catalog.ts";
import { type FileRecord, positionOf } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import {
  ContentInput,
  type Input,
  OutwardInput,
  type OutwardUse,
  PrefixInput,
  TermInput,
  WholeInput,
} from "./inputs.ts";
import { keysOfFiles, type LayerName } from "./keys.ts";
import { type Layer, observedLayer, SegmentLayer } from "./layer.ts";
import { type IndexedFile, type Lineage, type Revision, Revisions } from "./lineage.ts";
import type { Segment } from "./segment.ts";
import type { TableCache } from "./table-cache.ts";
import { MASKED_PART } from "./text-indexer.ts";

export type { IndexedFile };
export type Places = Pick<Lineage, "files" | "repos">;

/** What the snapshots of one workspace share. */
export interface SnapshotServices {
  ports: Ports;
  hasher: Hasher;
  tables: TableCache;
  /** Recently decoded facts, by content. */
  decoded: BoundedCache<{ facts: unknown; bytes: number }>;
  /** The bytes of files that were lately edited or read, by hash. */
  recent: BoundedCache<Uint8Array>;
  revisions: Revisions;
}

/** The queries that are running on a snapshot. */
export interface Queries {
  /** When the first of them was asked, in epoch milliseconds. Undefined unless each began with a freshness check. */
  readonly freshSince: number | undefined;
  readonly isInterrupted: boolean;
  /** Throws if all are cancelled. */
  checkpoint(): void;
}

/** Less than a trace comes back to costs much time. An export is served from a worker, which has little room. */
const MAX_CODE_BYTES = { folder: 96 * 2 ** 20, export: 16 * 2 ** 20 };
const MAX_RECENT_BYTES = 8 * 2 ** 20;
/** Decoded facts take about this many times the room of their records. */
const DECODED_PER_BYTE = 15;
const DECODED_ENTRY_BYTES = 500;

export function snapshotServices(ports: Ports, hasher: Hasher, tables: TableCache): SnapshotServices {
  return {
    ports,
    hasher,
    tables,
    decoded: new BoundedCache(MAX_CODE_BYTES[ports.sources ? "export" : "folder"] / 3),
    recent: new BoundedCache(MAX_RECENT_BYTES),
    revisions: new Revisions(),
  };
}

/** Building a map of all paths is quicker than binary search once there has been one look-up for this many files. */
const FILES_PER_SEARCH = 8;

const MAX_EXPORT_READS = 1000;
const MAX_EXPORT_CODE = 6e6;
const UNNOTED: OutwardUse = Object.assign(new Dependency(), { enter() {} });
const NO_MODULE: ModuleFacts = { namespaces: [], imports: [], exportedNames: [] };

/**
 * The workspace as one catalog describes it. It never changes, and reading the index is synchronous. Each read is
 * noted as a dependency of the computation that makes it.
 */
export class Snapshot {
  readonly segments: readonly Segment[];
  readonly services: SnapshotServices;
  /** Files that `read` found to differ from the index. */
  readonly outdated: Set<string>;
  readonly revision: Revision;
  readonly queries: Queries | undefined;
  readonly #catalog: Catalog;
  readonly #memos = new Map<unknown, unknown>();
  readonly #layers: { [Name in LayerName]?: Layer } = {};
  readonly #unobserved: { [Name in LayerName]?: SegmentLayer } = {};
  /** Declarations are read often and compared by identity, so they are kept here even after `decoded` drops them. */
  readonly #declarations: (Declaration[] | undefined)[] = [];
  /** All the binders of a snapshot share one copy. */
  readonly #code: (CodeFacts | undefined)[] = [];
  readonly #contentInputs: (Input | undefined)[] = [];
  readonly #outwardUses = new Map<number | string, OutwardUse>();
  readonly #termInputs = { text: new Map<string, Input>(), structure: new Map<string, Input>() };
  readonly #wholeInput: Input;
  #searches = 0;
  #codeBytes = 0;
  #timesLightened = 0;

  constructor(
    catalog: Catalog,
    segments: readonly Segment[],
    services: SnapshotServices,
    outdated = new Set<string>(),
    revision = services.revisions.of(catalog),
    queries?: Queries,
  ) {
    this.queries = queries;
    this.#catalog = catalog;
    this.segments = segments;
    this.services = services;
    this.outdated = outdated;
    this.revision = revision;
    this.#wholeInput = new WholeInput(revision);
  }

  /** The same workspace without what has been worked out on it, so that this can be let go. */
  renewed(queries = this.queries): Snapshot {
    return new Snapshot(this.#catalog, this.segments, this.services, this.outdated, this.revision, queries);
  }

  /**
   * Lets go of the facts of code if they take too much room. It gives how often that has happened, and when that
   * changes, the caller should let go of what it has worked out from them, which takes as much again.
   */
  lighten(): number {
    const { ports } = this.services;
    if (this.#codeBytes > MAX_CODE_BYTES[ports.sources ? "export" : "folder"]) {
      this.#code.length = 0;
      this.#codeBytes = 0;
      this.#timesLightened++;
    }
    return this.#timesLightened;
  }

  /** The snapshot that a `RecordingSnapshot` answers from, and for any other the snapshot itself. */
  get source(): Snapshot {
    return this;
  }

  get catalog(): Catalog {
    this.noteWhole();
    return this.#catalog;
  }

  /** The searchable files, in path order. Derived data that reads this list is built again after any new file. */
  get files(): readonly IndexedFile[] {
    return this.revision.lineage.files;
  }

  /** The paths of the repositories. */
  get repos(): readonly string[] {
    return this.revision.lineage.repos;
  }

  /** Whether some source files are searchable but not parsed yet. */
  get isPartial(): boolean {
    return this.#catalog.unparsed > 0;
  }

  /** Whether every read so far got its answer. What is made otherwise must not be kept, as it would pass for whole. */
  get isSound(): boolean {
    return this.outdated.size === 0 && !this.queries?.isInterrupted;
  }

  /** Whether results are worth keeping for later snapshots. */
  get keepsResults(): boolean {
    return !this.services.ports.sources && !this.services.ports.isShortLived;
  }

  /** Whether it is an export whose code is too much for a worker to hold, so that a trace must keep to less. */
  get isCramped(): boolean {
    if (!this.services.ports.sources) return false;
    const code = this.revision.records.filter(({ language }) => isParsedCode(language));
    return code.reduce((sum, { size }) => sum + size, 0) > MAX_EXPORT_CODE;
  }

  /** How many files one answer may read. Each file of an export is a request to its store, which allows only so many. */
  get readLimit(): number {
    return this.services.ports.sources ? MAX_EXPORT_READS : Number.POSITIVE_INFINITY;
  }

  /** Where each term of the files' text occurs. */
  get text(): Layer {
    this.#layers.text ??= this.#observed("text");
    return this.#layers.text;
  }

  /** Each parsed file's facts, and the names that they declare and use. */
  get structure(): Layer {
    this.#layers.structure ??= this.#observed("structure");
    return this.#layers.structure;
  }

  /** A layer whose reads are not noted. */
  unobserved(name: LayerName): SegmentLayer {
    this.#unobserved[name] ??= new SegmentLayer(
      this.segments.filter((segment) => segment.layer === name),
      keysOfFiles(this.revision.records, name),
    );
    return this.#unobserved[name];
  }

  file(id: number): IndexedFile {
    const file = this.revision.lineage.files[id];
    if (!file) throw new RangeError(`No file has the id ${id}`);
    return file;
  }

  fileAt(path: string): IndexedFile | undefined {
    const { lineage } = this.revision;
    if (++this.#searches * FILES_PER_SEARCH > lineage.files.length)
      return lineage.memo(filesByPath).get(path);
    const file = lineage.files[positionOf(lineage.files, path)];
    return file?.path === path ? file : undefined;
  }

  /** The files whose path matches a pattern or contains a text, in path order. */
  filesMatching(pattern: RegExp | string): readonly IndexedFile[] {
    const { lineage } = this.revision;
    return cached(lineage.memo(filesByPattern), `${typeof pattern} ${pattern}`, () =>
      lineage.files.filter(({ path }) =>
        typeof pattern === "string" ? path.includes(pattern) : pattern.test(path),
      ),
    );
  }

  /** The hash and size of a file's bytes. */
  contentOf({ id }: IndexedFile): FileRecord {
    this.noteContent(id);
    return this.revision.records[id] as FileRecord;
  }

  awaitsParsing(file: IndexedFile): boolean {
    return this.isPartial && languageRole(file.language) === "parsed" && !this.structure.has(file.id);
  }

  declarations(file: IndexedFile): readonly Declaration[] {
    this.noteContent(file.id);
    const declarations =
      this.#declarations[file.id] ?? this.#facts(file, FACT_PARTS.declarations, decodeDeclarations) ?? [];
    this.#declarations[file.id] = declarations;
    return declarations;
  }

  /** Undefined for a file's top level. */
  declarationAt({ file, declaration }: { file: IndexedFile; declaration: number }): Declaration | undefined {
    const declarations = this.declarations(file);
    return declaration === TOP_LEVEL ? undefined : declarations[declaration];
  }

  /** A file's imports, namespaces and exported names. */
  module(file: IndexedFile): ModuleFacts {
    return this.#facts(file, FACT_PARTS.module, decodeModule) ?? NO_MODULE;
  }

  code(file: IndexedFile): CodeFacts {
    this.noteContent(file.id);
    if (!this.#code[file.id]) this.lighten();
    const code = this.#code[file.id] ?? this.#facts(file, FACT_PARTS.code, decodeCode) ?? emptyCode();
    this.#code[file.id] = code;
    return code;
  }

  facts(file: IndexedFile): FileFacts {
    return { declarations: this.declarations(file), module: this.module(file), code: this.code(file) };
  }

  /**
   * Notes a dependency on a file's imports, and on what lies behind the entrances that are named later. All callers
   * share those. An entrance that is given here is the caller's alone.
   */
  outward(file: IndexedFile, entrance?: Entrance): OutwardUse {
    if (!this.keepsResults && this.source === this) return UNNOTED;
    const use = cached(this.#outwardUses, entrance ? `${file.id} ${entrance}` : file.id, () => {
      const made = this.newOutwardUse(file);
      if (entrance) made.enter(entrance);
      return made;
    });
    dependOn(use);
    return use;
  }

  /** Why a file's structure is missing or incomplete, if it is. */
  problem(file: IndexedFile): StructureProblem | undefined {
    if (languageRole(file.language) === "unsupported") return "unsupported-language";
    return this.awaitsParsing(file) ? "not-parsed" : this.structure.problem(file.id);
  }

  /** The file's decoded and masked text, or undefined if it is no longer what was indexed. */
  async read(file: IndexedFile): Promise<string | undefined> {
    const { sources } = this.services.ports;
    if (sources) return sources.read(this.contentOf(file));
    const bytes = await this.bytes(file);
    // The bytes are those that were indexed, so the search for secrets would find what it found then.
    if (bytes && this.text.record(file.id, MASKED_PART)?.length === 0) return decodeText(bytes);
    const source = bytes && readSource(bytes, file.language);
    if (source && "text" in source) return source.text;
    this.outdated.add(file.path);
    return undefined;
  }

  /**
   * The same before decoding and masking, which is not for showing. If the file was saved again while a query ran, this
   * is what it held when that began, where that is still known. Starting over would never end among busy editors.
   */
  async bytes(file: IndexedFile): Promise<Uint8Array | undefined> {
    const { hash } = this.contentOf(file);
    const { recent } = this.services;
    const onDisk = await this.bytesOnDisk(file);
    if (onDisk && this.queries?.freshSince) recent.set(hash, onDisk, onDisk.length);
    const bytes = onDisk ?? ((await this.#wasSavedAgain(file)) ? recent.get(hash) : undefined);
    if (!bytes) this.outdated.add(file.path);
    return bytes;
  }

  /** Undefined if the file no longer has the bytes that were indexed. */
  async bytesOnDisk(file: IndexedFile): Promise<Uint8Array | undefined> {
    const { ports, hasher } = this.services;
    const { hash } = this.contentOf(file);
    this.queries?.checkpoint();
    const bytes = await ports.files.read(file.path).catch(() => undefined);
    return bytes && hasher.hex(bytes) === hash ? bytes : undefined;
  }

  async #wasSavedAgain(file: IndexedFile): Promise<boolean> {
    const since = this.queries?.freshSince;
    if (since === undefined) return false;
    const [stat] = await this.services.ports.files.stat([file.path]);
    return typeof stat === "object" && stat.kind === "file" && stat.changedAt >= since;
  }

  async lines(file: IndexedFile): Promise<string[] | undefined> {
    const lines = (await this.read(file))?.split("\n");
    if (lines?.at(-1) === "") lines.pop();
    return lines;
  }

  /** Runs `compute` once for this snapshot. The function itself is the key. */
  memo<T>(compute: (snapshot: Snapshot) => T): T {
    return cached(this.#memos, compute, () => compute(this)) as T;
  }

  /** The same for what notes each use of it by itself, as the binder does. Nobody depends on how it was opened. */
  service<T>(open: (snapshot: Snapshot) => T): T {
    if (!this.#memos.has(open))
      this.#memos.set(
        open,
        untracked(() => open(this)),
      );
    return this.#memos.get(open) as T;
  }

  /** The same for what is worked out from the files' places alone. It outlasts edits. */
  byPlaces<T>(compute: (places: Places) => T): T {
    return this.revision.lineage.memo(compute);
  }

  retain(): void {
    for (const segment of this.segments) segment.retain();
  }

  release(): void {
    for (const segment of this.segments) segment.release();
  }

  /** Notes a dependency on the whole workspace. */
  noteWhole(): void {
    if (this.keepsResults) dependOn(this.#wholeInput);
  }

  protected newOutwardUse(file: IndexedFile): OutwardUse {
    return new OutwardInput(this.revision, file);
  }

  protected noteContent(id: number): void {
    if (!this.keepsResults) return;
    this.#contentInputs[id] ??= new ContentInput(this.revision, id);
    dependOn(this.#contentInputs[id]);
  }

  protected noteTerm(layer: LayerName, term: string, files: readonly number[]): void {
    if (!this.keepsResults) return;
    dependOn(cached(this.#termInputs[layer], term, () => new TermInput(this.revision, layer, term, files)));
  }

  protected notePrefix(layer: LayerName, prefix: string, terms: readonly string[]): void {
    if (this.keepsResults) dependOn(new PrefixInput(this.revision, layer, prefix, terms));
  }

  /** How often a term occurs in each of these files is about to be read. */
  protected noteCounts(_files: readonly number[]): void {
    this.noteWhole();
  }

  #observed(name: LayerName): Layer {
    return observedLayer(this.unobserved(name), {
      content: (id) => this.noteContent(id),
      counts: (files) => this.noteCounts(files),
      term: (term, files) => {
        this.queries?.checkpoint();
        this.noteTerm(name, term, files);
      },
      prefix: (prefix, terms) => this.notePrefix(name, prefix, terms),
      whole: () => this.noteWhole(),
    });
  }

  #facts<T>(file: IndexedFile, part: number, decode: (record: Uint8Array) => T): T | undefined {
    this.queries?.checkpoint();
    if (!this.structure.has(file.id)) return undefined;
    const { decoded } = this.services;
    const key = `${this.contentOf(file).hash} ${file.language} ${part}`;
    let entry = decoded.get(key);
    if (!entry) {
      const record = this.structure.record(file.id, part) ?? new Uint8Array();
      const bytes = DECODED_PER_BYTE * record.length + DECODED_ENTRY_BYTES;
      entry = { facts: record.length > 0 ? decode(record) : undefined, bytes };
      decoded.set(key, entry, entry.bytes);
    }
    if (part === FACT_PARTS.code) this.#codeBytes += entry.bytes;
    return entry.facts as T | undefined;
  }
}

const filesByPattern = () => new Map<string, readonly IndexedFile[]>();

function filesByPath({ files }: Lineage): Map<string, IndexedFile> {
  return new Map(files.map((file) => [file.path, file]));
}
