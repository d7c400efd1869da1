import { rounded } from "../../search/bm25.ts";
import { type Evidence, likelihoods, weigh } from "../rank/evidence.ts";
import type { RankedFile } from "../rank/rank.ts";
import type { View } from "../rank/views.ts";
import { PACKING, type PassageSignal } from "../weights.ts";
import { innermostFrames, markEvent } from "./events.ts";
import { openFile } from "./opened.ts";
import { passageSignals } from "./passage-signals.ts";
import type { PassageCandidate } from "./types.ts";

const MIN_FILES = 8;
const MAX_FILES = 40;
const TOKENS_PER_FILE = 600;

/** Reads the best files and values their passages. The result is in the order of the files' ranks. */
export async function passageCandidates(
  evidence: Evidence,
  view: View,
  ranked: readonly RankedFile[],
  budget: number,
  weightOf: (signal: PassageSignal) => number,
): Promise<PassageCandidate[][]> {
  const { snapshot } = evidence;
  const events = innermostFrames(evidence, ranked);

  const count = Math.min(MAX_FILES, Math.max(MIN_FILES, budget / TOKENS_PER_FILE));
  const chosen = ranked.filter(
    ({ candidate }, place) => place < count || events.some(({ file }) => file === candidate.file.id),
  );
  return Promise.all(
    chosen.map(async ({ candidate, likelihood }) => {
      const file = await openFile(snapshot, candidate);
      if (!file) return [];
      const shares = likelihoods(weigh(passageSignals(evidence, view, file), weightOf, file.passages.length));
      const passages = file.passages.map(({ start, end, declaration, terms }, row): PassageCandidate => {
        const value = rounded(1e3 * likelihood ** PACKING.fileExponent * (shares[row] ?? 0)) / 1e3;
        return { file, start, end, declaration, terms, value };
      });
      for (const frame of events)
        if (frame.file === candidate.file.id) markEvent(evidence, frame, file, passages);
      return passages;
    }),
  );
}
