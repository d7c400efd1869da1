import { loadHistory } from "../../history/index.ts";
import { importTableOf } from "../../link/import-table.ts";
import type { Scope } from "../../search/scope.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Request } from "../request/request.ts";
import { bySpecificity } from "../request/specificity.ts";
import { loadWordRanks } from "../tokens.ts";
import type { FileSignal } from "../weights.ts";
import { findBridges } from "./bridges.ts";
import { exercisedByFailures } from "./calls.ts";
import { gatherCandidates } from "./candidates.ts";
import { type Column, type Evidence, weigh } from "./evidence.ts";
import { type Pointed, readPointers } from "./pointers.ts";
import { findLineMatches, findPairs } from "./proximity.ts";
import { soleHolders } from "./quotes.ts";
import { fileRoles } from "./roles.ts";
import { shortlist } from "./shortlist.ts";
import { nameSignals } from "./signals/names.ts";
import { neighbourhoodOf, neighbourSignals } from "./signals/neighbours.ts";
import { placeSignals } from "./signals/places.ts";
import { priorSignals } from "./signals/priors.ts";
import { wordSignals } from "./signals/words.ts";
import { lookUpTerms } from "./terms.ts";
import { type View, viewsOf } from "./views.ts";

export interface Surroundings {
  scope: Scope;
  /** The repository that the user stands in, where there are several. */
  home?: string | undefined;
  /** Given the likeliest files, scores them and perhaps others from 0 to 1 by an embedding model. */
  byMeaning?: ((candidates: IndexedFile[]) => Promise<Map<number, number>>) | undefined;
}

type FileSignals = Record<FileSignal, Column>;

export interface Gathered {
  evidence: Evidence;
  original: View;
  /** The original comes first. */
  views: { view: View; signals: FileSignals }[];
}

/** Finds the files that match by themselves. It is fixed, so that fitting the weights does not move the signals. */
const SELF_MATCH = { stems: 3, passage: 2, titlePassage: 1, names: 1, fileName: 1, titleFileName: 1 };
const NOMINEES_PER_SIGNAL = 6;

/** Looks up all that bears on a request, and works out every signal of every candidate under each view. */
export async function gatherSignals(
  snapshot: Snapshot,
  request: Request,
  { scope, home, byMeaning }: Surroundings,
): Promise<Gathered> {
  const loading = Promise.all([
    importTableOf(snapshot),
    loadHistory(snapshot),
    soleHolders(snapshot, request, scope),
    loadWordRanks(snapshot.services.ports.wasm),
  ]);
  const [imports, history, quoted, rankOf] = await loading;
  const terms = lookUpTerms(snapshot, bySpecificity(request, rankOf));
  const pointers = readPointers(snapshot, request, scope);
  const views = viewsOf(terms);
  const [original] = views;

  const listed = new Set([...shortlist(snapshot, request, terms, pointers, scope), ...quoted]);
  const matching = gatherCandidates(snapshot, terms, listed);
  const inputs = { snapshot, request, scope, pointers };
  const exercised = await exercisedByFailures(inputs);
  const first: Evidence = {
    ...inputs,
    exercised,
    terms,
    candidates: matching,
    pairs: [],
    lineMatches: [],
    bridges: {},
  };
  const bridges = await findBridges(first);
  const selfMatch = weigh(
    wordSignals(first, original),
    (name) => SELF_MATCH[name as keyof typeof SELF_MATCH] ?? 0,
    matching.length,
  );
  const around = neighbourhoodOf(first, selfMatch, imports, history, bridges);

  const role = snapshot.byPlaces(fileRoles);
  const isNew = (file: number) => !listed.has(file) && scope.has(file) && role(file) === "source";
  const added = listed.size > 0 ? Object.values(around).flatMap((pointed) => strongest(pointed, isNew)) : [];
  // A message's user may be a template, which is no source.
  for (const pointed of [around.byQuote, around.byStrings])
    added.push(...strongest(pointed, (file) => !listed.has(file)));
  const meaning = (await byMeaning?.(matching.map(({ file }) => file))) ?? new Map<number, number>();
  added.push(...strongest(meaning, (file) => !listed.has(file)));
  const candidates = [...matching, ...gatherCandidates(snapshot, terms, new Set(added))].sort(
    (a, b) => a.file.id - b.file.id,
  );
  const evidence: Evidence = {
    ...first,
    bridges,
    candidates,
    pairs: findPairs(request.phrases, terms, candidates),
    lineMatches: findLineMatches(request.phrases, terms, candidates),
  };
  const shared = {
    meaning: candidates.map(({ file }) => meaning.get(file.id) ?? 0),
    ...priorSignals(evidence, quoted, home),
    ...nameSignals(evidence),
    ...placeSignals(evidence),
    ...neighbourSignals(evidence, around, imports, history),
  };
  return {
    evidence,
    original,
    views: views.map((view) => ({ view, signals: { ...shared, ...wordSignals(evidence, view) } })),
  };
}

function strongest(pointed: Pointed, accepts: (file: number) => boolean): number[] {
  return [...pointed]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .map(([file]) => file)
    .filter(accepts)
    .slice(0, NOMINEES_PER_SIGNAL);
}
