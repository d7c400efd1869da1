import { MENTION_CONTEXTS, type UnboundMention } from "../../api/refs.ts";
import { roleOf } from "../../base/file-role.ts";
import { Flow, flowOf } from "../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { FileOccurrences, type Occurrence } from "./occurrences.ts";
import { searchesFor } from "./words.ts";

export interface Mentioned {
  file: IndexedFile;
  line: number;
  in: UnboundMention["in"];
}

export interface MentionSearch {
  /** Other files are not read. */
  wanted?(file: IndexedFile, name: string): boolean;
  /** Whether a field has the name, which keys and keyword arguments may then mean. */
  isField?(name: string): boolean;
}

/**
 * For each name, the lines that spell it as a whole word where nothing surely binds it, by file and line. A call
 * that the binder can only guess at is among them. Each file is read once, however many of the names it has.
 */
export async function unboundMentions(
  snapshot: Snapshot,
  names: Iterable<string>,
  { wanted = () => true, isField = () => false }: MentionSearch = {},
): Promise<Map<string, Mentioned[]>> {
  const { binder, importTable } = await flowOf(snapshot);
  const found = new Map(Array.from(names, (name) => [name, [] as Mentioned[]]));
  for (const [file, all] of searchesFor(snapshot, found.keys())) {
    const searches = all.filter(({ name }) => wanted(file, name));
    const text = searches.length > 0 ? await snapshot.read(file) : undefined;
    if (text === undefined) continue;
    // One flow for all would hold the facts of every file to the end.
    const occurrences = new FileOccurrences(new Flow(snapshot, binder, importTable), file, text);
    for (const search of searches) {
      for (const mention of linesOf(occurrences.of(search, isField(search.name))))
        found.get(search.name)?.push(mention);
    }
  }
  return found;
}

/** One mention for each line of a file with an unbound occurrence, under the context that is likeliest to be a use. */
export function linesOf(occurrences: readonly Occurrence[]): Mentioned[] {
  const byLine = new Map<number, Mentioned>();
  for (const { file, line, unbound } of occurrences) {
    const known = byLine.get(line);
    if (unbound && (!known || rankOf(unbound) < rankOf(known.in)))
      byLine.set(line, { file, line, in: unbound });
  }
  return [...byLine.values()];
}

const rankOf = (context: UnboundMention["in"]) => MENTION_CONTEXTS.indexOf(context);

/** The likeliest uses first, and among them the product before its tests. */
export function likeliestFirst(mentions: readonly Mentioned[]): UnboundMention[] {
  const isTest = ({ file }: Mentioned) => Number(roleOf(file.path) === "test");
  return mentions
    .toSorted(
      (a, b) =>
        rankOf(a.in) - rankOf(b.in) || isTest(a) - isTest(b) || a.file.id - b.file.id || a.line - b.line,
    )
    .map(({ file, line, in: context }) => ({ path: file.path, line, in: context }));
}
