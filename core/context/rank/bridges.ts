import { addTo, isFirst, sum } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { wordsOf } from "../../base/terms.ts";
import { linesWithAll } from "../../store/term-lookups.ts";
import { isCodeShaped } from "../request/mentions.ts";
import { type Candidate, passageScore } from "./candidates.ts";
import type { Bridged, Bridges, Evidence } from "./evidence.ts";
import { keySpellings, quoteCloseness } from "./messages.ts";
import { type FileCategory, fileCategories } from "./roles.ts";

// A question often matches no code, but does match a text that stands beside a name from the code, and so bridges them:
// a message and its key, a test's title and what it calls, a manual and the option that it describes.

interface Text {
  candidate: Candidate;
  start: number;
  end: number;
  score: number;
}

type Holders = [file: number, lines: number[]][];

const TEXTS = { quotes: 24, strings: 6, tests: 3, docs: 3 };
const MAX_NAMES_PER_TEXT = 16;
/** A name that more source files have points at none of them. */
const MAX_HOLDERS = 8;
/** A document is read this far around its best line. */
const DOC_LINES = 2;
const MAX_LINE_LENGTH = 400;

export async function findBridges(evidence: Evidence): Promise<Bridges> {
  const { snapshot, request, candidates, terms } = evidence;
  const bridges: Bridges = {
    byQuote: new Map(),
    byStrings: new Map(),
    byTests: new Map(),
    byDocs: new Map(),
  };
  if (request.kind !== "question") return bridges;
  const category = snapshot.memo(fileCategories);
  const among = (...categories: FileCategory[]) =>
    candidates.filter(({ file }) => categories.includes(category(file.id)));
  const linesOf = (candidate: Candidate) => scoredLines(evidence, candidate);
  const weights = terms.map(({ weight }) => weight);
  const passagesOf = (candidate: Candidate) =>
    candidate.passages.map((passage) => ({ ...passage, candidate, score: passageScore(passage, weights) }));

  const seen = new Set<string>();
  const isNew = (name: string) => isFirst(seen, name);
  const followNames = (bridged: Bridged, lines: string[], strength: number) => {
    for (const name of namesIn(lines).slice(0, MAX_NAMES_PER_TEXT).filter(isNew))
      credit(bridged, holdersOf(evidence, [name]), strength);
  };

  const messages = await readBest(evidence, among("strings", "translation").flatMap(linesOf), TEXTS.quotes);
  const closenessTo = quoteCloseness(request.title);
  messages.forEach(({ candidate, lines, start, strength }, place) => {
    const closeness = closenessTo(lines[start - 1] ?? "");
    if (closeness === 0 && place >= TEXTS.strings) return;
    const spellings = keySpellings(candidate.file.path, lines, start);
    if (!isNew(`${spellings.join()} ${closeness > 0}`)) return;
    const holders =
      spellings.map((words) => holdersOf(evidence, words)).find(({ length }) => length > 0) ?? [];
    credit(bridges.byStrings, holders, strength);
    if (closeness > 0) for (const holder of holders) credit(bridges.byQuote, [holder], closeness);
  });
  for (const text of await readBest(evidence, among("test").flatMap(passagesOf), TEXTS.tests))
    followNames(bridges.byTests, text.lines.slice(text.start - 1, text.end), text.strength);
  const documents = await readBest(evidence, among("docs", "config").flatMap(linesOf), TEXTS.docs);
  for (const { lines, start, strength } of documents)
    followNames(bridges.byDocs, lines.slice(Math.max(0, start - 1 - DOC_LINES), start + DOC_LINES), strength);
  return bridges;
}

/** The best texts, each with the lines of its file and a strength of up to 1. */
function readBest({ snapshot }: Evidence, texts: Text[], count: number) {
  const best = texts.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  const read = new Map<Candidate, Promise<string[] | undefined>>();
  return Promise.all(
    best.slice(0, count).map(async (text) => ({
      ...text,
      lines: (await cached(read, text.candidate, () => snapshot.lines(text.candidate.file))) ?? [],
      strength: (text.score / (best[0]?.score ?? 1)) ** 2,
    })),
  );
}

/** Divides the strength among the files and their lines. */
function credit(bridged: Bridged, holders: Holders, strength: number): void {
  for (const [file, lines] of holders) {
    const strengths = cached(bridged, file, () => new Map<number, number>());
    for (const line of lines)
      strengths.set(line, (strengths.get(line) ?? 0) + strength / holders.length / lines.length);
  }
}

/** The lines that have at least two of the request's terms. */
function scoredLines({ terms }: Evidence, candidate: Candidate): Text[] {
  const worths = new Map<number, number[]>();
  terms.forEach(({ weight, stem }, index) => {
    for (const line of new Set(candidate.matches[index]?.lines)) addTo(worths, line, weight * stem.rarity);
  });
  return [...worths].flatMap(([line, each]) =>
    each.length > 1 ? [{ candidate, start: line, end: line, score: sum(each, Number) }] : [],
  );
}

function namesIn(lines: readonly string[]): string[] {
  const names = lines.flatMap((line) => {
    const text = line.slice(0, MAX_LINE_LENGTH);
    return wordsOf(text).filter((word) => isCodeShaped(word.text) || text.includes(`${word.text}(`));
  });
  return [...new Set(names.map(({ whole }) => whole))];
}

/** The lines of code and templates that have all the words. None, if too many files do. */
function holdersOf({ snapshot, scope }: Evidence, words: readonly string[]): Holders {
  const category = snapshot.memo(fileCategories);
  const postings = words.map((word) => snapshot.text.postings(word));
  const isWanted = (file: number) => scope.has(file) && /^(?:source|template)$/.test(category(file));
  const holders: Holders = [];
  for (const holder of linesWithAll(postings, isWanted)) if (holders.push(holder) > MAX_HOLDERS) return [];
  return holders;
}
