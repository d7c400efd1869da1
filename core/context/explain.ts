import type { RankedPath } from "../api/index.ts";
import { citation } from "../base/printable.ts";
import { type CountTokens, mostThatFit } from "./tokens.ts";

const MAX_FILES = 10;
const MAX_SIGNALS = 8;
const BUDGET_SHARE = 0.4;

/** Why each of the best files ranked, for as many as a part of the budget holds. */
export function explanation(
  files: readonly RankedPath[],
  heading: string,
  from: string,
  budget: number,
  countTokens: CountTokens,
): string {
  const entries = files.slice(0, MAX_FILES).map(({ path, score, signals = {}, views = {} }, place) => {
    const parts = Object.entries(signals)
      .slice(0, MAX_SIGNALS)
      .map(([name, amount]) => `${name} ${amount > 0 ? "+" : ""}${amount.toFixed(1)}`);
    const places = Object.values(views).join(" ");
    return `${place + 1}. ${citation(from, path)} ${score.toFixed(2)} (places ${places})\n   ${parts.join(", ")}\n`;
  });
  const upTo = (count: number) => `${heading}\n${entries.slice(0, count).join("")}`;
  return upTo(mostThatFit(entries.length, (count) => countTokens(upTo(count)) <= budget * BUDGET_SHARE));
}
