import { cached } from "../base/remember.ts";
import { fold, termsOf } from "../base/terms.ts";
import type { Places } from "../store/snapshot.ts";

export interface PathMatch {
  file: number;
  /** The share of the file name's parts that the term is, or 0 if only a folder has it. */
  nameShare: number;
  inFolder: boolean;
}

const SEPARATOR = "\0";

/** Files that stand for their folder. */
const FOLDER_FILE = /^(__init__|index|mod|tests?)$/;

/** Finds files by the terms in their paths. Paths are in no segment, so that a rename rebuilds nothing. */
export class PathIndex {
  readonly #files: Places["files"];
  /** Every folded path between two separators. One search of this is far quicker than a search of each. */
  readonly #folded: string;
  /** By file id, where its path starts. */
  readonly #starts: Uint32Array;
  readonly #termsOfText = new Map<string, string[]>();

  constructor({ files }: Places) {
    const folded = files.map(({ path }) => fold(path));
    this.#files = files;
    this.#folded = SEPARATOR + folded.join(SEPARATOR) + SEPARATOR;
    this.#starts = new Uint32Array(files.length + 1).fill(1);
    folded.forEach(({ length }, file) => {
      this.#starts[file + 1] = (this.#starts[file] ?? 0) + length + 1;
    });
  }

  /** Those of some files whose path has the term. */
  matches(term: string, among: Iterable<number>): PathMatch[] {
    const found: PathMatch[] = [];
    for (const file of among) {
      const folded = this.#folded.slice(this.#starts[file], (this.#starts[file + 1] ?? 0) - 1);
      const path = this.#files[file]?.path ?? "";
      const slash = path.lastIndexOf("/");
      const nameTerms = this.#terms(stemOfName(path.slice(slash + 1)));
      const nameShare = nameTerms.includes(term) ? 1 / nameTerms.length : 0;
      const inFolder = this.#terms(path.slice(0, slash + 1)).includes(term);
      if (nameShare > 0 || inFolder || folded.endsWith(`.${term}`)) found.push({ file, nameShare, inFolder });
    }
    return found;
  }

  /** The files whose path holds all of these as substrings. Splitting only those is far quicker than indexing all. */
  holdingAll(terms: readonly string[]): number[] {
    const [first = [], ...others] = terms.map((term) => this.#holding(term));
    const sets = others.map((files) => new Set(files));
    return first.filter((file) => sets.every((set) => set.has(file)));
  }

  /** The files whose path ends with these whole segments. */
  endingWith(tail: string): number[] {
    if (tail.includes(SEPARATOR)) return [];
    const ending = fold(tail) + SEPARATOR;
    return [...this.#holding(SEPARATOR + ending), ...this.#holding(`/${ending}`)];
  }

  #holding(text: string): number[] {
    const files: number[] = [];
    const starts = this.#starts;
    let file = 0;
    for (let at = this.#folded.indexOf(text); at >= 0 && file < this.#files.length; ) {
      // A match that begins with the separator belongs to the path after it.
      while ((starts[file + 1] ?? Infinity) <= at + 1) file++;
      if (file < this.#files.length) files.push(file);
      at = this.#folded.indexOf(text, (starts[++file] ?? Infinity) - 1);
    }
    return files;
  }

  #terms(text: string): string[] {
    return cached(this.#termsOfText, text, () => termsOf(text));
  }
}

export function pathIndex(places: Places): PathIndex {
  return new PathIndex(places);
}

/** What code calls the file: its name without the extension, or its folder's name. */
export function moduleName(path: string): string {
  const slash = path.lastIndexOf("/");
  const name = stemOfName(path.slice(slash + 1));
  return slash > 0 && FOLDER_FILE.test(name) ? path.slice(path.lastIndexOf("/", slash - 1) + 1, slash) : name;
}

/** A file's name without its extension. */
export function stemOfName(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}
