import type { Context } from "../../api/index.ts";
import { groupBy } from "../../base/groups.ts";
import { printableName } from "../../base/printable.ts";
import { cached } from "../../base/remember.ts";
import type { Layout } from "../excerpt.ts";
import { openingsOf } from "../follow/openings.ts";
import { requiredPassages } from "../follow/required.ts";
import type { Evidence } from "../rank/evidence.ts";
import type { RankedFile } from "../rank/rank.ts";
import type { View } from "../rank/views.ts";
import { type CountTokens, mostThatFit } from "../tokens.ts";
import { OPENINGS, PACKING, type PassageSignal, type Weights } from "../weights.ts";
import { choose, chooseAround, fill } from "./choose.ts";
import { ExcerptBuilder, type Shown } from "./excerpt-builder.ts";
import { leadsBeyond, renderLead } from "./leads.ts";
import { obligationsOf, settle } from "./obligations.ts";
import type { OpenedFile } from "./opened.ts";
import { passageCandidates } from "./passage-candidates.ts";
import type { ChosenPassage, RequiredPassage } from "./types.ts";

export interface PackRequest extends Layout {
  budget: number;
  known: readonly string[];
  /** Printed first, within the budget. */
  preface: string;
  /** The places of a model that the task changes. */
  layers: readonly RequiredPassage[];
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
  const passagesByFile = await passageCandidates(evidence, view, ranked, budget, request.weightOf);
  const owed = obligationsOf(evidence.request, terms, snapshot.files.length);
  const builders = new Map<OpenedFile, ExcerptBuilder>();
  const builderFor = (file: OpenedFile) =>
    cached(builders, file, () => new ExcerptBuilder(snapshot, file, request.known, request));
  const required = await requiredPassages(evidence, passagesByFile, request.layers);
  // The required passages come first, in their own order, and then the files by rank.
  const placeOf = ({ passage }: ChosenPassage) =>
    passage.label
      ? required.indexOf(passage) - required.length
      : passagesByFile.findIndex(([first]) => first?.file === passage.file);
  const show = (picks: readonly ChosenPassage[]) =>
    [...groupBy(picks, ({ passage }) => passage.file)]
      .flatMap(([file, own]) => builderFor(file).show(own))
      .sort((a, b) => Math.min(...a.picks.map(placeOf)) - Math.min(...b.picks.map(placeOf)));
  const bodyOf = (shown: readonly Shown[]) => preface + shown.map(({ text }) => text).join("");

  const room = budget - countTokens(preface) - Math.min(MAX_FOOTER_TOKENS, Math.ceil(budget * FOOTER_SHARE));
  const isQuestion = evidence.request.kind === "question";
  const leastRate = isQuestion ? leastRateOf(request) : 0;
  const packing = { room, leastRate, terms, obligations: owed, builderFor, countTokens };
  const picks =
    required.length > 0 ? chooseAround(required, passagesByFile, packing) : choose(passagesByFile, packing);
  const raise = isQuestion ? budget - PACKING.typicalBudget : 0;
  if (raise > 0) {
    const left = room - countTokens(bodyOf(show(picks))) + countTokens(preface);
    const openings = await openingsOf(evidence, passagesByFile.flat(), picks);
    const worthy = openings.filter(({ value }) => value >= OPENINGS.leastValue);
    picks.push(...fill(worthy, { ...packing, room: Math.min(left, OPENINGS.room * raise) }));
  }
  // Tokens do not add up exactly across a join, so the whole text is counted again.
  let shown = show(picks);
  while (picks.length > 0 && countTokens(bodyOf(shown)) > budget) {
    picks.pop();
    shown = show(picks);
  }

  const obligations = settle(owed, shown.map(({ source }) => source).join("\n"));
  const leads = leadsBeyond(picks, passagesByFile, ranked, view).slice(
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
