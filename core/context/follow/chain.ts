// "How does it work" is answered by the functions that run one another, in that order.
import type { PassageCandidate, RequiredPassage } from "../pack/types.ts";
import type { Evidence } from "../rank/evidence.ts";
import { CHAIN } from "../weights.ts";
import { ChainSearch, keyOf, type Step } from "./chain-search.ts";

const ASKS_HOW =
  /^(?:how (?:does|do|is|are)\b.*\bworks?\b|what happens|explain|walk\b|trace\b|describe how)|\b(?:wh(?:ich|at) code runs|flow|life ?cycle|end[- ]to[- ]end|step by step)\b/i;

export async function callChain(
  evidence: Evidence,
  passages: readonly PassageCandidate[],
): Promise<RequiredPassage[]> {
  if (evidence.request.kind !== "question" || !ASKS_HOW.test(evidence.request.title)) return [];
  const binder = await (await import("../../link/bind/index.ts")).binderOf(evidence.snapshot);
  const requests = await (await import("./requests.ts")).requestsAsCalls(evidence.snapshot, binder);
  const search = new ChainSearch(evidence, binder, requests, passages);
  const steps = stepsOf(search);
  if (steps.length < 2) return [];
  return steps.map((step, index): RequiredPassage => {
    const caller = steps.findIndex(({ callees }) => callees.includes(step));
    const origin = caller < 0 ? ", no call found" : `, called by ${caller + 1}`;
    const label = `step ${index + 1}${caller === index - 1 ? "" : origin}`;
    return {
      ...step.site,
      ...search.linesOf(step),
      label,
      isOptional: step.callees.length === 0 && index > 2,
    };
  });
}

function stepsOf(search: ChainSearch): Step[] {
  const named = search.named();
  const namedKeys = new Set(named.map(keyOf));
  const namedIn = (root: Step) =>
    root.callees.length > 0 ? inCallOrder(root).filter(({ site }) => namedKeys.has(keyOf(site))).length : 0;
  const roots = [...search.anchors(), ...named]
    .map((anchor) => search.grow(anchor, CHAIN.steps))
    .sort((a, b) => namedIn(b.root) - namedIn(a.root) || b.worth - a.worth)
    .slice(0, 1)
    .map(({ root }) => root);
  // The caller may know of functions that no call leads to, such as the handler behind a form.
  for (const site of named) {
    const steps = roots.flatMap(inCallOrder);
    const taken = new Set(steps.map((step) => keyOf(step.site)));
    if (taken.has(keyOf(site))) continue;
    const { root } = search.grow(site, steps.length < CHAIN.steps ? CHAIN.stepsAfterGap : 1, taken);
    const [caller] = steps.flatMap((step) => {
      const call = search.calleesOf(step.site).find(({ to }) => keyOf(to) === keyOf(root.site));
      return call ? { step, line: call.line } : [];
    });
    if (caller) caller.step.callees.push({ ...root, calledAt: caller.line });
    else roots.push(root);
  }
  return roots.flatMap(inCallOrder);
}

function inCallOrder(step: Step): Step[] {
  return [step, ...step.callees.toSorted((a, b) => a.calledAt - b.calledAt).flatMap(inCallOrder)];
}
