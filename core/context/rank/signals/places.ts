import { sum } from "../../../base/groups.ts";
import type { Candidate } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import { type Pointed, raise } from "../pointers.ts";
import type { LineMatch } from "../proximity.ts";
import { fileRoles } from "../roles.ts";

/** The signals that follow from places that the request names or quotes. */
export function placeSignals({ snapshot, candidates, pointers, lineMatches }: Evidence) {
  const column = (pointed: Pointed) => candidates.map(({ file }) => pointed.get(file.id) ?? 0);
  const strongest = <T extends { file: number }>(items: readonly T[], strength: (item: T) => number) => {
    const pointed: Pointed = new Map();
    for (const item of items) raise(pointed, item.file, strength(item));
    return column(pointed);
  };
  const framed = new Set(pointers.frames.map((frame) => frame.file));
  const role = snapshot.byPlaces(fileRoles);
  const inSource = pointers.frames.filter((frame) => role(frame.file) !== "test");
  const written = pointers.paths.filter((path) => !framed.has(path.file));
  const matched = (counts: (match: LineMatch) => boolean) =>
    candidates.map((candidate) =>
      Math.log1p(sum(lineMatches.filter(counts), (match) => matchCredit(match, candidate))),
    );

  return {
    frame: strongest(inSource, ({ share, rank }) => share / rank),
    inTrace: strongest(inSource, ({ share }) => share),
    path: strongest(written, ({ share }) => share),
    module: column(pointers.modules),
    twin: column(pointers.twins),
    message: matched(({ phrase }) => phrase.line.zone === "diagnostic"),
    quotedProse: matched(({ phrase }) => phrase.line.zone === "prose" || phrase.line.zone === "title"),
  };
}

/** A line of this much summed rarity is as good as unique. */
const TELLING_STRENGTH = 12;

/** Files that repeat a line share the credit, and the one that repeats it best takes most. Tests take none away. */
function matchCredit({ places }: LineMatch, candidate: Candidate): number {
  const own = places.get(candidate.file.id)?.strength;
  if (own === undefined) return 0;
  const rivals = [...places].filter(([file, { isSource }]) => isSource || file === candidate.file.id);
  return Math.min(1, own / TELLING_STRENGTH) / sum(rivals, ([, { strength }]) => Math.exp(strength - own));
}
