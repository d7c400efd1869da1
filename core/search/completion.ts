import { wordsOf } from "../base/terms.ts";
import { declaresTerm } from "../store/name-terms.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { SearchRequest } from "./ask.ts";
import type { Scope } from "./scope.ts";
import { searchAll } from "./system.ts";

const MIN_PREFIX = 2;
/** The shortest words with a prefix are weighed, and no more. */
const MAX_WEIGHED = 300;

/** Searches as typed. If no line has every word, the last one may be unfinished, so it is completed. */
export async function searchAsTyped(snapshot: Snapshot, request: SearchRequest) {
  const typed = await searchAll(snapshot, request);
  if (typed.match === "all" && typed.hits.length > 0) return typed;
  const query = completed(snapshot, request);
  const whole = query === undefined ? undefined : await searchAll(snapshot, { ...request, query });
  const isBetter = whole && whole.hits.length > 0 && (whole.match === "all" || typed.hits.length === 0);
  return isBetter ? { ...whole, completed: query } : typed;
}

/** `getSig` ends as a whole name does, or else as a word that starts with `sig`. */
function completed(snapshot: Snapshot, { query, scope }: SearchRequest): string | undefined {
  const last = wordsOf(query).at(-1);
  if (!last || !query.endsWith(last.text)) return undefined;
  for (const prefix of new Set([last.whole, last.parts.at(-1) ?? ""])) {
    const word = prefix.length >= MIN_PREFIX ? likeliestWord(snapshot, prefix, scope) : undefined;
    if (word) return query + spelling(snapshot, word).slice(prefix.length);
  }
  return undefined;
}

/** The longer word that the most files hold. */
function likeliestWord({ text }: Snapshot, prefix: string, scope: Scope): string | undefined {
  let best = { word: "", files: 0 };
  let weighed = 0;
  for (const word of text.termsStartingWith(prefix).sort((a, b) => a.length - b.length)) {
    const files = word === prefix ? 0 : text.postings(word).files.filter((file) => scope.has(file)).length;
    if (files > best.files) best = { word, files };
    if (files > 0 && ++weighed === MAX_WEIGHED) break;
  }
  return best.word || undefined;
}

/** Terms are in lower case. A declaration of that name gives it its capitals back. */
function spelling(snapshot: Snapshot, word: string): string {
  const names = snapshot.structure
    .postings(declaresTerm(word))
    .files.toSorted((a, b) => a - b)
    .slice(0, 1)
    .flatMap((file) => snapshot.declarations(snapshot.file(file)).map(({ name }) => name));
  return names.find((name) => name.toLowerCase() === word && name !== name.toUpperCase()) ?? word;
}
