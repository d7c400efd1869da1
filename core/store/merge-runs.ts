import TinyQueue from "tinyqueue";
import { ByteWriter } from "../base/varint.ts";
import { PostingCursor } from "./postings.ts";
import type { Document, Run } from "./run.ts";
import { compareTerms, termEnd } from "./term-order.ts";

interface Source {
  run: Run;
  index: number;
  /** Each document's number in the merged run, or -1 if it is dropped. */
  renumbered: number[];
  /** Whether none is dropped. */
  isWhole: boolean;
  /** The next term to take: its number, and where its bytes start. */
  position: number;
  start: number;
}

const byTerm = (a: Source, b: Source) =>
  compareTerms(a.run.terms, a.start, b.run.terms, b.start) || a.index - b.index;

/** Joins runs into one, leaving out the documents that `keep` rejects. */
export function mergeRuns(runs: readonly Run[], keep: (key: string) => boolean = () => true): Run {
  const documents: Document[] = [];
  const records: Uint8Array[][] = [];
  const sources = runs.map((run, index): Source => {
    const renumbered = run.documents.map((document, index) => {
      if (!keep(document.key)) return -1;
      records.push(run.records[index] ?? []);
      return documents.push(document) - 1;
    });
    return { run, index, renumbered, isWhole: !renumbered.includes(-1), position: 0, start: 0 };
  });
  if (sources.length === 1 && sources[0]?.isWhole) return sources[0].run;

  const room = (part: "terms" | "offsets" | "postings") =>
    runs.reduce((sum, run) => sum + run[part].length, 1024);
  const terms = new ByteWriter(room("terms"));
  const postings = new ByteWriter(room("postings"));
  const offsets = new Uint32Array(room("offsets"));
  let count = 0;
  const queue = new TinyQueue(
    sources.filter(({ run }) => run.terms.length > 0),
    byTerm,
  );
  for (let source = queue.peek(); source; ) {
    const { run, start } = source;
    const end = termEnd(run.terms, start);
    let previous = 0;
    do {
      queue.pop();
      previous = appendList(postings, source, previous);
      source.position++;
      source.start += end - start;
      if (source.start < source.run.terms.length) queue.push(source);
      source = queue.peek();
    } while (source && compareTerms(source.run.terms, source.start, run.terms, start) === 0);
    if (postings.length === offsets[count]) continue;
    terms.bytes(run.terms, start, end);
    offsets[++count] = postings.length;
  }
  return {
    documents,
    records,
    terms: terms.finish(),
    offsets: offsets.slice(0, count + 1),
    postings: postings.finish(),
  };
}

/** Continues a list that ends with the document `last`, and returns the one that it then ends with. */
function appendList(
  writer: ByteWriter,
  { run, position, renumbered, isWhole }: Source,
  last: number,
): number {
  const end = run.offsets[position + 1] ?? 0;
  const cursor = new PostingCursor(run.postings, run.offsets[position], end);
  let previous = last;
  while (cursor.next()) {
    const document = renumbered[cursor.document] ?? -1;
    if (document < 0) continue;
    writer.varint(document - previous);
    previous = document;
    if (isWhole) {
      // The gaps that follow stay as they are, so they are only added up.
      writer.bytes(run.postings, cursor.bodyOffset, end);
      while (cursor.next());
      return renumbered[cursor.document] ?? 0;
    }
    cursor.copyBodyTo(writer);
  }
  return previous;
}
