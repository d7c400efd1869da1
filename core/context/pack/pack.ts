import type { Context } from "../../api/index.ts";
import { groupBy } from "../../base/groups.ts";
import { printableName } from "../../base/printable.ts";
import type { Layout } from "../excerpt.ts";
import { openingsOf } from "../follow/openings.ts";
import { type Stop, stopsFor } from "../follow/stops.ts";
import type { Evidence } from "../rank/evidence.ts";
import type { RankedFile } from "../rank/rank.ts";
import type { View } from "../rank/views.ts";
import { type CountTokens, mostThatFit } from "../tokens.ts";
import { OPENINGS, PACKING, type PassageSignal, type Weights } from "../weights.ts";
import { choose, chooseAround, fill } from "./choose.ts";
import { leadsBeyond, renderLead } from "./leads.ts";
import { obligationsOf, settle } from "./obligations.ts";
import { gatherOffers } from "./offers.ts";
import type { OpenedFile } from "./opened.ts";
import { type Pick, Shelf, type Shown } from "./shelf.ts";

export interface PackRequest extends Layout {
  budget: number;
  known: readonly string[];
  /** Printed first, within the budget. */
  preface: string;
  /** The places of a model that the task changes. */
  layers: readonly Stop[];
  countTokens: CountTokens;
  leastRate: Weights["leastRate"];
  weightOf(signal: PassageSignal): number;
}

export type Pack = Omit<Context, "complete" | "files" | "stability" | "confidence">;

/** Kept free of excerpts, for the leads and the missing terms. */
const FOOTER_SHARE = 0.02;
const MAX_FOOTER_TOKENS = 200;
const MAX_QUESTION_LEADS = 6;

/** Chooses and prints the evidence, so that the whole text is within the budget. */
export async function pack(
  evidence: Evidence,
  view: View,
  ranked: readonly RankedFile[],
  request: PackRequest,
): Promise<Pack> {
  const { snapshot, terms } = evidence;
  const { budget, from, preface, countTokens } = request;
  const offersByFile = await gatherOffers(evidence, view, ranked, budget, request.weightOf);
  const owed = obligationsOf(evidence.request, terms, snapshot.files.length);
  const shelves = new Map<OpenedFile, Shelf>();
  const shelfOf = (file: OpenedFile) => {
    const shelf = shelves.get(file) ?? new Shelf(snapshot, file, request.known, request);
    shelves.set(file, shelf);
    return shelf;
  };
  const stops = await stopsFor(evidence, offersByFile, request.layers);
  // The stops come first, in their own order, and then the files by rank.
  const placeOf = ({ offer }: Pick) =>
    offer.label
      ? stops.indexOf(offer) - stops.length
      : offersByFile.findIndex(([first]) => first?.file === offer.file);
  const show = (picks: readonly Pick[]) =>
    [...groupBy(picks, ({ offer }) => offer.file)]
      .flatMap(([file, own]) => shelfOf(file).show(own))
      .sort((a, b) => Math.min(...a.picks.map(placeOf)) - Math.min(...b.picks.map(placeOf)));
  const bodyOf = (shown: readonly Shown[]) => preface + shown.map(({ text }) => text).join("");

  const room = budget - countTokens(preface) - Math.min(MAX_FOOTER_TOKENS, Math.ceil(budget * FOOTER_SHARE));
  const isQuestion = evidence.request.kind === "question";
  const leastRate = isQuestion ? leastRateOf(request) : 0;
  const packing = { room, leastRate, terms, obligations: owed, shelfOf, countTokens };
  const picks = stops.length > 0 ? chooseAround(stops, offersByFile, packing) : choose(offersByFile, packing);
  const raise = isQuestion ? budget - PACKING.typicalBudget : 0;
  if (raise > 0) {
    const left = room - countTokens(bodyOf(show(picks))) + countTokens(preface);
    const openings = await openingsOf(evidence, offersByFile.flat(), picks);
    const worthy = openings.filter(({ value }) => value >= OPENINGS.leastValue);
    picks.push(...fill(worthy, { ...packing, room: Math.min(left, OPENINGS.room * raise) }));
  }
  // Tokens do not add up exactly across a join, so the whole has the last word.
  let shown = show(picks);
  while (picks.length > 0 && countTokens(bodyOf(shown)) > budget) {
    picks.pop();
    shown = show(picks);
  }

  const obligations = settle(owed, shown.map(({ source }) => source).join("\n"));
  const leads = leadsBeyond(picks, offersByFile, ranked, view).slice(
    0,
    isQuestion ? MAX_QUESTION_LEADS : undefined,
  );
  const notes =
    obligations.missing.length > 0 ? [`Not shown: ${printableName(obligations.missing.join(", "))}\n`] : [];
  const footer = [
    ...notes,
    ...leads.map((lead, index) => (index === 0 ? "Leads:\n" : "") + renderLead(lead, from)),
  ];
  const body = bodyOf(shown);
  const withFooter = (count: number) => body + footer.slice(0, count).join("");
  const tokensWith = (count: number) => countTokens(withFooter(count));
  const whole = tokensWith(footer.length);
  const footerLines =
    whole <= budget ? footer.length : mostThatFit(footer.length - 1, (count) => tokensWith(count) <= budget);
  return {
    text: withFooter(footerLines),
    tokens: whole <= budget ? whole : tokensWith(footerLines),
    budget,
    excerpts: shown.flatMap(({ excerpt }) => excerpt ?? []),
    known: shown.flatMap(({ known }) => known ?? []),
    leads: leads.slice(0, Math.max(0, footerLines - notes.length)),
    obligations,
  };
}

/** A caller who raises the budget wants more than the short answer. */
function leastRateOf({ leastRate, budget }: PackRequest): number {
  return (leastRate / 1000) * Math.min(1, PACKING.typicalBudget / budget) ** PACKING.budgetExponent;
}
