import { folderOf, nameOf } from "../../../base/folders.ts";
import { sum } from "../../../base/groups.ts";
import { remembering } from "../../../base/remember.ts";
import { fold, wordsOf } from "../../../base/terms.ts";
import { isType } from "../../../extract/facts.ts";
import { inverseFrequency } from "../../../search/bm25.ts";
import { stemOf } from "../../../search/english.ts";
import { moduleName } from "../../../search/path-index.ts";
import { abbreviationScorer } from "../abbreviations.ts";
import type { Candidate } from "../candidates.ts";
import { type Evidence, relative } from "../evidence.ts";
import { type Named, namedIn } from "../named.ts";
import { squeezed } from "../namesakes.ts";

/** The signals that follow from what a file declares, and from what it is called. */
export function nameSignals(evidence: Evidence) {
  const { candidates, request } = evidence;
  const named = candidates.map((candidate) => namedIn(evidence, candidate));
  const defines = (counts: (item: Named) => boolean) =>
    named.map((items) => Math.log1p(4 * creditFor(items.filter(counts))));
  const wholeQuery = fold(request.title.replace(/\(\)$/, ""))
    .split(/\.|::|#/)
    .at(-1);
  const isWholeQuery = (item: Named) => !/\s/.test(request.title) && item.name.folded === wholeQuery;
  const spelled = new Map([...request.mentions.names.values()].map((name) => [squeezed(name.text), name]));
  const abbreviated = abbreviationScorer(evidence.terms);
  const rarest = inverseFrequency(1, evidence.snapshot.files.length);
  const rarityOfTitleWord = new Map(
    evidence.terms
      .filter((term) => term.inTitle)
      .map(({ text, rarity }) => [squeezed(text), Math.min(1, rarity / rarest) ** 2]),
  );
  const nameFit = nameFitting(evidence);

  return {
    definesTitle: defines((item) => item.name.inTitle),
    definesType: defines((item) => isType(item.declaration.kind)),
    definesMember: named.map((items) =>
      Math.log1p(new Set(items.filter((item) => item.withOwner).map((item) => item.name)).size),
    ),
    definesQuery: relative(named.map((items) => Math.max(0, ...items.filter(isWholeQuery).map(substance)))),
    shortFileName: candidates.map(({ file }) => abbreviated(moduleName(file.path))),
    shortFolder: candidates.map(({ file }) => abbreviated(nameOf(folderOf(file.path)))),
    bestName: relative(candidates.map((candidate) => nameFit(candidate, false))),
    bestMember: relative(candidates.map((candidate) => nameFit(candidate, true))),
    titleNamesake: candidates.map(({ file }) => rarityOfTitleWord.get(squeezed(moduleName(file.path))) ?? 0),
    namesake: candidates.map(({ file }) => {
      const mention = spelled.get(squeezed(moduleName(file.path)));
      return mention ? mention.certainty * (mention.inTitle ? 1 : 0.5) : 0;
    }),
  };
}

/** Each name counts once, however often the file declares it. */
function creditFor(items: readonly Named[]): number {
  const best = new Map<string, number>();
  for (const { name, strength } of items) {
    best.set(name.folded, Math.max(best.get(name.folded) ?? 0, strength / name.definers));
  }
  return sum(best.values(), (credit) => credit);
}

/** Of several declarations of a name, the one that is meant is seldom a one-line alias. */
function substance({ declaration, strength, withOwner }: Named): number {
  return strength * (withOwner ? 2 : 1) * (1 + Math.log1p(declaration.end - declaration.start) / 4);
}

/** Scores a file by the one declaration whose name is best spelled out by the request's words. */
function nameFitting(evidence: Evidence): (candidate: Candidate, withOwner: boolean) => number {
  const fit = fitOfNames(evidence);
  return ({ file, declarations }, withOwner) => {
    const lines = new Set(
      evidence.terms.flatMap(({ stem }) => stem.names.flatMap((list) => list.linesIn(file.id))),
    );
    return declarations.reduce(
      (best, { name, line, container = "" }) =>
        lines.has(line) ? Math.max(best, fit(withOwner ? `${container} ${name}` : name)) : best,
      0,
    );
  };
}

const partsOfName = remembering(20_000, (name) => [...new Set(wordsOf(name).flatMap((word) => word.parts))]);

/** The worth of a name's parts that the request has, times the share of its parts that they are. */
export function fitOfNames({ terms }: Evidence): (name: string) => number {
  const worthOfStem = new Map<string, number>();
  for (const { text, weight, stem } of terms.toReversed())
    worthOfStem.set(stemOf(text), weight * stem.nameRarity);
  return (name) => {
    const worths = partsOfName(name).map((part) => worthOfStem.get(stemOf(part)) ?? 0);
    return (sum(worths, (value) => value) * worths.filter(Boolean).length) / Math.max(1, worths.length);
  };
}
