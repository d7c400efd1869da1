import { distance } from "fastest-levenshtein";

/** A sentence that offers the choice nearest to what was typed, or nothing if none is near. */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const best = nearestTo(typed, choices);
  return best === undefined ? "" : ` Did you mean ${best}?`;
}

export function nearestTo(typed: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const isAbbreviated = typed.length > 2 && choice.startsWith(typed);
    const apart = isAbbreviated ? 1 : distance(typed.toLowerCase(), choice.toLowerCase());
    if (apart < bestDistance) [best, bestDistance] = [choice, apart];
  }
  return best;
}
