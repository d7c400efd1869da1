// With a larger budget, the pack also shows the first lines of the functions around the answer.

import { cached } from "../../base/remember.ts";
import type { Binder } from "../../link/bind/index.ts";
import { trimmed } from "../pack/opened.ts";
import type { ChosenPassage, PassageCandidate } from "../pack/types.ts";
import type { Evidence } from "../rank/evidence.ts";
import { isCallable } from "../rank/passages.ts";
import { OPENINGS } from "../weights.ts";

/**
 * The first lines of each function that the picks do not begin. A function is worth what its passages are, and a
 * share of the worth of those that call it or that it calls.
 */
export async function openingsOf(
  { snapshot }: Evidence,
  passages: readonly PassageCandidate[],
  picks: readonly ChosenPassage[],
): Promise<PassageCandidate[]> {
  const functions = new Map<string, PassageCandidate>();
  for (const { file, declaration, value } of passages) {
    const declared = file.declarations[declaration ?? -1];
    if (!declared || !isCallable(declared)) continue;
    const end = Math.min(declared.end, declared.line + OPENINGS.lines - 1);
    const opening = cached(functions, `${file.file.id} ${declaration}`, () => {
      return { file, declaration, start: declared.start, end, value: 0, terms: [] };
    });
    opening.value += value;
  }
  const binder: Binder = await (await import("../../link/bind/index.ts")).binderOf(snapshot);
  const gains = new Map<PassageCandidate, number>();
  const credit = (passage: PassageCandidate, amount: number) =>
    gains.set(passage, (gains.get(passage) ?? 0) + amount);
  for (const caller of [...functions.values()]
    .sort((a, b) => b.value - a.value)
    .slice(0, OPENINGS.followed)) {
    const calls = binder.outgoing(caller.file.file, caller.declaration, { most: 2, onOmitted() {} });
    const callees = new Set(
      calls.flatMap(({ to }) => functions.get(`${to.file.id} ${to.declaration}`) ?? []),
    );
    callees.delete(caller);
    for (const callee of callees) {
      credit(callee, (OPENINGS.callee * caller.value) / Math.sqrt(callees.size));
      credit(caller, OPENINGS.caller * callee.value);
    }
  }
  return [...functions.values()].flatMap((opening) => {
    const { file, declaration } = opening;
    const line = file.declarations[declaration ?? -1]?.line ?? 0;
    const isBegun = picks.some(
      ({ passage, start, end }) => passage.file === file && start <= line && line <= end,
    );
    const range = isBegun ? undefined : trimmed(file.lines, opening);
    return range ? { ...opening, ...range, value: opening.value + (gains.get(opening) ?? 0) } : [];
  });
}
