import { openFile, trimmed } from "../pack/opened.ts";
import type { PassageCandidate, RequiredPassage } from "../pack/types.ts";
import { gatherCandidates } from "../rank/candidates.ts";
import type { Evidence } from "../rank/evidence.ts";
import { callChain } from "./chain.ts";

/** A model's layers if the task has them, or else a chain of calls, in the order to read them. Most requests have none. */
export async function requiredPassages(
  evidence: Evidence,
  passagesByFile: readonly PassageCandidate[][],
  layers: readonly RequiredPassage[],
): Promise<PassageCandidate[]> {
  const required = layers.length > 0 ? layers : await callChain(evidence, passagesByFile.flat());
  const opened = new Map(passagesByFile.flatMap(([first]) => (first ? [[first.file.file, first.file]] : [])));
  const unopened = new Set(required.flatMap(({ file }) => (opened.has(file) ? [] : file.id)));
  for (const candidate of gatherCandidates(evidence.snapshot, evidence.terms, unopened)) {
    const file = await openFile(evidence.snapshot, candidate);
    if (file) opened.set(candidate.file, file);
  }
  return required.flatMap(({ declaration, label, isOptional, ...place }) => {
    const file = opened.get(place.file);
    const range = file && trimmed(file.lines, place);
    return file && range
      ? { file, ...range, declaration, label, value: isOptional ? 0.5 : 1, terms: [] }
      : [];
  });
}
