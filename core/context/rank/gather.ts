import { loadHistory } from "../../history/index.ts";
import { importTableOf } from "../../link/import-table.ts";
import type { Scope } from "../../search/scope.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Request } from "../request/request.ts";
import { bySpecificity } from "../request/specificity.ts";
import { loadWordRanks } from "../tokens.ts";
import { type FileSignal, MEANING_BESIDE_TERMS } from "../weights.ts";
import { findBridges } from "./bridges.ts";
import { exercisedByFailures } from "./calls.ts";
import { gatherCandidates } from "./candidates.ts";
import { type Column, type Evidence, type Meaning, weigh } from "./evidence.ts";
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
  /** Asks an embedding model, which may have no answer yet. */
  byMeaning?: ((request: Request) => Promise<Meaning | undefined> | undefined) | undefined;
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
const NOMINEES_BY_MEANING = 12;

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
  // A trace says where it comes from, and a model that reads a few dozen words would see only its start.
  const meaning = request.kind === "trace" ? undefined : await byMeaning?.(request);
  const nearest = [...(meaning?.places.keys() ?? [])].slice(0, NOMINEES_BY_MEANING);
  added.push(...nearest.filter((file) => !listed.has(file)));
  const candidates = [...matching, ...gatherCandidates(snapshot, terms, new Set(added))].sort(
    (a, b) => a.file.id - b.file.id,
  );
  const evidence: Evidence = {
    ...first,
    bridges,
    meaning,
    candidates,
    pairs: findPairs(request.phrases, terms, candidates),
    lineMatches: findLineMatches(request.phrases, terms, candidates),
  };
  const share = terms.some(({ guessed }) => guessed > 0) ? MEANING_BESIDE_TERMS : 1;
  const shared = {
    meaning: candidates.map(({ file }) => share * (meaning?.files.get(file.id) ?? 0)),
    meaningPlace: candidates.map(({ file }) => share * (meaning?.places.get(file.id) ?? 0)),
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
