import { groupBy } from "../base/groups.ts";
import { commonLines } from "../base/ranges.ts";
import { cached } from "../base/remember.ts";
import { type Mention, type MentionKind, mentionTerm } from "../extract/mentions/mention.ts";
import type { Postings } from "./postings.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";

export interface FileMention extends Mention {
  file: IndexedFile;
}

const namesByKind = () => new Map<MentionKind, string[]>();
const spellingsByKind = () => new Map<MentionKind, Map<string, string[]>>();

/** The mentions of some kinds whose name is `wanted`, by file and line. They come from the index's terms alone. */
export function mentionsOf(
  snapshot: Snapshot,
  kinds: readonly MentionKind[],
  wanted: (name: string) => boolean = () => true,
): FileMention[] {
  return collect(snapshot, kinds, (kind) => namesOf(snapshot, kind).filter(wanted));
}

/** The same for a few names, whatever their case, without a look at all the others. */
export function mentionsNamed(
  snapshot: Snapshot,
  kinds: readonly MentionKind[],
  names: readonly string[],
): FileMention[] {
  const lowered = [...new Set(names.map((name) => name.toLowerCase()))];
  return collect(snapshot, kinds, (kind) => {
    const spellings = cached(snapshot.memo(spellingsByKind), kind, () =>
      groupBy(namesOf(snapshot, kind), (name) => name.toLowerCase()),
    );
    return lowered.flatMap((name) => spellings.get(name) ?? []);
  });
}

function namesOf(snapshot: Snapshot, kind: MentionKind): string[] {
  return cached(snapshot.memo(namesByKind), kind, () => {
    const prefix = mentionTerm(kind, "");
    return snapshot.structure.termsStartingWith(prefix).map((term) => term.slice(prefix.length));
  });
}

function collect(
  { structure, files }: Snapshot,
  kinds: readonly MentionKind[],
  namesFor: (kind: MentionKind) => string[],
): FileMention[] {
  const found: FileMention[] = [];
  for (const kind of kinds) {
    for (const name of namesFor(kind)) {
      const postings = structure.postings(mentionTerm(kind, name));
      for (const [entry, id] of postings.files.entries()) {
        const file = files[id];
        if (file) for (const line of new Set(postings.linesAt(entry))) found.push({ kind, name, file, line });
      }
    }
  }
  return found.sort((a, b) => a.file.id - b.file.id || a.line - b.line);
}

/** The files that have any of the terms in a layer, in path order. */
export function filesWithAny(
  snapshot: Snapshot,
  layer: "text" | "structure",
  terms: readonly string[],
): IndexedFile[] {
  const ids = new Set(terms.flatMap((term) => snapshot[layer].postings(term).files));
  return [...ids].sort((a, b) => a - b).map((id) => snapshot.file(id));
}

/** For each wanted file in turn, the lines that are in all of some terms' postings. Files with none are left out. */
export function* linesWithAll(
  postings: readonly Postings[],
  isWanted: (file: number) => boolean,
): Generator<[file: number, lines: number[]]> {
  const [rarest, ...others] = postings.toSorted((a, b) => a.files.length - b.files.length);
  for (const [entry, file] of rarest?.files.entries() ?? []) {
    if (!others.every((other) => other.has(file)) || !isWanted(file)) continue;
    const own = [...new Set(rarest?.linesAt(entry))];
    const lines = others.reduce((shared, other) => commonLines(shared, other.linesIn(file)), own);
    if (lines.length > 0) yield [file, lines];
  }
}
