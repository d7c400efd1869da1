import { openFile } from "../../../core/context/pack/opened.ts";
import { passageSignals } from "../../../core/context/pack/passage-signals.ts";
import type { Gathered } from "../../../core/context/rank/gather.ts";
import { meaningSetOf } from "../../../core/context/rank/weigher.ts";
import type { Example } from "./fit.ts";
import type { Row } from "./rows.ts";

/** An explanation cites several files, which together count for about as much as another row's one. */
const CITED_FILE_SHARE = 0.3;

export function fileExample({ repo, set, gold }: Row, { evidence, views }: Gathered): Example {
  return {
    repo,
    kind: evidence.request.weightSet,
    meaningKind: meaningSetOf(evidence),
    signals: views[0].signals,
    isRight: evidence.candidates.map(({ file }) => gold.includes(file.path)),
    // That set's gold files are all worth reading, while a fix also touches files that say nothing of the fault.
    anyWillDo: set !== "questions",
  };
}

/** One for each gold file whose right lines are known. */
export async function passageExamples(row: Row, { evidence, original }: Gathered): Promise<Example[]> {
  const examples: Example[] = [];
  for (const candidate of evidence.candidates) {
    const { path } = candidate.file;
    const cited = row.goldFunctions.filter((gold) => gold.path === path).map(({ line }) => [line, line]);
    const ranges = [...(row.goldLines[path] ?? []), ...cited];
    const opened = ranges.length > 0 && (await openFile(evidence.snapshot, candidate));
    if (!opened) continue;
    examples.push({
      repo: row.repo,
      kind: evidence.request.weightSet,
      meaningKind: meaningSetOf(evidence),
      signals: passageSignals(evidence, original, opened),
      isRight: opened.passages.map(({ start, end }) =>
        ranges.some(([from, to]) => from <= end && start <= to),
      ),
      anyWillDo: cited.length === 0,
      share: cited.length > 0 ? CITED_FILE_SHARE : 1,
    });
  }
  return examples;
}
