import { cached } from "../base/remember.ts";
import { fold, wordsOf } from "../base/terms.ts";
import type { Places } from "../store/snapshot.ts";
import { stemOf, stemPrefix } from "./english.ts";
import { moduleName, type PathMatch } from "./path-index.ts";

/** The name of a file or a folder. Many paths share each, so it is split and stemmed once, when first needed. */
interface Name {
  text: string;
  folded: string;
  /** The files that are called this. */
  files: number[];
  /** For each folder that is called this or lies in one that is, its files. */
  folders: number[][];
  stems?: { parts: Set<string>; words: string[] };
}

/** Finds files by any inflection of a word in their paths. `index.ts` and its like go by their folder's name. */
export function pathStems({ files }: Places): (term: string) => PathMatch[] {
  const names = new Map<string, Name>();
  const nameOf = (text: string) =>
    cached(names, text, (): Name => ({ text, folded: fold(text), files: [], folders: [] }));
  const filesOfFolder = new Map<string, number[]>();
  for (const { id, path } of files) {
    nameOf(moduleName(path)).files.push(id);
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    let siblings = filesOfFolder.get(folder);
    if (!siblings) {
      siblings = [];
      filesOfFolder.set(folder, siblings);
      for (const part of folder.split("/")) nameOf(part).folders.push(siblings);
    }
    siblings.push(id);
  }
  const all = [...names.values()];

  return (term) => {
    const stem = stemOf(term);
    const prefix = stemPrefix(stem);
    const found = new Map<number, PathMatch>();
    const matchOf = (file: number) => cached(found, file, () => ({ file, nameShare: 0, inFolder: false }));
    for (const name of all) {
      const share = name.folded.includes(prefix) ? shareOf(name, stem) : 0;
      if (share === 0) continue;
      for (const file of name.files) matchOf(file).nameShare = share;
      for (const folder of name.folders) for (const file of folder) matchOf(file).inFolder = true;
    }
    return [...found.values()];
  };
}

/** How much of the name the stem is. */
function shareOf(name: Name, stem: string): number {
  if (!name.stems) {
    const words = wordsOf(name.text);
    const parts = new Set(words.flatMap((word) => word.parts).map(stemOf));
    name.stems = { parts, words: words.map((word) => stemOf(word.whole)) };
  }
  const { parts, words } = name.stems;
  return parts.has(stem) ? 1 / parts.size : Number(words.includes(stem));
}
