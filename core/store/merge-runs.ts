import { ByteWriter } from "../base/varint.ts";
import { PostingCursor } from "./postings.ts";
import type { Document, Run } from "./run.ts";

interface Source {
  run: Run;
  /** Each document's number in the merged run, or -1 if it is dropped. */
  renumbered: number[];
  /** Whether none is dropped. */
  isWhole: boolean;
  /** The next term to take, and its position. */
  term: string | undefined;
  position: number;
}

/** Joins runs into one, leaving out the documents that `keep` rejects. */
export function mergeRuns(runs: readonly Run[], keep: (key: string) => boolean = () => true): Run {
  const documents: Document[] = [];
  const records: Uint8Array[][] = [];
  const sources = runs.map((run): Source => {
    const renumbered = run.documents.map((document, index) => {
      if (!keep(document.key)) return -1;
      records.push(run.records[index] ?? []);
      return documents.push(document) - 1;
    });
    return { run, renumbered, isWhole: !renumbered.includes(-1), term: run.terms[0], position: 0 };
  });

  const terms: string[] = [];
  const offsets = [0];
  const writer = new ByteWriter(runs.reduce((sum, run) => sum + run.postings.length, 1024));
  for (const term of allTerms(runs)) {
    appendLists(writer, sources, term);
    if (writer.length === offsets.at(-1)) continue;
    terms.push(term);
    offsets.push(writer.length);
  }
  return { documents, records, terms, offsets: Uint32Array.from(offsets), postings: writer.finish() };
}

/** The sorted union of the runs' terms. */
function allTerms(runs: readonly Run[]): readonly string[] {
  if (runs.length <= 1) return runs[0]?.terms ?? [];
  const left = allTerms(runs.slice(0, runs.length >>> 1));
  const right = allTerms(runs.slice(runs.length >>> 1));
  const union: string[] = [];
  let next = 0;
  for (const term of left) {
    for (let other = right[next]; other !== undefined && other <= term; other = right[++next]) {
      if (other !== term) union.push(other);
    }
    union.push(term);
  }
  return union.concat(right.slice(next));
}

function appendLists(writer: ByteWriter, sources: readonly Source[], term: string): void {
  let previous = 0;
  for (const source of sources) {
    if (source.term !== term) continue;
    const { postings, offsets, terms } = source.run;
    const end = offsets[source.position + 1] ?? 0;
    const cursor = new PostingCursor(postings, offsets[source.position], end);
    source.term = terms.at(++source.position);
    while (cursor.next()) {
      const document = source.renumbered[cursor.document] ?? -1;
      if (document < 0) continue;
      writer.varint(document - previous);
      previous = document;
      if (source.isWhole) {
        // The gaps that follow stay as they are, so they are only added up.
        writer.bytes(postings, cursor.bodyOffset, end);
        while (cursor.next());
        previous = source.renumbered[cursor.document] ?? 0;
      } else {
        cursor.copyBodyTo(writer);
      }
    }
  }
}
