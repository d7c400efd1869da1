import { type Language, languageRole } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import { decodeText } from "../discover/decode.ts";
import { readSource } from "../discover/source.ts";
import { type CodeFacts, emptyCode } from "../extract/code.ts";
import { decodeCode, decodeDeclarations, FACT_PARTS } from "../extract/encoding.ts";
import type { Declaration, StructureProblem } from "../extract/facts.ts";
import type { Ports } from "../ports.ts";
import type { Catalog } from "./catalog.ts";
import type { DecodedRecords } from "./decoded.ts";
import { positionOf } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import { keysOfFiles, type LayerName } from "./keys.ts";
import { type Layer, SegmentLayer } from "./layer.ts";
import type { Segment } from "./segment.ts";
import type { TableCache } from "./table-cache.ts";
import { MASKED_PART } from "./text-indexer.ts";

export interface IndexedFile {
  /** Its position in `Snapshot.files`. It means nothing in another snapshot. */
  id: number;
  path: string;
  repo: string;
  language: Language;
  hash: string;
  size: number;
}

export interface SnapshotServices {
  ports: Ports;
  hasher: Hasher;
  tables: TableCache;
  decoded: DecodedRecords;
}

/** Building a map of all paths is quicker than binary search once there has been one look-up for this many files. */
const FILES_PER_SEARCH = 8;

const MAX_EXPORT_READS = 1000;

/** The workspace as one catalog describes it. It never changes, and reading the index is synchronous. */
export class Snapshot {
  readonly segments: readonly Segment[];
  readonly services: SnapshotServices;
  /** Files that `read` found to differ from the index. */
  readonly outdated: Set<string>;
  readonly #catalog: Catalog;
  readonly #files: readonly IndexedFile[];
  readonly #matching = new Map<string, readonly IndexedFile[]>();
  readonly #memos = new Map<unknown, unknown>();
  /** Declarations are read often and compared by identity, so they are kept here even after `decoded` drops them. */
  readonly #declarations: (Declaration[] | undefined)[] = [];
  #searches = 0;

  constructor(
    catalog: Catalog,
    segments: readonly Segment[],
    services: SnapshotServices,
    outdated = new Set<string>(),
    files = searchableIn(catalog),
  ) {
    this.#catalog = catalog;
    this.segments = segments;
    this.services = services;
    this.outdated = outdated;
    this.#files = files;
  }

  get catalog(): Catalog {
    return this.#catalog;
  }

  /** The searchable files, in path order. Derived data that reads this list is built again after any new file. */
  get files(): readonly IndexedFile[] {
    return this.#files;
  }

  /** Whether some source files are searchable but not parsed yet. */
  get isPartial(): boolean {
    return this.#catalog.unparsed > 0;
  }

  /** How many files one answer may read. Each file of an export is a request to its store, which allows only so many. */
  get readLimit(): number {
    return this.services.ports.sources ? MAX_EXPORT_READS : Number.POSITIVE_INFINITY;
  }

  /** Where each term of the files' text occurs. */
  get text(): Layer {
    return this.memo(textLayer);
  }

  /** Each parsed file's facts, and the names that they declare and use. */
  get structure(): Layer {
    return this.memo(structureLayer);
  }

  file(id: number): IndexedFile {
    const file = this.#files[id];
    if (!file) throw new RangeError(`No file has the id ${id}`);
    return file;
  }

  fileAt(path: string): IndexedFile | undefined {
    if (++this.#searches * FILES_PER_SEARCH > this.files.length) return this.memo(filesByPath).get(path);
    const file = this.files[positionOf(this.files, path)];
    return file?.path === path ? file : undefined;
  }

  /** The files whose path matches a pattern or contains a text, in path order. */
  filesMatching(pattern: RegExp | string): readonly IndexedFile[] {
    return cached(this.#matching, `${typeof pattern} ${pattern}`, () =>
      this.#files.filter(({ path }) =>
        typeof pattern === "string" ? path.includes(pattern) : pattern.test(path),
      ),
    );
  }

  awaitsParsing(file: IndexedFile): boolean {
    return this.isPartial && languageRole(file.language) === "parsed" && !this.structure.has(file.id);
  }

  declarations(file: IndexedFile): readonly Declaration[] {
    const declarations =
      this.#declarations[file.id] ?? this.#facts(file, FACT_PARTS.declarations, decodeDeclarations) ?? [];
    this.#declarations[file.id] = declarations;
    return declarations;
  }

  /** Undefined for a file's top level. */
  declarationAt({ file, declaration }: { file: IndexedFile; declaration: number }): Declaration | undefined {
    return this.declarations(file)[declaration];
  }

  code(file: IndexedFile): CodeFacts {
    return this.#facts(file, FACT_PARTS.code, decodeCode) ?? emptyCode();
  }

  /** Why a file's structure is missing or incomplete, if it is. */
  problem(file: IndexedFile): StructureProblem | undefined {
    if (languageRole(file.language) === "unsupported") return "unsupported-language";
    return this.awaitsParsing(file) ? "not-parsed" : this.structure.problem(file.id);
  }

  /** The file's decoded and masked text, or undefined if it is no longer what was indexed. */
  async read(file: IndexedFile): Promise<string | undefined> {
    const { sources } = this.services.ports;
    if (sources) return sources.read(file);
    const bytes = await this.bytes(file);
    // The bytes are those that were indexed, so the search for secrets would find what it found then.
    if (bytes && this.text.record(file.id, MASKED_PART)?.length === 0) return decodeText(bytes);
    const source = bytes && readSource(bytes, file.language);
    if (source && "text" in source) return source.text;
    this.outdated.add(file.path);
    return undefined;
  }

  /** The same before decoding and masking, which is not for showing. */
  async bytes(file: IndexedFile): Promise<Uint8Array | undefined> {
    const { ports, hasher } = this.services;
    const bytes = await ports.files.read(file.path).catch(() => undefined);
    if (bytes && hasher.hex(bytes) === file.hash) return bytes;
    this.outdated.add(file.path);
    return undefined;
  }

  async lines(file: IndexedFile): Promise<string[] | undefined> {
    const lines = (await this.read(file))?.split("\n");
    if (lines?.at(-1) === "") lines.pop();
    return lines;
  }

  /** Runs `compute` once for this snapshot. The function itself is the key. */
  memo<T>(compute: (snapshot: Snapshot) => T): T {
    if (!this.#memos.has(compute)) this.#memos.set(compute, compute(this));
    return this.#memos.get(compute) as T;
  }

  /** The same view with nothing memoised. It shares this one's hold on the segments. */
  renewed(): Snapshot {
    return new Snapshot(this.#catalog, this.segments, this.services, this.outdated, this.#files);
  }

  retain(): void {
    for (const segment of this.segments) segment.retain();
  }

  release(): void {
    for (const segment of this.segments) segment.release();
  }

  #facts<T>(file: IndexedFile, part: number, decode: (record: Uint8Array) => T): T | undefined {
    if (!this.structure.has(file.id)) return undefined;
    return this.services.decoded.get(
      `${file.hash} ${file.language} ${part}`,
      () => this.structure.record(file.id, part) ?? new Uint8Array(),
      (record) => (record.length > 0 ? decode(record) : undefined),
    );
  }
}

function searchableIn({ files }: Catalog): readonly IndexedFile[] {
  return files
    .filter((file) => !file.skip)
    .map(({ path, repo, language, hash, size }, id) => ({ id, path, repo, language, hash, size }));
}

const textLayer = (snapshot: Snapshot) => layerOf(snapshot, "text");
const structureLayer = (snapshot: Snapshot) => layerOf(snapshot, "structure");

function layerOf({ files, segments }: Snapshot, name: LayerName): Layer {
  return new SegmentLayer(
    segments.filter((segment) => segment.layer === name),
    keysOfFiles(files, name),
  );
}

function filesByPath(snapshot: Snapshot): Map<string, IndexedFile> {
  return new Map(snapshot.files.map((file) => [file.path, file]));
}
