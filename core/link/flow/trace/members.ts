import { SPREAD } from "../../../extract/code.ts";
import type { Origin } from "../../bind/index.ts";
import { assignedThrough } from "../assignments.ts";
import type { Entry } from "../file-values.ts";
import { classMember } from "./classes.ts";
import { type FrameValue, unknownAt, within } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

const GLOBAL_OBJECTS = new Set(["window", "globalThis", "self", "global"]);

/** The values of `holder.name`. `use` is that expression, where the source has it. */
export function memberOf(tracer: Tracing, holder: FrameValue, name: string, use?: FrameValue): FrameValue[] {
  const { flow } = tracer;
  const holders = tracer.values(holder);
  const found = holders.flatMap((it) => tracer.descent.step(() => memberOfValue(tracer, it, name)));
  // What a caller passes wins over a correction that the wrapper makes in some cases.
  const isPassed = found.length > 0 && found.every(({ frame }) => frame !== holders[0]?.frame);
  const later = [holder, ...holders].flatMap((it) =>
    isPassed
      ? []
      : assignedThrough(flow, it, name).flatMap((value) => tracer.values(within(value, it.frame))),
  );
  const values = [...found, ...later];
  const isKnown = (it: FrameValue) => it.expr !== unknownAt(it).expr;
  if (!use) return values;
  if (
    flow.isSelf(holder) &&
    holders.some((it) => flow.isSelf(it) && it.expr === holder.expr) &&
    varies(tracer, use)
  )
    return [{ ...use, dependsOn: "receiver" }];
  if (values.some(isKnown)) return values;

  const isGlobal = name.startsWith("$") || GLOBAL_OBJECTS.has(flow.nameAt(holder));
  const globals = isGlobal ? tracer.globals.named(use.file, name) : [];
  if (globals.length > 0) return globals.flatMap((it) => tracer.values(it));
  if (values.length === 0) return [];
  // The member itself stands for an unknown value, since the binder may still know its type.
  const mayBeInSubclass = holders.some((it) => flow.isSelf(it));
  const given = values.find((it) => it.dependsOn)?.dependsOn;
  const dependsOn = given ?? (mayBeInSubclass ? "receiver" : undefined);
  const named = tracer.resolve(use).filter((it) => tracer.isWritten(it) || flow.callAt(it));
  const isCode = named.length > 0 && named.every((it) => flow.functionAt(it));
  return named.length > 0 && (isCode || !given) ? tracer.withoutPlaceholders(named) : [{ ...use, dependsOn }];
}

function varies({ flow }: Tracing, use: Origin): boolean {
  return !flow.origins(use).some((it) => flow.functionAt(it)) && flow.variesBySubclass(use);
}

function memberOfValue(tracer: Tracing, holder: FrameValue, name: string): FrameValue[] {
  const { flow } = tracer;
  if (holder.dependsOn) return [unknownAt(holder, holder.dependsOn)];
  if (flow.literalAt(holder) !== undefined) return name === "value" ? [holder] : [unknownAt(holder)];
  const entries = flow.objectAt(holder);
  if (entries) {
    const found = lastEntry(tracer, holder, entries, name);
    // A reference of Vue's is read as the value that it holds.
    return found.length === 0 && name === "value" ? [holder] : found;
  }
  const call = flow.callAt(holder);
  const merged = call?.name === "assign" ? call.positional : undefined;
  if (merged)
    return lastEntry(
      tracer,
      holder,
      merged.map((value) => ({ name: SPREAD, value })),
      name,
    );
  if (call?.name === "URL" && (name === "href" || name === "pathname")) return [holder];
  if (call?.name === "Request" && call.constructs) {
    const [url, options] = call.positional.map((it) => within(it, holder.frame));
    return name === "url" ? tracer.values(url) : tracer.member(options, name);
  }
  const found = flow.binder
    .evaluate(holder.file, holder.expr)
    .flatMap((it) =>
      it.kind === "instance" || it.kind === "type" ? classMember(tracer, holder, it.site, name) : [],
    );
  if (found.length > 0) return found;
  return [name === "value" && call && (call.constructs || call.receiver) ? holder : unknownAt(holder)];
}

/** The last entry of a name wins. What is spread in after it may hold one too. */
function lastEntry(
  tracer: Tracing,
  { frame }: FrameValue,
  entries: readonly Entry[],
  name: string,
): FrameValue[] {
  const unsure: FrameValue[] = [];
  for (const entry of entries.toReversed()) {
    const value = within(entry.value, frame);
    if (entry.name === name) {
      const values = tracer.withoutPlaceholders(tracer.values(value));
      return values.length > 0 ? [...values, ...unsure.filter(({ dependsOn }) => dependsOn)] : unsure;
    }
    if (entry.name !== SPREAD) continue;
    const spread = tracer.member(value, name);
    if (spread.some((it) => tracer.isWritten(it))) return spread;
    unsure.push(...spread);
  }
  return unsure;
}
