import type { LineRange } from "../../api/index.ts";
import type { Term } from "../rank/terms.ts";
import { type CountTokens, mostThatFit, tokensWithin } from "../tokens.ts";
import { CHAIN, PACKING } from "../weights.ts";
import type { ExcerptBuilder } from "./excerpt-builder.ts";
import type { Obligation } from "./obligations.ts";
import type { OpenedFile } from "./opened.ts";
import { around, bestLines } from "./shrink.ts";
import type { ChosenPassage, PassageCandidate } from "./types.ts";

export interface Packing {
  room: number;
  /** The least value for each token, of any passage that is not demanded. */
  leastRate: number;
  terms: readonly Term[];
  obligations: readonly Obligation[];
  builderFor(file: OpenedFile): ExcerptBuilder;
  countTokens: CountTokens;
}

const HEADER_TOKENS = 28;
const CHARACTERS_PER_TOKEN = 4.2;
/** The most of the room that a demanded passage may take, so that the next ones get theirs. */
const DEMANDED_SHARE = 0.5;
/** The least room that is worth shrinking a passage into. */
const MIN_DEMAND_TOKENS = 150;
const REQUIRED_SHARE = 0.85;
const MIN_REQUIRED_TOKENS = 110;
const MAX_MISFITS = 12;
const SHRINK_ATTEMPTS = 3;

/**
 * Fills the room, in order of importance: what raised, the best passage of the best file, the failing test, and
 * then whatever is likeliest for its size. A passage counts for more while it has an obligation that none before had.
 */
export function choose(passagesByFile: readonly PassageCandidate[][], packing: Packing): ChosenPassage[] {
  const picks: ChosenPassage[] = [];
  const open = new Set(packing.obligations.map(({ term }) => term));
  let room = packing.room;

  const take = (passage: PassageCandidate, allowed: number, mayShrink: boolean): boolean => {
    const fitted = fit(passage, Math.min(allowed, room), mayShrink, packing);
    if (!fitted) return false;
    picks.push(fitted.pick);
    room -= fitted.tokens;
    for (const term of passage.terms) open.delete(term);
    return true;
  };

  const all = passagesByFile.flat();
  const inTest = (passage: PassageCandidate) => passage.event?.what === "failing test";
  const best = (passagesByFile.find((passages) => passages.length > 0) ?? []).toSorted(
    (a, b) => b.value - a.value,
  );
  const demanded = new Set([
    ...all.filter((passage) => passage.event && !inTest(passage)),
    ...best.slice(0, 1),
    ...all.filter(inTest),
  ]);
  for (const passage of demanded) {
    const isLast = passage === [...demanded].at(-1) && !inTest(passage);
    take(passage, isLast ? room : Math.max(MIN_DEMAND_TOKENS, room * DEMANDED_SHARE), true);
  }

  const floor = (PACKING.leastValue * PACKING.typicalBudget) / packing.room;
  const worthy = (passage: PassageCandidate) =>
    (passage.value >= floor || passage.terms.some((term) => open.has(term))) &&
    passage.value >= packing.leastRate * roughTokens(passage);
  const sizeCosts = new Map(
    all
      .filter((passage) => !demanded.has(passage) && worthy(passage))
      .map((passage) => [passage, roughTokens(passage) ** PACKING.sizeExponent]),
  );
  for (let misfits = 0; misfits < MAX_MISFITS && room > HEADER_TOKENS; ) {
    const passage = mostRewarding(sizeCosts, open, floor);
    if (!passage) break;
    sizeCosts.delete(passage);
    if (!take(passage, room, misfits === 0 && room >= MIN_DEMAND_TOKENS)) misfits++;
  }
  return picks;
}

/**
 * The required passages, and then any of the very best that they do not cover, in case they are about something else.
 * A short chain has probably missed a call, so the shorter it is, the less value the best passage of another file needs.
 */
export function chooseAround(
  required: readonly PassageCandidate[],
  passagesByFile: readonly PassageCandidate[][],
  packing: Packing,
): ChosenPassage[] {
  const { picks, tokens } = fitAll(required, { ...packing, room: packing.room * REQUIRED_SHARE });
  const least =
    PACKING.besideRequired *
    Math.max(
      ...passagesByFile.map((passages) => passages.reduce((most, { value }) => Math.max(most, value), 0)),
    );
  const isCovered = ({ file, start, end }: PassageCandidate) =>
    picks.some((pick) => pick.passage.file === file && pick.start <= end && start <= pick.end);
  const leastElsewhere = least * PACKING.perMissingStep ** Math.max(0, CHAIN.steps - required.length);
  const rest = passagesByFile.map((passages) => {
    const isElsewhere = !required.some(({ file }) => file === passages[0]?.file);
    const [best] = isElsewhere ? passages.toSorted((a, b) => b.value - a.value) : [];
    return passages.filter(
      (passage) => passage.value >= (passage === best ? leastElsewhere : least) && !isCovered(passage),
    );
  });
  return [...picks, ...choose(rest, { ...packing, room: packing.room - tokens, obligations: [] })];
}

/** As many as fit, the likeliest for their size first. */
export function fill(passages: readonly PassageCandidate[], packing: Packing): ChosenPassage[] {
  const rateOf = (passage: PassageCandidate) => passage.value / roughTokens(passage) ** PACKING.sizeExponent;
  const rates = new Map(passages.map((passage) => [passage, rateOf(passage)]));
  const picks: ChosenPassage[] = [];
  let [room, misfits] = [packing.room, 0];
  for (const [passage] of [...rates].sort((a, b) => b[1] - a[1])) {
    const fitted = fit(passage, room, false, packing);
    if (!fitted && ++misfits === MAX_MISFITS) break;
    if (fitted) picks.push(fitted.pick);
    room -= fitted?.tokens ?? 0;
  }
  return picks;
}

/** Fits passages that must all be there. The short ones go first, and leave what they do not need to the long ones. */
function fitAll(
  passages: readonly PassageCandidate[],
  packing: Packing,
): { picks: ChosenPassage[]; tokens: number } {
  const fitted = new Map<PassageCandidate, ChosenPassage>();
  let { room } = packing;
  const affordable = passages
    .toSorted((a, b) => b.value - a.value)
    .slice(0, Math.max(1, Math.floor(room / MIN_REQUIRED_TOKENS)));
  for (const [at, passage] of affordable.toSorted((a, b) => roughTokens(a) - roughTokens(b)).entries()) {
    const { pick, tokens = 0 } = fit(passage, room / (affordable.length - at), true, packing) ?? {};
    if (pick) fitted.set(passage, pick);
    room -= tokens;
  }
  return { picks: passages.flatMap((passage) => fitted.get(passage) ?? []), tokens: packing.room - room };
}

function roughTokens({ file, start, end }: PassageCandidate): number {
  const characters = file.lines.slice(start - 1, end).reduce((total, line) => total + line.length + 1, 0);
  return HEADER_TOKENS + characters / CHARACTERS_PER_TOKEN;
}

function mostRewarding(
  sizeCosts: ReadonlyMap<PassageCandidate, number>,
  open: ReadonlySet<number>,
  floor: number,
) {
  let best: PassageCandidate | undefined;
  let bestRate = 0;
  for (const [passage, cost] of sizeCosts) {
    const owed = open.size > 0 ? passage.terms.filter((term) => open.has(term)).length : 0;
    const value = passage.value * (1 + PACKING.obligation * owed);
    if (value >= floor && value / cost > bestRate) [best, bestRate] = [passage, value / cost];
  }
  return best;
}

/** The passage whole if it fits, or else as many lines as do around its best one. */
function fit(
  passage: PassageCandidate,
  allowed: number,
  mayShrink: boolean,
  { builderFor, countTokens, terms }: Packing,
) {
  const fitted = (range: LineRange) => {
    const pick = { passage, start: range.start, end: range.end };
    const shown = builderFor(passage.file).show([pick]);
    const tokens = tokensWithin(allowed, shown.map(({ text }) => text).join(""), countTokens);
    return tokens === undefined ? undefined : { pick, tokens };
  };
  const whole = fitted(passage);
  if (whole || !mayShrink) return whole;
  for (const line of bestLines(passage, terms).slice(0, SHRINK_ATTEMPTS)) {
    const part = (count: number) => fitted(around(passage, line, count));
    const count = mostThatFit(passage.end - passage.start, (lines) => part(lines) !== undefined);
    if (count > 0) return part(count);
  }
  return undefined;
}
