import { stemmer } from "stemmer";
import { remembering } from "../base/remember.ts";
import type { Layer } from "../store/layer.ts";

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after also am an and any are as at be because been before being both but by can could did do does doing
  each for from had has have having he her here him his how i if in into is it its just me more most my no nor not
  of on only or other our out over own s same she should so some such t than that the their them then there these they
  this those through to too until up us very was we were what when where which while who whom why will with would
  you your`.split(/\s+/),
);

const STEMMABLE = /^[a-z]{3,24}$/;
const LONGEST_SUFFIX = 8;

export const stemOf = remembering(50_000, (term) => (STEMMABLE.test(term) ? stemmer(term) : term));

/** What all words of a stem start with: the stem, less a last letter that Porter's rules may have changed or added. */
export function stemPrefix(stem: string): string {
  return stem.length > 3 && /[ie]$/.test(stem) ? stem.slice(0, -1) : stem;
}

/** The indexed terms that share a stem with `term`, itself first. Only terms as written are stored. */
export function inflections(layer: Layer, term: string): string[] {
  const stem = stemOf(term);
  if (!STEMMABLE.test(term) || stem.length < 3) return [term];
  const others = layer
    .termsStartingWith(stemPrefix(stem))
    .filter((word) => word !== term && word.length <= stem.length + LONGEST_SUFFIX && stemOf(word) === stem);
  return [term, ...others];
}
