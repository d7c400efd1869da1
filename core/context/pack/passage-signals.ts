import { fold, scanRuns } from "../../base/terms.ts";
import { passageScore, type ScoredPassage } from "../rank/candidates.ts";
import { type Bridged, type Column, type Evidence, type Reach, relative } from "../rank/evidence.ts";
import { type Named, namedIn } from "../rank/named.ts";
import { isCallable, passageAt } from "../rank/passages.ts";
import type { PlacedFrame } from "../rank/pointers.ts";
import { fitOfNames } from "../rank/signals/names.ts";
import type { View } from "../rank/views.ts";
import type { PassageSignal } from "../weights.ts";
import { commentaryLines } from "./commentary.ts";
import type { OpenedFile } from "./opened.ts";

const LEADING_PASSAGES = 3;
const BRANCH =
  /^\s*(\} )?(if|elif|else|elsif|unless|for|while|case|when|match|switch|except|catch|raise|throw)\b/;

/** The signals by which the passages of one file are scored. */
export function passageSignals(
  evidence: Evidence,
  view: View,
  opened: OpenedFile,
): Record<PassageSignal, Column> {
  const { passages, declarations, lines } = opened;
  const declarationOf = (passage: ScoredPassage) => declarations[passage.declaration ?? -1];
  const words = relative(passages.map((passage) => passageScore(passage, view.weights)));
  const bestOfDeclaration = new Map<number | undefined, number>();
  passages.forEach(({ declaration }, row) => {
    bestOfDeclaration.set(declaration, Math.max(bestOfDeclaration.get(declaration) ?? 0, words[row] ?? 0));
  });
  const reached = (reach: Reach) =>
    relative(
      passages.map(({ declaration }) => Math.sqrt(reach.get(opened.file.id)?.get(declaration ?? -1) ?? 0)),
    );
  const commentary = commentaryLines(lines);
  const chunks = evidence.meaning?.chunksOf(opened.file.id) ?? [];
  const countLines = ({ start, end }: ScoredPassage, counts: (index: number) => boolean | undefined) => {
    let count = 0;
    for (let index = start - 1; index < end; index++) if (counts(index)) count++;
    return count;
  };

  return {
    words,
    titleWords: relative(passages.map((passage) => passageScore(passage, view.titleWeights))),
    termsWords: relative(passages.map((passage) => passageScore(passage, view.guessWeights))),
    declarationWords: passages.map(({ declaration }) => bestOfDeclaration.get(declaration) ?? 0),
    nearby: passages.map((_, row) => Math.max(words[row - 1] ?? 0, words[row + 1] ?? 0)),
    ...nameSignals(evidence, opened, words),
    ...lineSignals(evidence, view, opened),
    meaning: passages.map(({ start }) => chunks[passageAt(chunks, start)]?.nearness ?? 0),
    exercised: reached(evidence.exercised),
    size: passages.map(({ start, end }) => Math.log(end - start + 1)),
    isFunction: passages
      .map(declarationOf)
      .map((declaration) => Number(!!declaration && isCallable(declaration))),
    isTopLevel: passages.map(({ declaration }) => Number(declaration === undefined)),
    opening: passages.map((passage) => Number((declarationOf(passage)?.line ?? 0) >= passage.start)),
    commentary: passages.map(
      (passage) => countLines(passage, (index) => commentary[index]) / (passage.end - passage.start + 1),
    ),
    branches: passages.map((passage) =>
      Math.log1p(countLines(passage, (index) => !commentary[index] && BRANCH.test(lines[index] ?? ""))),
    ),
  };
}

function nameSignals(evidence: Evidence, opened: OpenedFile, words: Column) {
  const { passages, declarations, lines } = opened;
  const named = namedIn(evidence, opened);
  const strongest = (strength: (item: Named) => number) => {
    const column: Column = passages.map(() => 0);
    for (const item of named) {
      const { line, end } = item.declaration;
      // A function's name counts for all its passages, and a type's name only for its first.
      const last = passageAt(passages, isCallable(item.declaration) ? end : line);
      for (let row = passageAt(passages, line); row >= 0 && row <= last; row++) {
        column[row] = Math.max(column[row] ?? 0, strength(item));
      }
    }
    return column;
  };
  const own = passages.map(({ declaration }) => declarations[declaration ?? -1]);
  const fit = fitOfNames(evidence);
  const ownerCertainty = (container = "") => {
    const mention = evidence.request.mentions.names.get(fold(container.split(".").at(-1) ?? ""));
    return mention ? mention.certainty * (mention.inTitle ? 1 : 0.6) : 0;
  };
  const namedColumn = strongest(({ strength }) => Math.sqrt(strength));

  const usedNames = new Map<string, number[]>();
  const leading = passages
    .map((passage, row) => ({ passage, score: (words[row] ?? 0) + (namedColumn[row] ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, LEADING_PASSAGES);
  for (const { passage } of leading) {
    scanRuns(lines.slice(passage.start - 1, passage.end).join("\n"), (run, line) => {
      usedNames.set(run, [...(usedNames.get(run)?.slice(-1) ?? []), passage.start + line - 1]);
    });
  }
  return {
    named: namedColumn,
    namedInTitle: strongest(({ name, strength }) => Number(name.inTitle) * Math.sqrt(strength)),
    namedWithOwner: strongest(({ withOwner }) => Number(withOwner)),
    ownerNamed: own.map((declaration) =>
      ownerCertainty(declaration && (isCallable(declaration) ? declaration.container : declaration.name)),
    ),
    nameFit: relative(own.map((declaration) => (declaration ? fit(declaration.name) : 0))),
    usedByBest: own.map((declaration) => {
      const uses = (declaration && usedNames.get(declaration.name)) ?? [];
      const isElsewhere = (line: number) =>
        !declaration || line < declaration.start || line > declaration.end;
      return Number(uses.some(isElsewhere));
    }),
  };
}

function lineSignals(
  { pairs, lineMatches, pointers, bridges }: Evidence,
  { weights }: View,
  opened: OpenedFile,
) {
  const { passages, file } = opened;
  const added = (credits: { lines: readonly number[]; amount: number }[]) => {
    const column: Column = passages.map(() => 0);
    for (const { lines, amount } of credits) {
      for (const row of new Set(lines.map((line) => passageAt(passages, line)))) {
        if (row >= 0) column[row] = (column[row] ?? 0) + amount;
      }
    }
    return column;
  };
  const pairCredits = pairs.map(({ first, second, rarity, lines }) => ({
    lines: lines.get(file.id) ?? [],
    amount: rarity * Math.min(weights[first] ?? 0, weights[second] ?? 0),
  }));
  const matchCredits = lineMatches.flatMap(({ places }) => {
    const place = places.get(file.id);
    return place ? [{ lines: [place.line], amount: place.strength / 10 / Math.sqrt(places.size) }] : [];
  });
  const frames = pointers.frames.filter((frame) => frame.file === file.id);
  const cited = pointers.paths.filter((path) => path.file === file.id);
  const bridgeCredits = (bridged?: Bridged) =>
    Array.from(bridged?.get(file.id) ?? [], ([line, amount]) => ({ lines: [line], amount }));
  return {
    bridged: added(Object.values(bridges).flatMap(bridgeCredits)).map(Math.log1p),
    byQuote: relative(added(bridgeCredits(bridges.byQuote))),
    pairs: relative(added(pairCredits)),
    echo: added(matchCredits).map(Math.log1p),
    frame: relative(
      added(frames.map((frame) => ({ lines: lineOfFrame(frame, opened), amount: 1 / frame.rank }))),
    ),
    citedLine: relative(added(cited.map(({ line }) => ({ lines: line ? [line] : [], amount: 1 })))),
  };
}

/** Where a frame is today, if anywhere. A trace may come from another version, so its function outranks its line. */
export function lineOfFrame({ line, symbol }: PlacedFrame, { declarations, lines }: OpenedFile): number[] {
  const names = symbol?.split(/[^\w$]+/) ?? [];
  const functions = declarations.filter((item) => isCallable(item) && names.includes(item.name));
  const distance = ({ start, end }: { start: number; end: number }) =>
    Math.max(0, start - (line ?? 0), (line ?? 0) - end);
  const [nearest] = functions.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return line && line <= lines.length ? [line] : [];
  return [Math.min(Math.max(line ?? nearest.line, nearest.line), nearest.end)];
}
