// Grows a chain of calls around one function, by how well its neighbours fit the request.

import { isProduct } from "../../base/file-role.ts";
import { groupBy, tally } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { termsOf } from "../../base/terms.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Binder, Binding, Site } from "../../link/bind/index.ts";
import { stemOf } from "../../search/english.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { PassageCandidate } from "../pack/types.ts";
import type { Evidence } from "../rank/evidence.ts";
import { isCallable } from "../rank/passages.ts";
import { isCodeShaped } from "../request/mentions.ts";
import { CHAIN, PACKING } from "../weights.ts";
import type { CallEdge, RequestEdge } from "./requests.ts";

/** A function of the chain, and the call that leads to it. */
export interface Step {
  site: Site;
  depth: number;
  /** The line in its caller. */
  calledAt: number;
  callees: Step[];
}

export const keyOf = ({ file, declaration }: Site) => `${file.id} ${declaration}`;

export class ChainSearch {
  readonly #evidence: Evidence;
  readonly #binder: Binder;
  /** By function, the passages in it, the best first. */
  readonly #passages = new Map<string, PassageCandidate[]>();
  readonly #calls = new Map<string, CallEdge[]>();
  readonly #requestsFrom: Map<string, CallEdge[]>;
  readonly #requestsTo: Map<string, RequestEdge[]>;
  readonly #bestValue: number;
  readonly #worthOfStem = new Map<string, number>();

  constructor(
    evidence: Evidence,
    binder: Binder,
    requests: readonly RequestEdge[],
    passages: readonly PassageCandidate[],
  ) {
    this.#evidence = evidence;
    this.#binder = binder;
    const between = requests.filter(({ from, to }) => this.#isStep(from) && this.#isStep(to));
    this.#requestsFrom = groupBy(between, ({ from }) => keyOf(from));
    this.#requestsTo = groupBy(between, ({ to }) => keyOf(to));
    for (const passage of passages.toSorted((a, b) => b.value - a.value)) {
      const site = { file: passage.file.file, declaration: passage.declaration ?? -1 };
      if (this.#isStep(site)) cached(this.#passages, keyOf(site), () => []).push(passage);
    }
    this.#bestValue = [...this.#passages.values()][0]?.[0]?.value ?? 1;
    const worths = evidence.terms.map(
      ({ text, weight, stem }) => [stemOf(text), weight * stem.rarity] as const,
    );
    const most = Math.max(...worths.map(([, worth]) => worth));
    for (const [stem, worth] of worths) this.#worthOfStem.set(stem, worth / most);
  }

  anchors(): Site[] {
    return [...this.#passages.values()]
      .slice(0, CHAIN.anchors)
      .flatMap(([best]) => (best ? { file: best.file.file, declaration: best.declaration ?? -1 } : []));
  }

  /** The functions that the request or its terms name in full. Of a few namesakes, the one that fits best. */
  named(): Site[] {
    const { snapshot, request } = this.#evidence;
    return [...request.mentions.names.values()]
      .filter(({ text }) => isCodeShaped(text))
      .flatMap(({ text }) => {
        const sites = filesWithAny(snapshot, "structure", [declaresTerm(text)])
          .flatMap((file) =>
            snapshot
              .declarations(file)
              .flatMap(({ name }, declaration) => (name === text ? { file, declaration } : [])),
          )
          .filter((site) => this.#isStep(site));
        const likeliest = sites.sort((a, b) => this.#relevance(b) - this.#relevance(a));
        return sites.length <= CHAIN.namesakes ? likeliest.slice(0, 1) : [];
      })
      .slice(0, CHAIN.named);
  }

  /** Adds the best caller of the first function, or the best callee of any, while that is worth its room. */
  grow(anchor: Site, most: number, taken?: ReadonlySet<string>): { root: Step; worth: number } {
    let root: Step = { site: anchor, depth: 0, calledAt: 0, callees: [] };
    const steps = new Map([[keyOf(anchor), root]]);
    let worth = (1 + CHAIN.anchor) * this.#relevance(anchor) ** 2;
    let callers = this.#callersOf(anchor);
    while (steps.size < most) {
      const down = [...steps.values()].flatMap((step) =>
        this.calleesOf(step.site).map(({ to, line }) => ({
          site: to,
          line,
          caller: step,
          depth: step.depth + 1,
        })),
      );
      const up = callers.map(({ from, line }) => ({
        site: from,
        line,
        caller: undefined,
        depth: root.depth + 1,
      }));
      const [next] = [...down, ...up]
        .filter(({ site }) => !steps.has(keyOf(site)) && !taken?.has(keyOf(site)))
        .map((option) => {
          const onward = option.caller
            ? this.calleesOf(option.site).filter(({ to }) => !steps.has(keyOf(to)))
            : [];
          const ahead = Math.max(0, ...onward.map(({ to }) => this.#relevance(to)));
          const prior = option.caller ? this.#substance(option.site, option.caller.site) : 1 / callers.length;
          const gain = this.#relevance(option.site) + CHAIN.ahead * ahead + CHAIN.prior * prior;
          // The work goes on at the other end of a request, so distance is counted from there.
          if (option.caller && this.#crosses(option.caller.site, option.site))
            return { ...option, depth: 0, gain: gain + CHAIN.request * this.#relevance(option.caller.site) };
          return { ...option, gain: gain * CHAIN.decay ** (option.depth - 1) };
        })
        .sort((a, b) => b.gain - a.gain);
      if (!next || next.gain < CHAIN.leastGain) break;
      const step: Step = { site: next.site, depth: next.depth, calledAt: next.line, callees: [] };
      if (next.caller) next.caller.callees.push(step);
      else {
        root.calledAt = next.line;
        step.callees.push(root);
        root = step;
        callers = this.#callersOf(step.site);
      }
      steps.set(keyOf(step.site), step);
      worth += this.#relevance(step.site) ** 2;
    }
    return { root, worth };
  }

  /** All of a short function. Of a long one, a passage that is among the very best, or else the part that makes the next call. */
  linesOf({ site, callees }: Step): { start: number; end: number } {
    const { start = 1, end = 1 } = this.#evidence.snapshot.declarationAt(site) ?? {};
    if (end - start < CHAIN.wholeLines) return { start, end };
    const calls = callees.map(({ calledAt }) => calledAt);
    const best = this.#passages.get(keyOf(site))?.[0];
    const isAnswer = best && best.value >= PACKING.besideRequired * this.#bestValue;
    if (best && (isAnswer || calls.length === 0)) return { start: best.start, end: best.end };
    if (calls.length === 0) return { start, end: start + CHAIN.wholeLines / 2 };
    const first = Math.max(start, Math.min(...calls) - CHAIN.wholeLines / 4);
    return {
      start: first,
      end: Math.min(end, Math.max(...calls) + CHAIN.wholeLines / 8, first + CHAIN.wholeLines),
    };
  }

  /** From 0 to about 1: by its best passage, and by the request's words in its name or its route. */
  #relevance(site: Site): number {
    const value = this.#passages.get(keyOf(site))?.[0]?.value ?? 0;
    const route = this.#requestsTo.get(keyOf(site))?.[0]?.path ?? "";
    const name = this.#evidence.snapshot.declarationAt(site)?.name ?? "";
    const stems = new Set(termsOf(`${name} ${route}`).map(stemOf));
    const named = [...stems].reduce((sum, stem) => sum + (this.#worthOfStem.get(stem) ?? 0), 0);
    return Math.sqrt(value / this.#bestValue) + CHAIN.name * Math.min(1, named);
  }

  /** Long functions count for more, as do those whose caller calls few others. A widely used one is a utility. */
  #substance(site: Site, caller: Site): number {
    const { start = 0, end = 0, name = "" } = this.#evidence.snapshot.declarationAt(site) ?? {};
    const users = this.#evidence.snapshot.structure.postings(TERMS.mention(name)).files.length;
    const share = Math.max(
      (end - start) / CHAIN.substantialLines,
      CHAIN.fewCallees / this.calleesOf(caller).length,
    );
    return Math.min(1, share) / Math.max(1, users / CHAIN.fewUsers);
  }

  calleesOf(site: Site): CallEdge[] {
    return cached(this.#calls, keyOf(site), () => {
      const { file, declaration } = site;
      // Calls made by a nested function count as the outer function's.
      const { start = 0, end = 0 } = this.#evidence.snapshot.declarationAt(site) ?? {};
      const owners = this.#evidence.snapshot
        .declarations(file)
        .flatMap((one, index) =>
          index === declaration || (one.start > start && one.end <= end) ? index : [],
        );
      const calls = owners.flatMap((owner) =>
        this.#binder.outgoing(file, owner, { most: 1, onOmitted() {} }),
      );
      const isInside = (to: Site) => to.file === file && owners.includes(to.declaration);
      // A call that may run any of many overrides is not followed, since the choice would be arbitrary.
      const overrides = tally(calls.flatMap(({ doubt, line }) => (doubt === "dispatch" ? `${line}` : [])));
      const isOneOfMany = ({ doubt, line }: Binding) =>
        doubt === "dispatch" && (overrides[line] ?? 0) > CHAIN.overrides;
      const requests = owners.flatMap(
        (owner) => this.#requestsFrom.get(keyOf({ file, declaration: owner })) ?? [],
      );
      const steps = calls.filter(
        (call) =>
          call.relation === "calls" && this.#isStep(call.to) && !isInside(call.to) && !isOneOfMany(call),
      );
      return [...requests, ...steps].slice(0, CHAIN.callees);
    });
  }

  #crosses(from: Site, to: Site): boolean {
    const request = (edge: CallEdge) => "path" in edge && keyOf(edge.to) === keyOf(to);
    return this.#requestsTo.has(keyOf(to)) && this.calleesOf(from).some(request);
  }

  #callersOf({ file, declaration }: Site): CallEdge[] {
    const calls = this.#binder
      .incoming(file, declaration)
      .filter(
        ({ from, doubt, relation }) => relation === "calls" && doubt !== "name-only" && this.#isStep(from),
      );
    const requests = this.#requestsTo.get(keyOf({ file, declaration })) ?? [];
    return [...new Map([...calls, ...requests].map((call) => [keyOf(call.from), call])).values()];
  }

  #isStep(site: Site): boolean {
    const declared = this.#evidence.snapshot.declarationAt(site);
    const { scope } = this.#evidence;
    return (
      declared !== undefined && isCallable(declared) && isProduct(site.file.path) && scope.has(site.file.id)
    );
  }
}
