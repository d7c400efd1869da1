// Finds a name in the text of the workspace as `grep -w` does.

import { addTo } from "../../base/groups.ts";
import { lineStarts } from "../../base/lines.ts";
import { MIXED_WORDS, wordsOf } from "../../base/terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/** The lines of a file on which a name may stand. Without `lines`, it may stand on any. */
export interface TextSearch {
  name: string;
  lines?: readonly number[];
}

/** How a name stands in text. Arguments part the keywords of a selector such as `add:count:`, so only the first counts. */
export const asWritten = (name: string) => (name.endsWith(":") && /^\w+(?=:)/.exec(name)?.[0]) || name;

/** For each file that may spell one of the names, in path order, where to look. */
export function searchesFor(snapshot: Snapshot, names: Iterable<string>): Map<IndexedFile, TextSearch[]> {
  const searches = new Map<number, TextSearch[]>();
  for (const name of names) {
    const terms = wordsOf(asWritten(name)).flatMap(({ whole, parts }) => whole || parts);
    const lists = terms.map((term) => snapshot.text.postings(term));
    const [rarest, ...others] = lists.sort((a, b) => a.files.length - b.files.length);
    for (const [entry, id] of rarest?.files.entries() ?? []) {
      if (others.every((list) => list.has(id))) addTo(searches, id, { name, lines: rarest?.linesAt(entry) });
    }
  }
  return new Map([...searches].sort(([a], [b]) => a - b).map(([id, found]) => [snapshot.file(id), found]));
}

/** The files in which `grep -w` may find a name that the index has no term for. */
export function filesBeyondTerms(snapshot: Snapshot, name: string): readonly IndexedFile[] {
  if (wordsOf(name).length === 0) return snapshot.files;
  return snapshot.text.postings(MIXED_WORDS).files.map((id) => snapshot.file(id));
}

/** A text, and where its lines start. */
export class LinedText {
  readonly text: string;
  readonly #starts: number[];

  constructor(text: string) {
    this.text = text;
    this.#starts = lineStarts(text);
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  line(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1));
  }

  /** The columns at which a name stands as a whole word, by line. */
  find({ name: sought, lines }: TextSearch): Map<number, number[]> {
    const name = asWritten(sought);
    const found = new Map<number, number[]>();
    const [opens, closes] = [/^\w/.test(name), /\w$/.test(name)];
    for (const line of lines ? new Set(lines) : this.#starts.map((_, index) => index + 1)) {
      const text = this.line(line);
      for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
        if ((opens && isWord(text[at - 1])) || (closes && isWord(text[at + name.length]))) continue;
        if (name === sought || text[at + name.length] === ":") addTo(found, line, at + 1);
      }
    }
    return found;
  }
}

function isWord(character = ""): boolean {
  return /\w/.test(character);
}
