import { termsOf } from "../../../core/base/terms.ts";
import { inverseFrequency, saturate } from "../../../core/search/bm25.ts";
import type { Snapshot } from "../../../core/store/snapshot.ts";

/** The baseline: whole files, the same terms, and nothing else. */
export function plainBm25(snapshot: Snapshot, query: string): string[] {
  const { lengths, averageLength } = snapshot.text;
  const scores = new Map<number, number>();
  for (const term of new Set(termsOf(query))) {
    const { files, counts } = snapshot.text.postings(term);
    const rarity = inverseFrequency(files.length, snapshot.files.length);
    files.forEach((file, entry) => {
      scores.set(
        file,
        (scores.get(file) ?? 0) + rarity * saturate(counts[entry], lengths[file] / averageLength),
      );
    });
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([file]) => snapshot.file(file).path);
}
