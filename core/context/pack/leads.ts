import type { Lead } from "../../api/index.ts";
import { isFirst } from "../../base/groups.ts";
import { citation, printableName } from "../../base/printable.ts";
import { qualifiedName } from "../../extract/facts.ts";
import { type Candidate, passageScore } from "../rank/candidates.ts";
import type { RankedFile } from "../rank/rank.ts";
import type { View } from "../rank/views.ts";
import type { ChosenPassage, PassageCandidate } from "./types.ts";

const MAX_LEADS = 12;
const MIN_FILES = 6;
const LEAST_LIKELIHOOD = 0.005;
const MAX_PER_FILE = 2;
const MAX_SYMBOL_LENGTH = 80;

/** The best places that the pack has no room for. Files that it does not show at all come first. */
export function leadsBeyond(
  picks: readonly ChosenPassage[],
  passagesByFile: readonly PassageCandidate[][],
  ranked: readonly RankedFile[],
  view: View,
): Lead[] {
  const unshown: Lead[] = [];
  const further: Lead[] = [];
  const likely = ranked.filter(
    ({ likelihood }, place) => place < MIN_FILES || likelihood >= LEAST_LIKELIHOOD,
  );
  for (const { candidate } of likely.slice(0, MAX_LEADS)) {
    const passages = passagesByFile.find(([first]) => first?.file.file === candidate.file);
    const taken = picks
      .filter(({ passage }) => passage.file.file === candidate.file)
      .map(({ passage }) => passage);
    const places = passages
      ? passages
          .filter((passage) => !taken.includes(passage) && passage.terms.length > 0)
          .sort((a, b) => b.value - a.value)
      : candidate.passages.toSorted((a, b) => passageScore(b, view.weights) - passageScore(a, view.weights));
    const seen = new Set(taken.map((passage) => passage.declaration));
    const fresh = places.filter(({ declaration }) => isFirst(seen, declaration));
    if (taken.length === 0) unshown.push(leadTo(candidate, fresh[0]));
    else further.push(...fresh.slice(0, MAX_PER_FILE).map((place) => leadTo(candidate, place)));
  }
  const half = MAX_LEADS / 2;
  return [...unshown.slice(0, half / 2), ...further.slice(0, half), ...unshown.slice(half / 2)].slice(
    0,
    MAX_LEADS,
  );
}

function leadTo(
  { file, declarations }: Candidate,
  place?: { start: number; declaration: number | undefined },
): Lead {
  const declaration = declarations[place?.declaration ?? -1];
  const line = Math.max(place?.start ?? 1, declaration?.line ?? 1);
  return { path: file.path, line, ...(declaration && { symbol: qualifiedName(declaration) }) };
}

export function renderLead({ path, line, symbol }: Lead, from: string): string {
  const name = symbol ? ` ${printableName(symbol.slice(0, MAX_SYMBOL_LENGTH))}` : "";
  return `${citation(from, path, line)}${name}\n`;
}
