import type { Context } from "../api/index.ts";
import { isWithin } from "../base/paths.ts";
import { counted } from "../base/printable.ts";
import type { Scope } from "../search/scope.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { explanation } from "./explain.ts";
import { layersOfModel } from "./follow/layers.ts";
import { pack } from "./pack/pack.ts";
import { chanceOf, confidenceSignals } from "./rank/confidence.ts";
import type { Evidence } from "./rank/evidence.ts";
import { type Gathered, gatherSignals, type Surroundings } from "./rank/gather.ts";
import { rankFiles } from "./rank/rank.ts";
import { foundGuesses } from "./rank/terms.ts";
import { weigherOf } from "./rank/weigher.ts";
import { readRequest } from "./request/request.ts";
import { loadTokenCounter } from "./tokens.ts";
import { CONFIDENCE_WEIGHTS, LEAST_CONFIDENT, WEIGHTS, type Weights, weightsFor } from "./weights.ts";

export interface ContextRequest {
  query: string;
  terms?: string | undefined;
  budget: number;
  known: readonly string[];
  explain: boolean;
  lineNumbers?: boolean;
  byMeaning?: Surroundings["byMeaning"];
  scope: Scope;
  from: string;
  /** Comes first in the text, within the budget. */
  notice?: string;
}

type Answer = Omit<Context, "complete">;

const LISTED_FILES = 20;

export async function buildContext(snapshot: Snapshot, input: ContextRequest): Promise<Answer> {
  const request = readRequest(input.query, foundGuesses(snapshot, input.terms));
  const gathered = await gatherSignals(snapshot, request, {
    scope: input.scope,
    home: homeOf(snapshot, input.from),
    byMeaning: input.byMeaning,
  });
  return answerFrom(gathered, input, WEIGHTS);
}

/** Ranks and packs. The benchmark calls this with weights that were fitted on other repositories. */
export async function answerFrom(
  gathered: Gathered,
  input: ContextRequest,
  weights: Weights,
): Promise<Answer> {
  const { budget, known, scope, from, notice = "" } = input;
  const { snapshot, request } = gathered.evidence;
  const ranking = rankFiles(gathered, weigherOf(weights, "files", gathered.evidence));
  const { files: ranked, stability } = ranking;
  const signals = confidenceSignals(gathered.evidence, ranking);
  const layers = await layersOfModel(gathered.evidence);
  const chance = layers.length > 0 ? 1 : chanceOf(signals, weightsFor(CONFIDENCE_WEIGHTS, request.kind));
  const confidence = chance >= LEAST_CONFIDENT ? "high" : "low";
  const files = ranked.slice(0, LISTED_FILES).map(({ candidate, score, explain }) => ({
    path: candidate.file.path,
    score,
    ...(input.explain && explain()),
  }));

  const countTokens = await loadTokenCounter(snapshot.services.ports.wasm);
  const views = gathered.views.map(({ view }) => view.name).join(", ");
  const heading = `Read as a ${request.weightSet}; stability ${stability}; views: ${views}`;
  const explained = input.explain ? explanation(files, heading, from, budget, countTokens) : "";
  const doubt = confidence === "low" ? lowConfidence(gathered.evidence) : "";
  const preface = notice + (ranked.length > 0 ? doubt + explained : nothingFound(scope));
  const packed = await pack(gathered.evidence, gathered.original, ranked, {
    budget,
    known,
    from,
    preface,
    layers,
    lineNumbers: input.lineNumbers,
    weightOf: weigherOf(weights, "passages", gathered.evidence),
    // A passage's value assumes that some passage is right.
    leastRate: weights.leastRate / chance,
    countTokens,
  });
  return { ...packed, files, stability, confidence };
}

/** The innermost repository around the user's folder, if there are others to prefer it to. */
function homeOf({ catalog }: Snapshot, from: string): string | undefined {
  if (catalog.repos.length < 2 || from === ".") return undefined;
  const around = catalog.repos.map(({ path }) => path).filter((path) => isWithin(from, path));
  return around.sort((a, b) => b.length - a.length)[0];
}

function lowConfidence({ terms }: Evidence): string {
  const advice = terms.some(({ guessed }) => guessed > 0)
    ? "Try other terms"
    : "Add terms: names that the code may use";
  return `Confidence: low. This may be the wrong place, or no such code may exist. ${advice}.\n`;
}

function nothingFound({ size }: Scope): string {
  return `Nothing matched in ${counted(size, "file")}. Try the names or messages that the code would use, or drop a filter.\n`;
}
