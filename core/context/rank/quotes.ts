import { wordsOf } from "../../base/terms.ts";
import type { Scope } from "../../search/scope.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { isCodeShaped } from "../request/mentions.ts";
import type { Request } from "../request/request.ts";
import { fileRoles } from "./roles.ts";

export const QUOTED = /"([^"]{8,300})"|“([^”]{8,300})”|`([^`]{8,300})`|(?<!\w)'([^']{8,300})'(?!\w)/g;
const MIN_QUOTED_WORDS = 2;
/** Fewer words than this meet in prose by chance. */
const MIN_UNQUOTED_WORDS = 6;
const MAX_QUOTES = 4;
const MAX_FILES_READ = 12;
/** Text that more files have is a turn of phrase, and points at none of them. */
const MAX_HOLDERS = 3;

/**
 * The tests, documents and other files outside the source that alone hold what the title quotes: text in quotes,
 * a whole sentence, or a name that is the entire request. Such a file is meant, whatever its role.
 */
export async function soleHolders(snapshot: Snapshot, request: Request, scope: Scope): Promise<Set<number>> {
  const role = snapshot.byPlaces(fileRoles);
  const holders = new Set<number>();
  for (const words of quotesOf(request).slice(0, MAX_QUOTES)) {
    const found: number[] = [];
    const sourceFirst = (file: number) => Number(role(file) !== "source");
    const likely = filesWithAllNearby(snapshot, words).filter((file) => scope.has(file));
    for (const file of likely
      .sort((a, b) => sourceFirst(a) - sourceFirst(b) || a - b)
      .slice(0, MAX_FILES_READ)) {
      const text = (await snapshot.read(snapshot.file(file))) ?? "";
      if (` ${spelling(text).join(" ")} `.includes(` ${words.join(" ")} `)) found.push(file);
      if (found.some((holder) => role(holder) === "source")) break;
    }
    if (found.length > MAX_HOLDERS || found.some((file) => role(file) === "source")) continue;
    for (const file of found) holders.add(file);
  }
  return holders;
}

function quotesOf({ title, kind }: Request): string[][] {
  const quotes = Array.from(title.matchAll(QUOTED), ([quote]) => spelling(quote)).filter(
    (words) => words.length >= (kind === "question" ? MIN_QUOTED_WORDS : MIN_UNQUOTED_WORDS),
  );
  if (kind !== "question") return quotes;
  const whole = spelling(title);
  const isOneName = whole.length === 1 && isCodeShaped(title);
  return isOneName || whole.length >= MIN_UNQUOTED_WORDS ? [...quotes, whole] : quotes;
}

function spelling(text: string): string[] {
  return wordsOf(text).flatMap(({ whole, parts }) => whole || parts);
}

function filesWithAllNearby(snapshot: Snapshot, words: readonly string[]): number[] {
  const [rarest, ...others] = [...new Set(words)]
    .map((word) => snapshot.text.postings(word))
    .sort((a, b) => a.files.length - b.files.length);
  return (rarest?.files ?? []).filter((file) => {
    let anchors = rarest?.linesIn(file) ?? [];
    for (const other of others) {
      const lines = new Set(other.linesIn(file));
      anchors = anchors.filter((line) => [0, -1, 1, -2, 2].some((offset) => lines.has(line + offset)));
      if (anchors.length === 0) return false;
    }
    return true;
  });
}
