import { saturate } from "../../search/bm25.ts";
import type { Scope } from "../../search/scope.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Request } from "../request/request.ts";
import type { Pointers } from "./pointers.ts";
import { type FileCategory, fileCategories, fileRoles } from "./roles.ts";
import type { Term } from "./terms.ts";

/** How many candidates each rough score selects, since scoring a file in full is slow. */
const NOMINEES = { text: 50, names: 15, paths: 15, pointed: 25, otherRoles: 20, hintedTests: 30 };
/** A question may be answered by any kind of file, so none may crowd out the others. */
const CANDIDATES_BY_CATEGORY: Partial<Record<FileCategory, number>> = {
  test: 10,
  config: 10,
  docs: 6,
  template: 4,
  strings: 4,
  translation: 4,
  example: 2,
  data: 1,
  vendored: 1,
};

/** The files worth scoring in full: the best by each of a few rough scores over the whole workspace. */
export function shortlist(
  snapshot: Snapshot,
  request: Request,
  terms: readonly Term[],
  pointers: Pointers,
  scope: Scope,
): Set<number> {
  const role = snapshot.byPlaces(fileRoles);
  const { text, names, paths } = roughScores(snapshot, terms);
  const pointed = pointerScores(snapshot, pointers);
  const category = snapshot.memo(fileCategories);
  const isQuestion = request.kind === "question";
  const isLikely = (file: number) =>
    scope.has(file) &&
    ((isQuestion ? category : role)(file) === "source" || request.wantedRoles.has(role(file)));
  const isUnlikely = (file: number) => scope.has(file) && !isLikely(file);
  const others = isQuestion
    ? Object.entries(CANDIDATES_BY_CATEGORY).flatMap(([wanted, count]) =>
        best(
          text,
          wanted === "test" && request.hints.has("test") ? NOMINEES.hintedTests : count,
          (file) => isUnlikely(file) && category(file) === wanted,
        ),
      )
    : best(text, NOMINEES.otherRoles, isUnlikely);
  return new Set([
    ...best(text, NOMINEES.text, isLikely),
    ...best(names, NOMINEES.names, isLikely),
    ...best(paths, NOMINEES.paths, isLikely),
    ...best(pointed, NOMINEES.pointed, isLikely),
    ...others,
    ...best(pointed, NOMINEES.otherRoles / 4, isUnlikely),
    ...best(paths, NOMINEES.otherRoles / 4, isUnlikely),
  ]);
}

function roughScores(snapshot: Snapshot, terms: readonly Term[]) {
  const scores = () => new Float64Array(snapshot.files.length);
  const [text, names, paths, counts] = [scores(), scores(), scores(), scores()];
  for (const { weight, stem } of terms) {
    const layers = [
      { total: text, lists: stem.forms, worth: weight * stem.rarity, layer: snapshot.text },
      { total: names, lists: stem.names, worth: weight * stem.nameRarity, layer: snapshot.structure },
    ];
    for (const { total, lists, worth, layer } of layers) {
      for (const list of lists)
        list.files.forEach((file, entry) => void add(counts, file, list.counts[entry] ?? 0));
      for (const list of lists) {
        for (const file of list.files) {
          const relativeLength = (layer.lengths[file] ?? 0) / layer.averageLength;
          add(total, file, worth * saturate(counts[file] ?? 0, relativeLength, 0.5));
          counts[file] = 0;
        }
      }
    }
    for (const { file, nameShare, inFolder } of stem.paths) {
      add(paths, file, weight * stem.pathRarity * (nameShare + (inFolder ? 0.3 : 0)));
      add(text, file, weight * stem.rarity * (nameShare > 0 ? 1 : 0.3));
    }
  }
  return { text, names, paths };
}

function pointerScores(snapshot: Snapshot, { frames, paths, modules, twins, names }: Pointers): Float64Array {
  const scores = new Float64Array(snapshot.files.length);
  for (const { file, share } of [...frames, ...paths]) add(scores, file, share);
  for (const [file, share] of [...modules, ...twins]) add(scores, file, share);
  for (const { files, certainty, definers } of names)
    for (const file of files) add(scores, file, certainty / definers);
  return scores;
}

function add(scores: Float64Array, file: number, amount: number): void {
  scores[file] = (scores[file] ?? 0) + amount;
}

/** The ids of the highest positive scores that are accepted. Few files reach `accepts`, so it may be slow. */
function best(scores: Float64Array, count: number, accepts: (file: number) => boolean): number[] {
  const leaders: number[] = [];
  let bar = 0;
  scores.forEach((score, file) => {
    if (score <= bar || !accepts(file)) return;
    leaders.splice(leaders.findLastIndex((other) => (scores[other] ?? 0) >= score) + 1, 0, file);
    if (leaders.length > count) bar = scores[leaders.pop() ?? file] ?? 0;
  });
  return leaders;
}
