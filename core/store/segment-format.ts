import type { Database, SqlValue } from "sql.js";
import { ByteReader, ByteWriter } from "../base/varint.ts";
import type { StructureProblem } from "../extract/facts.ts";
import { PAGE_SIZE } from "./checked-file.ts";
import { keyAt, parseKeys } from "./keys.ts";
import type { Document, Run } from "./run.ts";
import type { Sqlite } from "./sqlite.ts";
import { termEnd } from "./term-order.ts";

// Neighbouring terms share a row: a row for each would make inserting them the slowest part of indexing.
const SCHEMA = `
  PRAGMA page_size = ${PAGE_SIZE};
  PRAGMA journal_mode = OFF;
  CREATE TABLE directory (json TEXT NOT NULL, keys BLOB NOT NULL, lengths BLOB NOT NULL);
  CREATE TABLE term_blocks (id INTEGER PRIMARY KEY, terms BLOB NOT NULL, lengths BLOB NOT NULL, postings BLOB NOT NULL);
  CREATE TABLE records (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
`;
const BLOCK_BYTES = 8 * 1024;
const BLOCK_TERMS = 128;
const TERM_SEPARATOR = "\0";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const QUERIES = {
  directory: "SELECT json, keys, lengths FROM directory",
  terms: "SELECT terms, lengths FROM term_blocks WHERE id = ?",
  postings: "SELECT postings FROM term_blocks WHERE id = ?",
  record: "SELECT bytes FROM records WHERE id = ?",
};

/** A segment's documents by column, so that opening it does no work for each. */
export interface Documents {
  keys: Int32Array;
  lengths: Int32Array;
  problems: Record<number, StructureProblem>;
}

/** What a reader needs in memory to find anything else. */
export interface Directory {
  documents: Documents;
  /** The first term of each block. */
  firstTerms: string[];
  /** The most parts that any document's record has. */
  parts: number;
}

/** Most look-ups end at the terms, so the postings are read only when one is found. */
export type TermBlock = { terms: string[]; offsets: Uint32Array; postings?: Uint8Array };

/** Like parts lie together, because they are read together. */
export function recordId(directory: Directory, document: number, part: number): number {
  return part * directory.documents.lengths.length + document;
}

export function writeDatabase(sqlite: Sqlite, run: Run): Uint8Array {
  const database = new sqlite.Database();
  try {
    database.run(`${SCHEMA} BEGIN`);
    const directory: Directory = {
      documents: byColumn(run.documents),
      firstTerms: insertTermBlocks(database, run),
      parts: run.records.reduce((most, parts) => Math.max(most, parts.length), 0),
    };
    insertRecords(database, run, directory);
    database.run("INSERT INTO directory VALUES (?, ?, ?)", encodeDirectory(directory));
    database.run("COMMIT");
    return database.export();
  } finally {
    database.close();
  }
}

function byColumn(documents: readonly Document[]): Documents {
  return {
    keys: parseKeys(documents.map(({ key }) => key).join("")),
    lengths: Int32Array.from(documents, ({ length }) => length),
    problems: Object.fromEntries(documents.flatMap(({ problem }, at) => (problem ? [[at, problem]] : []))),
  };
}

export function byRow({ keys, lengths, problems }: Documents): Document[] {
  return Array.from(lengths, (length, at) => ({ key: keyAt(keys, at), length, problem: problems[at] }));
}

function encodeDirectory({ documents: { keys, lengths, problems }, ...rest }: Directory): SqlValue[] {
  return [JSON.stringify({ ...rest, problems }), new Uint8Array(keys.buffer), new Uint8Array(lengths.buffer)];
}

/** Throws if the row is no directory. */
export function decodeDirectory([json, keys, lengths]: SqlValue[] = []): Directory {
  const words = (blob: SqlValue | undefined) => new Int32Array((blob as Uint8Array).slice().buffer);
  const { problems, ...rest } = JSON.parse(String(json));
  return { ...rest, documents: { keys: words(keys), lengths: words(lengths), problems } };
}

function insertTermBlocks(database: Database, { terms, offsets, postings }: Run): string[] {
  const insert = database.prepare("INSERT INTO term_blocks VALUES (?, ?, ?, ?)");
  const bytesBetween = (from: number, to: number) => (offsets[to] ?? 0) - (offsets[from] ?? 0);
  const firstTerms: string[] = [];
  for (let start = 0, at = 0; at < terms.length; ) {
    const lengths = new ByteWriter();
    const first = at;
    let end = start;
    do {
      lengths.varint(bytesBetween(end, ++end));
      at = termEnd(terms, at);
    } while (at < terms.length && end - start < BLOCK_TERMS && bytesBetween(start, end + 1) <= BLOCK_BYTES);

    const joined = terms.subarray(first, at - 1);
    insert.run([
      firstTerms.length,
      joined,
      lengths.finish(),
      postings.subarray(offsets[start], offsets[end]),
    ]);
    firstTerms.push(decoder.decode(terms.subarray(first, termEnd(terms, first) - 1)));
    start = end;
  }
  return firstTerms;
}

function insertRecords(database: Database, run: Run, directory: Directory): void {
  const insert = database.prepare("INSERT INTO records VALUES (?, ?)");
  for (let part = 0; part < directory.parts; part++) {
    run.records.forEach((parts, document) => {
      const bytes = parts[part];
      if (bytes?.length) insert.run([recordId(directory, document, part), bytes]);
    });
  }
}

export function decodeTermBlock(joined: Uint8Array, lengths: Uint8Array): TermBlock {
  const terms = decoder.decode(joined).split(TERM_SEPARATOR);
  const reader = new ByteReader(lengths);
  const offsets = new Uint32Array(terms.length + 1);
  for (let index = 0; index < terms.length; index++)
    offsets[index + 1] = (offsets[index] ?? 0) + reader.varint();
  return { terms, offsets, postings: undefined };
}

/** Terms as a run holds them. */
export function encodeTerms(terms: readonly string[]): Run["terms"] {
  return new TextEncoder().encode([...terms, ""].join(TERM_SEPARATOR));
}

/** A term as it can be stored: names come from source files and may hold anything. */
export function storableTerm(term: string): string {
  return (term.includes(TERM_SEPARATOR) ? term.replaceAll(TERM_SEPARATOR, " ") : term).toWellFormed();
}
