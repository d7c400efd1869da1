import { cached } from "../../../base/remember.ts";
import type { Site } from "../../bind/index.ts";
import { fieldIn, hierarchyOf } from "../classes.ts";
import type { Call } from "../file-flow.ts";
import type { Flow } from "../flow.ts";
import { isConstructorName } from "../functions.ts";
import { type Frame, type FrameValue, unknownAt, within } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

/** A member of a class or of its instance: what the nearest class declares, or assigns in its methods. */
export function classMember(tracer: Tracing, holder: FrameValue, type: Site, name: string): FrameValue[] {
  const { flow } = tracer;
  let call = flow.callAt(holder);
  let caller = holder.frame;
  for (const site of hierarchyOf(flow, type)) {
    const { hasCreator, callable, superCall, given } = memberIn(flow, site, name);
    const invocation = call && callable !== undefined ? { file: site.file, callable, call } : undefined;
    const frame: Frame = { invocation, caller, self: { type: site, values: () => [holder] } };
    if (given.length > 0) {
      const values = tracer.withoutPlaceholders(given.flatMap((it) => tracer.values(within(it, frame))));
      // No caller of a method gives the constructor's arguments, but each has its own object.
      const dependsOn = flow.isSelf(holder) ? "receiver" : undefined;
      return values.map((it) => (it.dependsOn ? unknownAt(it, dependsOn) : it));
    }
    if (hasCreator) [call, caller] = [superCall, frame];
  }
  return [];
}

type Member = ReturnType<typeof readMember>;

const known = new WeakMap<Flow, Map<string, Member>>();

/** It is the same for every object of the class. */
function memberIn(flow: Flow, site: Site, name: string) {
  const members = cached(known, flow, () => new Map<string, Member>());
  return cached(members, `${site.file.id} ${site.declaration} ${name}`, () => readMember(flow, site, name));
}

function readMember(flow: Flow, site: Site, name: string) {
  const creator = flow
    .membersOf(site)
    .find((it) => isConstructorName(flow.snapshot.declarationAt(it)?.name ?? ""));
  const code = flow.code(site.file);
  const inCreator = creator ? code.callsIn(creator.declaration) : [];
  const merged = inCreator.filter((it) => mergesInto(flow, it, name)).flatMap((it) => it.positional.slice(1));
  const { declared, assigned } = fieldIn(flow, site, name);
  return {
    hasCreator: creator !== undefined,
    callable: creator && flow.functionAt(flow.valueOf(creator))?.index,
    superCall: inCreator.find((it) => it.receiver && flow.isSuper(it.receiver)),
    given: merged.length > 0 ? merged : [...assigned, ...declared.filter((it) => !code.isOnlyType(it.expr))],
  };
}

/** `Object.assign(this.name, given)`. */
function mergesInto(flow: Flow, call: Call, name: string): boolean {
  const target = call.name === "assign" ? flow.memberAt(call.positional[0]) : undefined;
  return target?.name === name && flow.isSelf(target.holder);
}
