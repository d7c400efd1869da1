import { sum } from "../../../base/groups.ts";
import type { History } from "../../../history/index.ts";
import type { ImportTable } from "../../../link/import-table.ts";
import { byFile } from "../calls.ts";
import type { Candidate } from "../candidates.ts";
import { type Bridged, type Bridges, type Column, type Evidence, relative } from "../evidence.ts";
import { twinsOf } from "../namesakes.ts";
import type { Pointed } from "../pointers.ts";

/** What the rest of the workspace says about files, given which ones match best. By file id. */
export type Neighbourhood = ReturnType<typeof neighbourhoodOf>;

const LEADERS = 10;
const LEADING_TESTS = 5;

/** `matchScores` is how well each candidate matches by itself, whatever its role. */
export function neighbourhoodOf(
  evidence: Evidence,
  matchScores: Column,
  imports: ImportTable,
  history: History,
  bridges: Bridges,
) {
  const { snapshot, candidates, terms } = evidence;
  const ordered = candidates
    .map((candidate, row) => ({ candidate, score: matchScores[row] ?? 0 }))
    .sort((a, b) => b.score - a.score || a.candidate.file.id - b.candidate.file.id)
    .map(({ candidate }) => candidate);
  const sources = ordered.filter(({ role }) => role === "source").slice(0, LEADERS);
  const tests = ordered.filter(({ role }) => role === "test").slice(0, LEADING_TESTS);
  // A file that everything imports says little by being imported once more.
  const importedBy = (file: number) =>
    Array.from(imports.importsOf(file), (target): [number, number] => [
      target,
      1 / Math.log2(2 + imports.importersOf(target).length),
    ]);
  const importersOf = (file: number) => {
    const importers = imports.importersOf(file);
    return Array.from(importers, (importer): [number, number] => [
      importer,
      1 / Math.log2(2 + importers.length) / Math.log2(2 + imports.importsOf(importer).length),
    ]);
  };

  return {
    exercised: byFile(evidence.exercised),
    byQuote: totals(bridges.byQuote),
    byStrings: totals(bridges.byStrings),
    byTests: totals(bridges.byTests),
    byDocs: totals(bridges.byDocs),
    imported: spread(sources, importedBy),
    importedByTests: spread(tests, importedBy),
    testedLikeThis: spread(tests, (test) => twinsOf(snapshot, test)),
    changedWithTests: spread(tests, (test) => history.coChanged(test)),
    importing: spread(sources, importersOf),
    commits: history.touchedBy(new Map(terms.map(({ text, weight }) => [text, weight]))),
  };
}

function totals(bridged: Bridged): Pointed {
  return new Map(Array.from(bridged, ([file, lines]) => [file, Math.log1p(sum(lines.values(), Number))]));
}

/** Each leader passes credit on to its neighbours, the less the lower it ranks. */
function spread(
  leaders: readonly Candidate[],
  neighboursOf: (file: number) => Iterable<[number, number]>,
): Pointed {
  const credit: Pointed = new Map();
  leaders.forEach(({ file }, place) => {
    for (const [neighbour, share] of neighboursOf(file.id)) {
      credit.set(neighbour, (credit.get(neighbour) ?? 0) + share / (place + 1));
    }
  });
  return credit;
}

export function neighbourSignals(
  { candidates }: Evidence,
  around: Neighbourhood,
  imports: ImportTable,
  history: History,
) {
  const column = (pointed: Pointed) => candidates.map(({ file }) => pointed.get(file.id) ?? 0);
  return {
    exercised: column(around.exercised).map(Math.sqrt),
    byQuote: column(around.byQuote),
    byStrings: column(around.byStrings),
    byTests: column(around.byTests),
    byDocs: column(around.byDocs),
    imported: column(around.imported),
    importedByTests: column(around.importedByTests),
    testedLikeThis: column(around.testedLikeThis),
    changedWithTests: column(around.changedWithTests),
    importing: column(around.importing),
    commits: column(around.commits),
    recent: relative(candidates.map(({ file }) => Math.log1p(history.recency(file.id)))),
    importers: relative(candidates.map(({ file }) => Math.log1p(imports.importersOf(file.id).length))),
  };
}
