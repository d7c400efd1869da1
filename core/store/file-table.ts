import { partitionPoint } from "../base/binary-search.ts";
import type { Language } from "../base/languages.ts";
import { compareText } from "../base/paths.ts";
import type { Hasher } from "./hash.ts";

export type ContentSkip = "binary" | "generated";

/** A file that was read. Lists of these are in path order, and an unchanged file keeps its object. */
export interface FileRecord {
  path: string;
  repo: string;
  /** Empty when the file was too fresh for its times to reveal a further edit. */
  stamp: string;
  size: number;
  hash: string;
  language: Language;
  /** Set when the content turned out not to be searchable. */
  skip?: ContentSkip;
}

/** A large workspace's files at some time, stored apart, so that an edit writes only what differs from them. */
export interface FileTable {
  name: string;
  files: readonly FileRecord[];
  /** Its bytes, until they are stored. */
  unsaved?: Uint8Array;
}

export const TABLE_PREFIX = "files-";
/** With more differences than this, a new table is written. A workspace with fewer files needs none. */
const MAX_DIFFERENCES = 1000;

type Kind = [repo: string, language: Language, skip?: ContentSkip];

/** Records by column, which parses several times faster than by row. */
export interface Columns {
  paths: string[];
  stamps: string[];
  sizes: number[];
  hashes: string[];
  kinds: Kind[];
  kindOf: number[];
}

export function toColumns(files: readonly FileRecord[]): Columns {
  const kinds: Kind[] = [];
  const numbers = new Map<string, number>();
  const kindOf = files.map(({ repo, language, skip }) => {
    const name = `${repo}\0${language}\0${skip}`;
    if (!numbers.has(name))
      numbers.set(name, kinds.push(skip ? [repo, language, skip] : [repo, language]) - 1);
    return numbers.get(name) ?? 0;
  });
  return {
    paths: files.map((file) => file.path),
    stamps: files.map((file) => file.stamp),
    sizes: files.map((file) => file.size),
    hashes: files.map((file) => file.hash),
    kinds,
    kindOf,
  };
}

export function fromColumns({ paths, stamps, sizes, hashes, kinds, kindOf }: Columns): FileRecord[] {
  const shared = kinds.map(([repo, language, skip]) => ({ repo, language, skip }));
  return paths.map((path, row) => {
    const kind = shared[kindOf[row] ?? -1];
    if (!kind) throw new RangeError(`${path} is of no kind`);
    const { repo, language, skip } = kind;
    return {
      path,
      repo,
      stamp: stamps[row] ?? "",
      size: sizes[row] ?? 0,
      hash: hashes[row] ?? "",
      language,
      skip,
    };
  });
}

export function encodeTable(files: readonly FileRecord[]): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(toColumns(files)));
}

/** Throws if the bytes are not those that the name stands for. */
export function decodeTable(name: string, bytes: Uint8Array, hasher: Hasher): FileTable {
  if (name !== TABLE_PREFIX + hasher.hex(bytes)) throw new Error(`${name} is damaged`);
  return { name, files: fromColumns(JSON.parse(new TextDecoder().decode(bytes))) };
}

/** The table to store `files` against: the present one while it is near enough. */
export function tableFor(
  files: readonly FileRecord[],
  present: FileTable | undefined,
  hasher: Hasher,
): FileTable | undefined {
  if (files.length <= MAX_DIFFERENCES) return undefined;
  if (present && differences(present.files, files).length <= MAX_DIFFERENCES) return present;
  const unsaved = encodeTable(files);
  return { name: TABLE_PREFIX + hasher.hex(unsaved), files, unsaved };
}

/** One path in two lists. */
export interface Difference {
  path: string;
  before?: FileRecord;
  after?: FileRecord;
}

/** The paths whose records differ in any way, in order. */
export function differences(earlier: readonly FileRecord[], later: readonly FileRecord[]): Difference[] {
  const found: Difference[] = [];
  let next = 0;
  for (const after of later) {
    let before = earlier[next];
    for (; before && before !== after && before.path < after.path; before = earlier[++next]) {
      found.push({ path: before.path, before });
    }
    if (before === after || before?.path === after.path) {
      next++;
      if (!isSame(before, after)) found.push({ path: after.path, before, after });
    } else {
      found.push({ path: after.path, after });
    }
  }
  for (const before of earlier.slice(next)) found.push({ path: before.path, before });
  return found;
}

/** `files` with the `changed` records put in and the `removed` paths taken out. */
export function patched(
  files: readonly FileRecord[],
  changed: readonly FileRecord[],
  removed: readonly string[],
): FileRecord[] {
  const edits = [
    ...changed.map((file) => ({ path: file.path, put: [file] })),
    ...removed.map((path) => ({ path, put: [] })),
  ];
  const pieces: (readonly FileRecord[])[] = [];
  let next = 0;
  for (const { path, put } of edits.sort((a, b) => compareText(a.path, b.path))) {
    const position = positionOf(files, path);
    pieces.push(files.slice(next, position), put);
    next = files[position]?.path === path ? position + 1 : position;
  }
  return ([] as FileRecord[]).concat(...pieces, files.slice(next));
}

/** Where a path is in a list that is in path order, or where it would go. */
export function positionOf(files: readonly { path: string }[], path: string): number {
  return partitionPoint(files, (file) => file.path < path);
}

function isSame(a: FileRecord, b: FileRecord): boolean {
  return a === b || (a.hash === b.hash && a.stamp === b.stamp && a.repo === b.repo && a.skip === b.skip);
}
