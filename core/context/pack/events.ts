import type { Evidence } from "../rank/evidence.ts";
import { passageAt } from "../rank/passages.ts";
import type { PlacedFrame } from "../rank/pointers.ts";
import type { RankedFile } from "../rank/rank.ts";
import type { OpenedFile } from "./opened.ts";
import { lineOfFrame } from "./passage-signals.ts";
import type { PassageCandidate } from "./types.ts";

const CONTEXT_LINES = 3;

/** The innermost frame in the source, and the one in a test. Of several files that one may mean, the best ranked. */
export function innermostFrames({ pointers }: Evidence, ranked: readonly RankedFile[]): PlacedFrame[] {
  const placed = ranked.flatMap(({ candidate }) =>
    pointers.frames
      .filter((frame) => frame.rank === 1 && frame.file === candidate.file.id)
      .map((frame) => ({ frame, inTest: candidate.role === "test" })),
  );
  return [false, true].flatMap((inTest) => placed.find((item) => item.inTest === inTest)?.frame ?? []);
}

/** Marks the passage that holds the frame, and widens it if the frame is at its edge. */
export function markEvent(
  evidence: Evidence,
  frame: PlacedFrame,
  file: OpenedFile,
  passages: PassageCandidate[],
): void {
  const [framed] = lineOfFrame(frame, file);
  const holder = framed === undefined ? undefined : passages[passageAt(passages, framed)];
  if (framed === undefined || !holder) return;
  const { start, end } = file.declarations[holder.declaration ?? -1] ?? holder;
  const isExact = framed === frame.line;
  const messageLine = evidence.lineMatches
    .flatMap(
      ({ phrase, places }) => (phrase.line.zone === "diagnostic" && places.get(file.file.id)?.line) || [],
    )
    .find((line) => start <= line && line <= end);
  const line = isExact ? framed : (messageLine ?? framed);

  const passage = passages[passageAt(passages, line)] ?? holder;
  const inSource = frame.kind === "frame" ? "raised" : "reported";
  passage.event = { what: file.role === "test" ? "failing test" : inSource, line, isExact };
  passage.start = Math.min(passage.start, Math.max(start, line - CONTEXT_LINES));
  passage.end = Math.max(passage.end, Math.min(end, line + CONTEXT_LINES));
}
